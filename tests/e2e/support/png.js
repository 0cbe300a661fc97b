import assert from "node:assert/strict";

/** The [width, height] in a PNG's header. */
export function pngSize(bytes) {
    assert.equal(bytes.toString("latin1", 0, 8), "\x89PNG\r\n\x1a\n");
    return [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
}
