// A WebM video, whose VP8 frames the browser encodes.
//
// VideoEncoder exists only in a secure context. On plain HTTP each frame is encoded as a lossy WebP
// image, which is a VP8 key frame in a wrapper. MediaRecorder would be there too, but it goes by the
// clock: it takes as long as the clip, and drops frames on a slow machine.

import { create } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { FRAMES_PER_SECOND } from "./choices.js";
import { COLOR_SPACE, toI420 } from "./video_colors.js";
import { writeWebm } from "./webm.js";

/** @import { Size } from "./choices.js" */
/** @import { Encoder } from "./export_clip.js" */
/** @import { EncodedFrame } from "./webm.js" */

const BITS_PER_PIXEL = 0.5;
const FRAMES_PER_KEY_FRAME = 2 * FRAMES_PER_SECOND;
const MICROSECONDS_PER_FRAME = 1e6 / FRAMES_PER_SECOND;
const WEBP_QUALITY = 0.9;
/** Encoders work on other threads, while the next frames are drawn. */
const MOST_WAITING_FRAMES = 4;

/**
 * Firefox's encoder takes only even sides, so an odd one gains a black line.
 * @param {Size} size
 */
export const videoSize = ({ width, height }) => ({
    width: width + (width % 2),
    height: height + (height % 2),
});

/** @param {Size} size */
const configFor = ({ width, height }) => ({
    codec: "vp8",
    width,
    height,
    framerate: FRAMES_PER_SECOND,
    bitrate: Math.ceil(Math.max(width * height, 1e5) * FRAMES_PER_SECOND * BITS_PER_PIXEL),
});

/** @param {Size} size */
const hasVideoEncoder = async (size) =>
    "VideoEncoder" in globalThis &&
    (await VideoEncoder.isConfigSupported(configFor(size))).supported;

const hasWebp = () => create("canvas", "").toDataURL("image/webp").startsWith("data:image/webp");

/** @param {Size} size */
export const canMakeVideo = async (size) => (await hasVideoEncoder(videoSize(size))) || hasWebp();

/**
 * @param {CanvasRenderingContext2D} context
 * @returns {Encoder}
 */
function openVideoEncoder(context) {
    const { canvas } = context;
    /** @type {EncodedFrame[]} */
    const frames = [];
    let count = 0;
    let wake = () => {};
    const encoder = new VideoEncoder({
        output(chunk) {
            const bytes = new Uint8Array(chunk.byteLength);
            chunk.copyTo(bytes);
            const index = Math.round(chunk.timestamp / MICROSECONDS_PER_FRAME);
            frames.push({ index, isKey: chunk.type === "key", data: new Blob([bytes]) });
        },
        error: () => wake(), // it has closed, and so the next call throws
    });
    encoder.addEventListener("dequeue", () => wake());
    encoder.configure(configFor(canvas));
    return {
        async addFrame() {
            const image = context.getImageData(0, 0, canvas.width, canvas.height);
            const frame = new VideoFrame(toI420(image), {
                format: "I420",
                codedWidth: image.width,
                codedHeight: image.height,
                colorSpace: COLOR_SPACE,
                timestamp: Math.round(count * MICROSECONDS_PER_FRAME),
                duration: Math.round(MICROSECONDS_PER_FRAME),
            });
            encoder.encode(frame, { keyFrame: count++ % FRAMES_PER_KEY_FRAME === 0 });
            frame.close();
            while (encoder.encodeQueueSize > MOST_WAITING_FRAMES) {
                await new Promise((resolve) => {
                    wake = () => resolve(undefined);
                });
            }
        },
        async finish() {
            await encoder.flush();
            return writeWebm(canvas, frames, count);
        },
        close: () => encoder.state === "closed" || encoder.close(),
    };
}

/**
 * After 12 bytes, a WebP file is chunks: a name, a size, and contents padded to an even size.
 * @param {HTMLCanvasElement} canvas
 */
async function encodeKeyFrame(canvas) {
    /** @type {Blob | null} */
    const image = await new Promise((resolve) =>
        canvas.toBlob(resolve, "image/webp", WEBP_QUALITY),
    );
    const bytes = new Uint8Array((await image?.arrayBuffer()) ?? new ArrayBuffer(0));
    for (let at = 12; image && at + 8 <= bytes.length; ) {
        const size = new DataView(bytes.buffer).getUint32(at + 4, true);
        if (String.fromCharCode(...bytes.subarray(at, at + 4)) === "VP8 ") {
            return image.slice(at + 8, at + 8 + size);
        }
        at += 8 + size + (size % 2);
    }
    throw new Error(t`the browser could not encode a picture`);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @returns {Encoder}
 */
function openWebpEncoder(canvas) {
    /** @type {Promise<EncodedFrame>[]} */
    const frames = [];
    return {
        async addFrame() {
            const index = frames.length;
            frames.push(encodeKeyFrame(canvas).then((data) => ({ index, isKey: true, data })));
            await frames[index - MOST_WAITING_FRAMES];
        },
        finish: async () => writeWebm(canvas, await Promise.all(frames), frames.length),
    };
}

/** @param {CanvasRenderingContext2D} context It holds each frame in turn. */
export const openVideo = async (context) =>
    (await hasVideoEncoder(context.canvas))
        ? openVideoEncoder(context)
        : openWebpEncoder(context.canvas);
