// What every wrapper of a WebAssembly module needs.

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

/** @param {bigint} checksum */
export const formatChecksum = (checksum) =>
    BigInt.asUintN(64, checksum).toString(16).padStart(16, "0");

/**
 * @param {Uint8Array<ArrayBuffer>} bytes
 * @param {CompressionStream | DecompressionStream} transform
 */
export async function pipeBytes(bytes, transform) {
    const source = new ReadableStream({
        start(controller) {
            controller.enqueue(bytes);
            controller.close();
        },
    });
    return new Uint8Array(await new Response(source.pipeThrough(transform)).arrayBuffer());
}

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const inflate = (bytes) => pipeBytes(bytes, new DecompressionStream("deflate-raw"));
