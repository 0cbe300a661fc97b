// The C core's GIF encoder, through gif.c.

import { loadModule, writeBytes } from "./module.js";

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(width: number, height: number) => number} begin
 * @property {() => number} add_frame
 * @property {() => number} finish
 * @property {() => number} output
 */

/**
 * @param {CanvasRenderingContext2D} context It holds each frame in turn.
 * @returns {Promise<import("../export/export_clip.js").Encoder>}
 */
export async function openGif(context) {
    const { width, height } = context.canvas;
    const { exports } = await WebAssembly.instantiate(await loadModule("gif.wasm"));
    const core = /** @type {Core} */ (exports);
    core._initialize();
    const frameAddress = core.begin(width, height);
    /** @type {Blob[]} */
    const parts = [];
    /** @param {number} size */
    const keep = (size) =>
        parts.push(new Blob([new Uint8Array(core.memory.buffer, core.output(), size)]));
    return {
        async addFrame() {
            const pixels = context.getImageData(0, 0, width, height).data;
            writeBytes(core.memory, frameAddress, new Uint8Array(pixels.buffer));
            keep(core.add_frame());
        },
        async finish() {
            keep(core.finish());
            return new Blob(parts, { type: "image/gif" });
        },
    };
}
