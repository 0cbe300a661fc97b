// Puts VP8 frames in a WebM file, with its length and an index for seeking.

import { FRAMES_PER_SECOND } from "./choices.js";

/** @import { Size } from "./choices.js" */
/** @typedef {{ index: number, isKey: boolean, data: Blob }} EncodedFrame */
/** @typedef {(Blob | Uint8Array<ArrayBuffer>)[]} Parts */

/** Matroska's names for its elements. */
const ID = {
    ebml: 0x1a45dfa3,
    docType: 0x4282,
    docTypeVersion: 0x4287,
    docTypeReadVersion: 0x4285,
    segment: 0x18538067,
    seekHead: 0x114d9b74,
    seek: 0x4dbb,
    seekId: 0x53ab,
    seekPosition: 0x53ac,
    info: 0x1549a966,
    timestampScale: 0x2ad7b1,
    duration: 0x4489,
    muxingApp: 0x4d80,
    writingApp: 0x5741,
    tracks: 0x1654ae6b,
    trackEntry: 0xae,
    trackNumber: 0xd7,
    trackUid: 0x73c5,
    trackType: 0x83,
    defaultDuration: 0x23e383,
    codecId: 0x86,
    video: 0xe0,
    pixelWidth: 0xb0,
    pixelHeight: 0xba,
    cluster: 0x1f43b675,
    timestamp: 0xe7,
    simpleBlock: 0xa3,
    cues: 0x1c53bb6b,
    cuePoint: 0xbb,
    cueTime: 0xb3,
    cueTrackPositions: 0xb7,
    cueTrack: 0xf7,
    cueClusterPosition: 0xf1,
};
const TRACK = 1;
const VIDEO_TRACK_TYPE = 1;
const KEY_FRAME_FLAG = 0x80;
/** Whole numbers all take this many bytes, so that a position does not depend on its own value. */
const NUMBER_SIZE = 6;

/**
 * @param {number} value
 * @param {number} length
 */
const bigEndian = (value, length) =>
    Uint8Array.from({ length }, (_, i) => Math.floor(value / 256 ** (length - 1 - i)) % 256);

/** @param {Parts} parts */
const sizeOf = (parts) =>
    parts.reduce((sum, part) => sum + (part instanceof Blob ? part.size : part.length), 0);

/** @param {number} id */
const idBytes = (id) => bigEndian(id, id.toString(16).length / 2);

/**
 * A size is marked with its own length, by a bit above the seven of each byte.
 * @param {number} id
 * @param {Parts[]} children
 * @returns {Parts}
 */
function element(id, ...children) {
    const parts = children.flat();
    const size = bigEndian(2 ** (7 * NUMBER_SIZE) + sizeOf(parts), NUMBER_SIZE);
    return [idBytes(id), size, ...parts];
}

/** @type {(id: number, value: number) => Parts} */
const whole = (id, value) => element(id, [bigEndian(value, NUMBER_SIZE)]);

/** @type {(id: number, value: string) => Parts} */
const text = (id, value) => element(id, [new TextEncoder().encode(value)]);

/** @type {(id: number, value: number) => Parts} */
function float(id, value) {
    const bytes = new Uint8Array(8);
    new DataView(bytes.buffer).setFloat64(0, value);
    return element(id, [bytes]);
}

/** @param {number} index A frame's. */
const millisecondsAt = (index) => Math.round((index * 1000) / FRAMES_PER_SECOND);

/**
 * Each group starts with a key frame, and all but the last have a second or more.
 * @param {EncodedFrame[]} frames
 */
function groupFrames(frames) {
    /** @type {EncodedFrame[][]} */
    const groups = [[]];
    for (const frame of frames) {
        if (frame.isKey && groups[groups.length - 1].length >= FRAMES_PER_SECOND) {
            groups.push([]);
        }
        groups[groups.length - 1].push(frame);
    }
    return groups;
}

/** @param {EncodedFrame[]} frames */
function cluster(frames) {
    const start = millisecondsAt(frames[0].index);
    const blocks = frames.map(({ index, isKey, data }) => {
        const time = bigEndian(millisecondsAt(index) - start, 2);
        const head = Uint8Array.of(0x80 | TRACK, ...time, isKey ? KEY_FRAME_FLAG : 0);
        return element(ID.simpleBlock, [head, data]);
    });
    return { start, parts: element(ID.cluster, whole(ID.timestamp, start), ...blocks) };
}

/**
 * What comes before the clusters.
 * @param {Size} size
 * @param {number} frameCount
 * @param {number} cuesPosition
 */
const describe = ({ width, height }, frameCount, cuesPosition) => [
    ...element(
        ID.seekHead,
        element(
            ID.seek,
            element(ID.seekId, [idBytes(ID.cues)]),
            whole(ID.seekPosition, cuesPosition),
        ),
    ),
    ...element(
        ID.info,
        whole(ID.timestampScale, 1e6),
        float(ID.duration, millisecondsAt(frameCount)),
        text(ID.muxingApp, "Sandtable"),
        text(ID.writingApp, "Sandtable"),
    ),
    ...element(
        ID.tracks,
        element(
            ID.trackEntry,
            whole(ID.trackNumber, TRACK),
            whole(ID.trackUid, TRACK),
            whole(ID.trackType, VIDEO_TRACK_TYPE),
            whole(ID.defaultDuration, Math.round(1e9 / FRAMES_PER_SECOND)),
            text(ID.codecId, "V_VP8"),
            element(ID.video, whole(ID.pixelWidth, width), whole(ID.pixelHeight, height)),
        ),
    ),
];

/** @type {(time: number, position: number) => Parts} */
const cuePoint = (time, position) =>
    element(
        ID.cuePoint,
        whole(ID.cueTime, time),
        element(
            ID.cueTrackPositions,
            whole(ID.cueTrack, TRACK),
            whole(ID.cueClusterPosition, position),
        ),
    );

/**
 * @param {Size} size
 * @param {EncodedFrame[]} frames At least one. An encoder may have left some out.
 * @param {number} frameCount With those.
 */
export function writeWebm(size, frames, frameCount) {
    const clusters = groupFrames(frames).map(cluster);
    const cuePoints = [];
    let position = sizeOf(describe(size, frameCount, 0));
    for (const { start, parts } of clusters) {
        cuePoints.push(cuePoint(start, position));
        position += sizeOf(parts);
    }
    const head = element(
        ID.ebml,
        text(ID.docType, "webm"),
        whole(ID.docTypeVersion, 2),
        whole(ID.docTypeReadVersion, 2),
    );
    const segment = element(
        ID.segment,
        describe(size, frameCount, position),
        ...clusters.map(({ parts }) => parts),
        element(ID.cues, ...cuePoints),
    );
    return new Blob([...head, ...segment], { type: "video/webm" });
}
