// Ellipse, and the outlines of an ellipse and a rectangle. Each is dragged from corner to corner.

import { MAX_BRUSH_POINTS } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";
import { shapeRuns } from "../view/coverage.js";
import { boxesOf } from "./boxes.js";

/** @import { ClientMessage, Region } from "../../shared/messages.js" */
/** @import { Brush, Tool } from "../tools/tool.js" */
/** @import { Run } from "../view/coverage.js" */
/** @import { Cell } from "../view/view.js" */

// Fewer than the page keeps while it waits for answers.
const MOST_COMMANDS = 1200;

/** @type {(from: Cell, to: Cell) => Region} */
export const boxBetween = ([fromX, fromY], [x, y]) => ({
    x: Math.min(x, fromX),
    y: Math.min(y, fromY),
    w: Math.abs(x - fromX) + 1,
    h: Math.abs(y - fromY) + 1,
});

/** @type {(runs: Run[], brush: Brush) => ClientMessage[]} */
const rectsOf = (runs, brush) =>
    boxesOf(runs).map((box) => ({ type: "rect", ...brush, radius: undefined, ...box }));

/** @type {(box: Region, brush: Brush) => ClientMessage[]} */
function ellipse({ x, y, w, h }, brush) {
    /** @type {Run[]} */
    const runs = Array.from({ length: h }, (_, row) => {
        const share = Math.sqrt(1 - ((2 * row + 1) / h - 1) ** 2);
        const margin = Math.min(Math.round((w / 2) * (1 - share)), (w - 1) >> 1);
        return [y + row, x + margin, x + w - 1 - margin];
    });
    return rectsOf(runs, brush);
}

/** @type {(box: Region, brush: Brush) => ClientMessage[]} */
function frame({ x, y, w, h }, brush) {
    const thickness = 2 * brush.radius + 1;
    /** @type {(row: number) => Run[]} */
    const runsIn = (row) =>
        Math.min(row, h - 1 - row) < thickness || w <= 2 * thickness
            ? [[y + row, x, x + w - 1]]
            : [
                  [y + row, x, x + thickness - 1],
                  [y + row, x + w - thickness, x + w - 1],
              ];
    return rectsOf(Array.from({ length: h }, (_, row) => runsIn(row)).flat(), brush);
}

/** @type {(box: Region, brush: Brush) => ClientMessage[]} */
function ring(box, brush) {
    const [across, down] = [box.w, box.h].map((side) => (side - 1) / 2 - brush.radius);
    if (Math.min(across, down) <= brush.radius) {
        return ellipse(box, brush);
    }
    // A multiple of four, so that its quarters are alike.
    const steps = 4 * Math.min(Math.ceil(Math.sqrt(across + down) * 1.5), MAX_BRUSH_POINTS / 4 - 1);
    const points = Array.from({ length: steps + 1 }, (_, step) => [
        Math.round(box.x + (box.w - 1) / 2 + across * Math.cos((2 * Math.PI * step) / steps)),
        Math.round(box.y + (box.h - 1) / 2 + down * Math.sin((2 * Math.PI * step) / steps)),
    ]);
    return [{ type: "brush", ...brush, density: 100, points }];
}

/**
 * @param {(box: Region, brush: Brush) => ClientMessage[]} commandsFor
 * @returns {Tool["begin"]}
 */
const dragging =
    (commandsFor) =>
    (start, { brush, preview, send }) => {
        /** @type {ClientMessage[]} */
        let commands = [];
        /** @param {Cell} cell */
        const move = (cell) => {
            commands = commandsFor(boxBetween(start, cell), brush);
            preview(commands[0], commands.flatMap(shapeRuns));
        };
        move(start);
        return {
            move,
            end(isCancelled) {
                if (isCancelled) {
                    return;
                }
                if (commands.length > MOST_COMMANDS) {
                    showToast(t`That is too large to draw at once. Draw a ring, and fill it.`);
                    return;
                }
                commands.forEach((command, i) => {
                    send({ ...command, more: i < commands.length - 1 });
                });
            },
        };
    };

/** @type {Tool[]} */
export const SHAPE_TOOLS = [
    {
        name: "Ellipse",
        help: t`Drag from one corner to the opposite one.`,
        icon: "M3 12a9 6.5 0 1 0 18 0 9 6.5 0 1 0-18 0M6 14.5L12 7M9.5 16.5L16.5 8M14 17l4.5-5.5",
        usesMaterial: true,
        begin: dragging(ellipse),
    },
    {
        name: "Ring",
        help: t`Drag out the outline of an ellipse. Size sets how thick it is.`,
        icon: "M3 12a9 6.5 0 1 0 18 0 9 6.5 0 1 0-18 0",
        usesMaterial: true,
        usesSize: true,
        begin: dragging(ring),
    },
    {
        name: "Frame",
        help: t`Drag out the outline of a rectangle. Size sets how thick it is.`,
        icon: "M3 5h18v14H3zM7 9h10v6H7z",
        usesMaterial: true,
        usesSize: true,
        begin: dragging(frame),
    },
];
