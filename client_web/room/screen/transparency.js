// Takes the background out of a picture, so that a stream or a page shows through.

/** @import { Picture } from "../stream/stream.js" */

/** What is this much brighter than the background, as a rope or a bird is, stays opaque. */
const OPAQUE_AT = 110;

/**
 * An empty cell keeps what was drawn over it: the fainter that is, as a glow's edge, the clearer.
 * @param {ImageData} pixels
 * @param {Picture} picture
 * @param {string} background As #rrggbb.
 */
export function clearBackground({ data, width }, picture, background) {
    if (picture.showsHeat) {
        return; // the air has a temperature too
    }
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(background.slice(at, at + 2), 16));
    for (let cell = 0, at = 0; at < data.length; cell++, at += 4) {
        const r = data[at] - red;
        const g = data[at + 1] - green;
        const b = data[at + 2] - blue;
        const share = Math.max(Math.abs(r), Math.abs(g), Math.abs(b)) / OPAQUE_AT;
        if (share === 0) {
            data[at + 3] = 0;
        } else if (
            share < 1 &&
            picture.materialAt([cell % width, Math.floor(cell / width)]) === 0
        ) {
            data[at] = red + r / share;
            data[at + 1] = green + g / share;
            data[at + 2] = blue + b / share;
            data[at + 3] = 255 * share;
        }
    }
}
