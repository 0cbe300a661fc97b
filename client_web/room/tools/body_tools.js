// Tools that make bodies and birds. Each is dragged out to a size, and a tap gives a usual one.

import { USUAL_MOST_GAPS, USUAL_SPACING } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { circlePath, distance, sketchThenSend } from "./tool.js";

/** @import { Tool } from "./tool.js" */
/** @import { Cell } from "../view/view.js" */

const LEAST_SIZE = 6;
const USUAL_SIZE = 40;
const LEAST_FLOCK_RADIUS = 12;
const CELLS_PER_BIRD = 60;
const MOST_BIRDS = 300;

/**
 * @typedef {object} Shape
 * @property {(from: Cell, to: Cell) => Cell} farEnd Mends a drag that is too small to use.
 * @property {(from: Cell, to: Cell) => string} path
 * @property {(from: Cell, to: Cell) => Record<string, unknown>} [keys] More for its command.
 */

/**
 * @param {string} type
 * @param {Shape} shape
 * @returns {Tool["begin"]}
 */
function dragOut(type, { farEnd, path, keys }) {
    return (start, context) => {
        const from = context.view.clamp(start);
        const endAt = (/** @type {Cell} */ cell) => farEnd(from, context.view.clamp(cell));
        return sketchThenSend(
            start,
            context,
            (cell) => path(from, endAt(cell)),
            (cell) => ({ type, from, to: endAt(cell), ...keys?.(from, endAt(cell)) }),
        );
    };
}

/** @type {Shape["farEnd"]} */
function lineEnd(from, to) {
    return distance(from, to) < LEAST_SIZE ? [from[0], from[1] + USUAL_SIZE] : to;
}

/** @type {Shape["farEnd"]} */
function farCorner(from, to) {
    const least = distance(from, to) < LEAST_SIZE ? USUAL_SIZE : LEAST_SIZE;
    const side = (/** @type {0 | 1} */ axis) =>
        Math.abs(to[axis] - from[axis]) < LEAST_SIZE ? from[axis] + least : to[axis];
    return [side(0), side(1)];
}

/** @type {Shape["path"]} */
function coilPath(from, to) {
    const [across, down] = [to[0] - from[0], to[1] - from[1]];
    const bends = Array.from({ length: 14 }, (_, i) => {
        const along = (i + 2.5) / 18;
        const aside = (i % 2 ? 4 : -4) / distance(from, to);
        return [from[0] + along * across - aside * down, from[1] + along * down + aside * across];
    });
    return `M${[from, ...bends, to].join("L")}${circlePath(from, 2)}${circlePath(to, 4)}`;
}

/** @type {(from: Cell, to: Cell) => boolean} */
const isSteep = (from, to) => Math.abs(to[1] - from[1]) > Math.abs(to[0] - from[0]);

/** @type {Shape["path"]} */
function ropePath(from, to) {
    return `M${from}L${to}${circlePath(from, 2)}${isSteep(from, to) ? "" : circlePath(to, 2)}`;
}

/** @type {Shape["path"]} */
function meshPath([x0, y0], [x1, y1]) {
    const longest = Math.max(Math.abs(x1 - x0), Math.abs(y1 - y0));
    const spacing = Math.max(USUAL_SPACING, longest / USUAL_MOST_GAPS);
    /** @type {(first: number, last: number) => number[]} */
    const threads = (first, last) => {
        const gaps = Math.max(Math.round(Math.abs(last - first) / spacing), 1);
        return Array.from({ length: gaps + 1 }, (_, i) => first + ((last - first) * i) / gaps);
    };
    return [
        ...threads(x0, x1).map((x) => `M${x} ${y0}V${y1}`),
        ...threads(y0, y1).map((y) => `M${x0} ${y}H${x1}`),
    ].join("");
}

/** @type {Tool["begin"]} */
function releaseBirds(start, context) {
    const [x, y] = context.view.clamp(start);
    const radiusTo = (/** @type {Cell} */ cell) =>
        Math.max(Math.round(distance(start, context.view.clamp(cell))), LEAST_FLOCK_RADIUS);
    return sketchThenSend(
        start,
        context,
        (cell) => circlePath([x, y], radiusTo(cell)),
        (cell) => {
            const radius = radiusTo(cell);
            const count = Math.min(Math.ceil((Math.PI * radius ** 2) / CELLS_PER_BIRD), MOST_BIRDS);
            return { type: "birds", x, y, radius, count };
        },
    );
}

/** @type {Tool} */
const BIRDS = {
    name: "Birds",
    help: t`Tap for a few birds, or drag out a circle for a flock.`,
    icon: "M2 13q5-3 7 4q2-7 7-4M13 6q3-2 4.5 2.5Q19 4 22 6",
    rule: "birds",
    begin: releaseBirds,
};

/** @type {Tool[]} */
export const BODY_TOOLS = [
    {
        name: "Spring",
        help: t`Drag from the pin to where the ball starts.`,
        icon: "M8 2h8M12 2v2l4 1.5-8 2.5 8 2.5-8 2.5 4 1.5V16M9 19a3 3 0 0 0 6 0a3 3 0 0 0-6 0",
        rule: "bodies",
        begin: dragOut("spring", {
            farEnd: lineEnd,
            path: coilPath,
            // It starts stretched, so that it bounces at once.
            keys: (from, to) => ({ rest: Math.round(0.7 * distance(from, to)) }),
        }),
    },
    {
        name: "Rope",
        help: t`Drag across for a bridge, or down for a rope that hangs.`,
        icon: "M4 8c1 14 15 14 16 0M2 6a2 2 0 0 0 4 0a2 2 0 0 0-4 0M18 6a2 2 0 0 0 4 0a2 2 0 0 0-4 0",
        rule: "bodies",
        begin: dragOut("rope", {
            farEnd: lineEnd,
            path: ropePath,
            keys: (from, to) => ({ pinned: isSteep(from, to) ? "start" : "both" }),
        }),
    },
    {
        name: "Cloth",
        help: t`Drag from corner to corner. It hangs by its top edge.`,
        icon: "M2 4h20M5 4v16q3.5-3 7 0t7-1V4M12 4v16M5 12q3.5-2 7 0t7-1",
        rule: "bodies",
        begin: dragOut("cloth", { farEnd: farCorner, path: meshPath }),
    },
    {
        name: "Jelly",
        help: t`Drag from corner to corner, and watch it wobble.`,
        icon: "M3 19c3-3 0-14 7-14h4c7 0 4 11 7 14q-9 2-18 0M9 12q0-3 2-3.5",
        rule: "bodies",
        begin: dragOut("jelly", { farEnd: farCorner, path: meshPath }),
    },
    BIRDS,
];
