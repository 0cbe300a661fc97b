// Loosen and Fix: make a piece of a solid shape, and make one ground again.

import { t } from "../../shared/language.js";
import { sketchThenSend } from "../tools/tool.js";

/** @import { Tool } from "../tools/tool.js" */

/**
 * It acts where the pointer is let go, so that a finger can see the outline first.
 * @param {"loosen" | "fix"} type
 * @returns {Omit<Tool, "name" | "help" | "icon">}
 */
const sending = (type) => ({
    rule: "bodies",
    needsStandard: true,
    ignoresSwitches: true,
    outlines: type,
    begin: (start, context) =>
        sketchThenSend(
            start,
            context,
            () => "",
            ([x, y]) => ({ type, x, y }),
        ),
});

/** @type {Tool} */
export const LOOSEN = {
    name: "Loosen",
    help: t`Tap a solid shape to let it fall, tumble and float. Wall stays put.`,
    icon: "M8 9l11 3-2.5 9-11-3zM9 2.5v3M14 3.5v3M19 5v3",
    ...sending("loosen"),
};

/** @type {Tool} */
export const FIX = {
    name: "Fix",
    help: t`Tap a loose piece to make it stay where it is.`,
    icon: "M6 6h12v10H6zM3 16h18M7 16l-3 4M12.5 16l-3 4M18 16l-3 4",
    ...sending("fix"),
};
