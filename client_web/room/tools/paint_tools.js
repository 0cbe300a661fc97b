// The tools that paint cells, in the toolbar's order.

import { t } from "../../shared/language.js";
import { BRUSH, ERASER } from "./brush_tools.js";
import { FILL } from "./fill_tools.js";

/** @import { GestureContext, Gesture, Tool } from "./tool.js" */
/** @import { Cell } from "../view/view.js" */

/**
 * A gesture that previews a command until it is released, and then sends it.
 * @param {Cell} start
 * @param {GestureContext} context
 * @param {(cell: Cell) => import("../../shared/messages.js").ClientMessage} commandAt
 * @returns {Gesture}
 */
function previewThenSend(start, { send, preview }, commandAt) {
    let command = commandAt(start);
    preview(command);
    return {
        move(cell) {
            command = commandAt(cell);
            preview(command);
        },
        end(isCancelled) {
            if (!isCancelled) {
                send(command);
            }
        },
    };
}

/** @type {Tool} */
export const LINE = {
    name: "Line",
    help: t`Drag from one end to the other.`,
    icon: "M5 19L19 5",
    usesSize: true,
    usesMaterial: true,
    begin: (start, context) =>
        previewThenSend(start, context, (cell) => ({
            type: "brush",
            ...context.brush,
            density: 100,
            points: [start, cell],
        })),
};

/** @type {Tool} */
export const RECTANGLE = {
    name: "Rectangle",
    help: t`Drag from one corner to the opposite one.`,
    icon: "M4 6h16v12H4z",
    usesMaterial: true,
    begin: ([startX, startY], context) =>
        previewThenSend([startX, startY], context, ([x, y]) => ({
            type: "rect",
            ...context.brush,
            radius: undefined,
            x: Math.min(x, startX),
            y: Math.min(y, startY),
            w: Math.abs(x - startX) + 1,
            h: Math.abs(y - startY) + 1,
        })),
};

/** @type {Tool} */
export const PICK = {
    name: "Pick",
    help: t`Tap the world to take up the material that is there.`,
    icon: "M12 6l6 6M14 8l4-4a1.4 1.4 0 0 1 2 2l-4 4-9 9-3 1 1-3z",
    ignoresSwitches: true,
    begin(start, { pick }) {
        let last = start;
        return {
            move(cell) {
                last = cell;
            },
            end(isCancelled) {
                if (!isCancelled) {
                    pick(last);
                }
            },
        };
    },
};

export const PAINT_TOOLS = [BRUSH, LINE, RECTANGLE, FILL, ERASER, PICK];
