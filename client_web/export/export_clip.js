// Steps a world of its own through a stretch of a recording, and hands its pictures to an encoder.

import { Seeker } from "../replay/seeker.js";
import { nextSlice } from "../replay/time_slices.js";
import { create } from "../shared/dom.js";
import { openGif } from "../wasm/gif.js";
import { loadModule } from "../wasm/module.js";
import { Recording } from "../wasm/recording.js";
import { loadWorldModule, World } from "../wasm/world.js";
import { ticksOfFrames } from "./choices.js";
import { openVideo, videoSize } from "./video.js";

/** @import { Range, Size } from "./choices.js" */

/**
 * @typedef {object} Encoder
 * @property {() => Promise<void>} addFrame Takes what its canvas holds.
 * @property {() => Promise<Blob>} finish
 * @property {() => void} [close]
 */

/**
 * @typedef {object} Order
 * @property {"gif" | "webm"} format
 * @property {Range} range
 * @property {number} speed
 * @property {Size} size
 * @property {boolean} showsHeat
 */

/** @param {Size} size */
const createContext = (size) =>
    /** @type {CanvasRenderingContext2D} */ (
        Object.assign(create("canvas", ""), size).getContext("2d", {
            alpha: false,
            willReadFrequently: true,
        })
    );

/**
 * @param {World} world
 * @param {CanvasRenderingContext2D} cells Of the world's size.
 * @param {CanvasRenderingContext2D} frame
 * @param {Size} size
 */
function drawFrame(world, cells, frame, { width, height }) {
    const pixels = world.draw();
    if (world.showsHeat) {
        world.drawLegend();
    }
    cells.putImageData(pixels, 0, 0);
    frame.imageSmoothingEnabled = width < pixels.width;
    frame.drawImage(cells.canvas, 0, 0, width, height);
}

/** @param {Blob} file */
export const openRecording = async (file) =>
    Recording.open(await WebAssembly.instantiate(await loadModule("recording.wasm")), file);

/**
 * Frames are counted and never timed, so a slow machine makes the same file, later.
 * @param {Recording} recording
 * @param {Order} order
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function exportClip(recording, order, signal, onProgress) {
    const world = new World(await WebAssembly.instantiate(await loadWorldModule()));
    world.showsHeat = order.showsHeat;
    /** @type {Error | undefined} */
    let failure;
    const seeker = new Seeker(recording, world, (error) => {
        failure = error;
    });
    signal.addEventListener("abort", () => seeker.isBusy && seeker.seek(world.tick));
    const ticks = ticksOfFrames(order.range, order.speed);
    const isGif = order.format === "gif";
    const frame = createContext(isGif ? order.size : videoSize(order.size));
    const encoder = await (isGif ? openGif : openVideo)(frame);
    /** @type {CanvasRenderingContext2D | undefined} */
    let cells;
    try {
        for (const [index, tick] of ticks.entries()) {
            signal.throwIfAborted();
            await seeker.seek(tick);
            if (failure) {
                throw failure;
            }
            cells ??= createContext(world.size);
            drawFrame(world, cells, frame, order.size);
            await nextSlice();
            await encoder.addFrame();
            onProgress((index + 1) / ticks.length);
        }
        return await encoder.finish();
    } finally {
        encoder.close?.();
    }
}
