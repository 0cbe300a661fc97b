// A part: a rectangle of cells that belongs to no room. All that it knows lies in its cells, so
// turning it is only a matter of moving those.

/**
 * @typedef {object} Kind
 * @property {string} material
 * @property {number} [piece] Cells with the same number that touch are one loose piece.
 * @property {boolean} [axle] The piece turns about this cell.
 * @property {number} [temperature]
 */

/**
 * @typedef {object} Part
 * @property {string} name
 * @property {number} width
 * @property {number} height
 * @property {Kind[]} kinds
 * @property {Uint16Array} cells Row by row: 0 for nothing, or else 1 more than an index of `kinds`.
 */

/**
 * @param {Part} part
 * @param {number} width
 * @param {number} height
 * @param {(x: number, y: number) => [number, number]} sourceOf
 * @returns {Part}
 */
function rearranged(part, width, height, sourceOf) {
    const cells = new Uint16Array(width * height).map((_, cell) => {
        const [x, y] = sourceOf(cell % width, Math.floor(cell / width));
        return part.cells[y * part.width + x];
    });
    return { ...part, width, height, cells };
}

/** @param {Part} part A quarter turn, clockwise. */
export const rotated = (part) =>
    rearranged(part, part.height, part.width, (x, y) => [y, part.height - 1 - x]);

/** @param {Part} part */
export const mirrored = (part) =>
    rearranged(part, part.width, part.height, (x, y) => [part.width - 1 - x, y]);

/** @param {Part} part */
export const upsideDown = (part) =>
    rearranged(part, part.width, part.height, (x, y) => [x, part.height - 1 - y]);

/**
 * The part without its empty margins, and the cell where it now starts. None if it is all empty.
 * @param {Part} part
 */
export function trimmed(part) {
    let [left, top, right, bottom] = [part.width, part.height, -1, -1];
    part.cells.forEach((kind, cell) => {
        if (kind) {
            const [x, y] = [cell % part.width, Math.floor(cell / part.width)];
            [left, top] = [Math.min(left, x), Math.min(top, y)];
            [right, bottom] = [Math.max(right, x), y];
        }
    });
    if (right < 0) {
        return undefined;
    }
    const [width, height] = [right - left + 1, bottom - top + 1];
    return { part: rearranged(part, width, height, (x, y) => [left + x, top + y]), left, top };
}

/**
 * The kinds that some cell has.
 * @param {Part} part
 */
export function kindsIn({ kinds, cells }) {
    const used = new Set(cells);
    return kinds.filter((_, index) => used.has(index + 1));
}
