// Blast: an explosion where the pointer is let go.

import { t } from "../../shared/language.js";
import { circlePath, sketchThenSend } from "../tools/tool.js";

/** @param {number} size The radius of the brush. */
const blastRadius = (size) => 6 + 3 * size;

/** @type {import("../tools/tool.js").Tool} */
export const BLAST = {
    name: "Blast",
    help: t`Tap to set off an explosion. Size sets how far it reaches.`,
    icon: "M12 2l2 6 6-3-3 6 5 3-6 1 1 6-5-4-5 4 1-6-6-1 5-3-3-6 6 3z",
    usesSize: true,
    ringRadius: blastRadius,
    rule: "force",
    needsStandard: true,
    begin(start, context) {
        const radius = blastRadius(context.brush.radius);
        return sketchThenSend(
            start,
            context,
            (cell) => circlePath(cell, radius),
            ([x, y]) => ({ type: "blast", x, y, radius }),
        );
    },
};
