// What every wrapper of a WebAssembly module needs.

/**
 * @typedef {object} CursorCore The exports of shown_cursors.c.
 * @property {WebAssembly.Memory} memory
 * @property {() => number} cursor_count
 * @property {(index: number) => number} cursor_player
 * @property {(index: number) => number} cursor_name
 * @property {(index: number) => number} cursor_x
 * @property {(index: number) => number} cursor_y
 */

// A module that only declares a function type with a vector parameter.
const SIMD_PROBE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 1, 0x7b, 0];

export const hasSimd = () => WebAssembly.validate(new Uint8Array(SIMD_PROBE));

/** @param {string} name */
export function loadModule(name) {
    return WebAssembly.compileStreaming(fetch(new URL(name, import.meta.url)));
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address Of a C string.
 */
export function readString(memory, address) {
    const text = new Uint8Array(memory.buffer, address);
    return new TextDecoder().decode(text.subarray(0, text.indexOf(0)));
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address
 * @param {Uint8Array} bytes
 */
export function writeBytes(memory, address, bytes) {
    new Uint8Array(memory.buffer).set(bytes, address);
}

/** @param {CursorCore} core */
export function readCursors(core) {
    return Array.from({ length: core.cursor_count() }, (_, index) => ({
        player: core.cursor_player(index),
        name: readString(core.memory, core.cursor_name(index)),
        x: core.cursor_x(index),
        y: core.cursor_y(index),
    }));
}

/** @param {bigint} checksum */
export const formatChecksum = (checksum) =>
    BigInt.asUintN(64, checksum).toString(16).padStart(16, "0");
