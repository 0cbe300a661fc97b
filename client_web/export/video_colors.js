// A VP8 video cannot say how its colours are coded, and players take it for BT.601 in the limited
// range. Left to convert a canvas by itself, Chromium uses the full range, and shadows turn black.

import { PIXEL_SIZE } from "../shared/constants.js";

/** @type {VideoColorSpaceInit} */
export const COLOR_SPACE = {
    matrix: "smpte170m",
    primaries: "bt709",
    transfer: "iec61966-2-1",
    fullRange: false,
};

/**
 * A plane of brightness, and two of colour at half the resolution.
 * @param {ImageData} image With even sides.
 */
export function toI420({ width, height, data }) {
    const colorCount = (width * height) / 4;
    const planes = new Uint8Array(width * height + 2 * colorCount);
    for (let i = 0, at = 0; at < data.length; i++, at += PIXEL_SIZE) {
        planes[i] = 16 + ((66 * data[at] + 129 * data[at + 1] + 25 * data[at + 2] + 128) >> 8);
    }
    const below = width * PIXEL_SIZE;
    const sumOfFour = (/** @type {number} */ at) =>
        data[at] + data[at + PIXEL_SIZE] + data[at + below] + data[at + below + PIXEL_SIZE];
    let next = width * height;
    for (let y = 0; y < height; y += 2) {
        for (let x = 0; x < width; x += 2, next++) {
            const at = (y * width + x) * PIXEL_SIZE;
            const red = sumOfFour(at);
            const green = sumOfFour(at + 1);
            const blue = sumOfFour(at + 2);
            planes[next] = 128 + ((112 * blue - 38 * red - 74 * green + 512) >> 10);
            planes[next + colorCount] = 128 + ((112 * red - 94 * green - 18 * blue + 512) >> 10);
        }
    }
    return planes;
}
