// The speeds and sizes that an export may have, and the ticks that its frames show.

import { GIF_FRAMES_PER_SECOND, TICKS_PER_SECOND } from "../shared/constants.js";

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {{ from: number, to: number }} Range In ticks. */

export const FRAMES_PER_SECOND = GIF_FRAMES_PER_SECOND;
export const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
/** The browser holds the whole file until it is saved. */
export const MOST_MINUTES = 5;

const SCALES = [1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8];
const [LEAST_SIDE, USUAL_SIDE, MOST_SIDE] = [300, 640, 2560];

/** @param {Size} size */
const longerSide = ({ width, height }) => Math.max(width, height);

/**
 * A cell stays a whole number of pixels, or a pixel a whole number of cells.
 * @param {Size} world
 */
export function sizesFor(world) {
    const side = longerSide(world);
    const fits = (/** @type {number} */ scale) =>
        side * scale <= MOST_SIDE && (scale >= 1 || side * scale >= LEAST_SIDE);
    return SCALES.filter(fits).map((scale) => ({
        width: Math.ceil(world.width * scale),
        height: Math.ceil(world.height * scale),
    }));
}

/** @param {Size[]} sizes */
export function indexOfUsualSize(sizes) {
    const distances = sizes.map((size) => Math.abs(Math.log(longerSide(size) / USUAL_SIDE)));
    return distances.indexOf(Math.min(...distances));
}

/** @param {number} speed */
const ticksPerFrame = (speed) => (speed * TICKS_PER_SECOND) / FRAMES_PER_SECOND;

/**
 * @param {Range} range
 * @param {number} speed
 */
export const countFrames = ({ from, to }, speed) =>
    Math.max(1, Math.round((to - from) / ticksPerFrame(speed)));

/**
 * The last frame shows the last tick.
 * @param {Range} range
 * @param {number} speed
 */
export const ticksOfFrames = (range, speed) =>
    Array.from({ length: countFrames(range, speed) }, (_, framesLeft) =>
        Math.floor(range.to - framesLeft * ticksPerFrame(speed)),
    ).reverse();
