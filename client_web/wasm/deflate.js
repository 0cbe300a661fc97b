// Raw DEFLATE. Safari has compression streams only from 16.4; before that, it fetches pako.

/** @typedef {Uint8Array<ArrayBuffer>} Bytes */

const hasStreams = "DecompressionStream" in globalThis;

/** @returns {Promise<Record<"inflateRaw" | "deflateRaw", (bytes: Bytes) => Bytes | undefined>>} */
const loadPako = () => import(new URL("pako.js", import.meta.url).href);

/**
 * @param {Bytes} bytes
 * @param {"inflateRaw" | "deflateRaw"} method
 */
async function runPako(bytes, method) {
    const result = (await loadPako())[method](bytes);
    if (!result) {
        throw new Error("the compressed data is cut short");
    }
    return result;
}

/**
 * @param {Bytes} bytes
 * @param {CompressionStream | DecompressionStream} transform
 */
async function pipe(bytes, transform) {
    const source = new ReadableStream({
        start(controller) {
            controller.enqueue(bytes);
            controller.close();
        },
    });
    return new Uint8Array(await new Response(source.pipeThrough(transform)).arrayBuffer());
}

/** @param {Bytes} bytes */
export const inflate = (bytes) =>
    hasStreams ? pipe(bytes, new DecompressionStream("deflate-raw")) : runPako(bytes, "inflateRaw");

/** @param {Bytes} bytes */
export const deflate = (bytes) =>
    hasStreams ? pipe(bytes, new CompressionStream("deflate-raw")) : runPako(bytes, "deflateRaw");
