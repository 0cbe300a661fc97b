// Joins runs of cells into rectangles, which is what a `rect` paints.

/** @import { Region } from "../../shared/messages.js" */
/** @import { Run } from "../view/coverage.js" */

/**
 * @param {Run[]} runs From the top down.
 * @returns {Region[]}
 */
export function boxesOf(runs) {
    /** @type {Region[]} */
    const boxes = [];
    /** @type {Map<string, Region>} The lowest box with each span of columns. */
    const lowest = new Map();
    for (const [y, first, last] of runs) {
        const above = lowest.get(`${first} ${last}`);
        if (above && above.y + above.h === y) {
            above.h++;
        } else {
            const box = { x: first, y, w: last - first + 1, h: 1 };
            lowest.set(`${first} ${last}`, box);
            boxes.push(box);
        }
    }
    return boxes;
}
