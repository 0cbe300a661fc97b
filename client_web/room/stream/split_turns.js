// Splits a frame that bundles turns. In a crowd, those who only watch are sent such frames.

import { SECTION_TURN } from "../../shared/constants.js";

/** @import { Decoder, Frame } from "../../wasm/decoder.js" */

/**
 * The turns that a frame bundles, or else the frame itself. Throws if one of them is invalid.
 * @param {Frame} frame Inflated.
 * @param {Decoder} decoder
 */
export function splitTurns(frame, decoder) {
    const { body } = frame;
    const turns = [];
    for (let at = 0; body[at] === SECTION_TURN; ) {
        let size = 0;
        let weight = 1;
        do {
            size += (body[++at] & 0x7f) * weight;
            weight *= 0x80;
        } while (body[at] & 0x80);
        turns.push(decoder.read(body.subarray(at + 1, at + 1 + size)));
        at += 1 + size;
    }
    return turns.length > 0 ? turns : [frame];
}
