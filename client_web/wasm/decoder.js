// The C core's frame decoder and renderer, through decoder.c.

import {
    FRAME_DELTA,
    FRAME_KEYFRAME,
    FRAME_SNAPSHOT,
    FRAME_TURN,
    PIXEL_SIZE,
    TENTHS_PER_DEGREE,
    TEXTURE_NAMES,
    VIEW_HEAT,
    VIEW_MATERIALS,
} from "../shared/constants.js";
import { formatChecksum, loadModule, readCursors, readString, writeBytes } from "./module.js";

/** @import { Material, Room } from "../shared/messages.js" */
/** @import { CursorCore } from "./module.js" */

/**
 * @typedef {object} Core
 * @property {() => void} _initialize
 * @property {(id: number, texture: number, color: number) => void} material_add_color
 * @property {(width: number, height: number) => void} decoder_open
 * @property {(size: number) => number} decoder_input
 * @property {() => number} decoder_read_header
 * @property {() => number} header_kind
 * @property {() => bigint} header_tick
 * @property {() => bigint} header_span
 * @property {() => bigint} header_checksum
 * @property {() => number} header_is_deflated
 * @property {() => number} decoder_apply
 * @property {() => number} decoder_error
 * @property {() => bigint} decoder_tick
 * @property {() => bigint} decoder_checksum
 * @property {(view: number, showsWind: boolean, ticksLater: number) => number} decoder_draw
 * @property {(x: number, y: number, radius: number) => number} decoder_is_pinned_near
 * @property {(x: number, y: number) => number} decoder_nearest_node
 * @property {(row: number) => number} decoder_node_cell
 * @property {(x: number, y: number) => number} decoder_material_at
 * @property {(x: number, y: number) => number} decoder_temperature_at
 * @property {() => void} decoder_draw_legend
 */

/**
 * @typedef {object} Frame
 * @property {"keyframe" | "delta" | "snapshot" | "turn" | undefined} kind
 * @property {number} tick
 * @property {number} span
 * @property {bigint} checksum
 * @property {boolean} isDeflated
 * @property {Uint8Array<ArrayBuffer>} body
 */

/** @type {Record<number, Frame["kind"]>} */
const KINDS = {
    [FRAME_KEYFRAME]: "keyframe",
    [FRAME_DELTA]: "delta",
    [FRAME_SNAPSHOT]: "snapshot",
    [FRAME_TURN]: "turn",
};

export const loadDecoderModule = () => loadModule("decoder.wasm");

/** Holds only pictures whose checksum it has verified. */
export class Decoder {
    #core;
    #room;
    showsHeat = false;
    /** Frames carry only a coarse layer of heat. */
    isHeatExact = false;

    /**
     * @param {WebAssembly.Instance} instance A fresh one, of the decoder module.
     * @param {Room} room
     * @param {Material[]} materials
     */
    constructor(instance, room, materials) {
        this.#core = /** @type {Core & CursorCore} */ (instance.exports);
        this.#room = room;
        this.#core._initialize();
        for (const { id, texture, colors } of materials) {
            const textureNumber = Math.max(TEXTURE_NAMES.indexOf(texture), 0);
            for (const color of colors) {
                this.#core.material_add_color(
                    id,
                    textureNumber,
                    Number.parseInt(color.slice(1), 16),
                );
            }
        }
        this.#core.decoder_open(room.width, room.height);
    }

    get tick() {
        return Number(this.#core.decoder_tick());
    }

    get verified() {
        return { tick: this.tick, checksum: formatChecksum(this.#core.decoder_checksum()) };
    }

    get cursors() {
        return readCursors(this.#core);
    }

    /**
     * Reads a frame of either stream. Throws if the header is invalid.
     * @param {Uint8Array<ArrayBuffer>} bytes
     * @returns {Frame}
     */
    read(bytes) {
        this.#write(bytes);
        const bodyStart = this.#core.decoder_read_header();
        if (bodyStart === 0) {
            throw this.#error();
        }
        return {
            kind: KINDS[this.#core.header_kind()],
            tick: Number(this.#core.header_tick()),
            span: Number(this.#core.header_span()),
            checksum: this.#core.header_checksum(),
            isDeflated: this.#core.header_is_deflated() !== 0,
            body: bytes.subarray(bodyStart),
        };
    }

    /**
     * Applies the frame that was read last, or throws and changes nothing.
     * @param {Frame} frame Inflated.
     */
    apply({ body }) {
        this.#write(body);
        if (!this.#core.decoder_apply()) {
            throw this.#error();
        }
    }

    /** @param {[x: number, y: number]} cell */
    nearestNode([x, y]) {
        return this.#core.decoder_nearest_node(x, y);
    }

    /** @param {number} row */
    nodeCell(row) {
        return this.#core.decoder_node_cell(row);
    }

    /**
     * @param {[x: number, y: number]} cell
     * @param {number} radius
     */
    isPinnedNear([x, y], radius) {
        return this.#core.decoder_is_pinned_near(x, y, radius) !== 0;
    }

    /** @param {[x: number, y: number]} cell */
    materialAt([x, y]) {
        return this.#core.decoder_material_at(x, y);
    }

    /**
     * In °C.
     * @param {[x: number, y: number]} cell Within the world.
     */
    temperatureAt([x, y]) {
        return this.#core.decoder_temperature_at(x, y) / TENTHS_PER_DEGREE;
    }

    /**
     * A view of the core's memory, which is valid until the next call.
     * @param {boolean} showsWind
     * @param {number} ticksLater How far the wind has moved on since the last frame.
     */
    draw(showsWind, ticksLater) {
        const { width, height } = this.#room;
        const address = this.#core.decoder_draw(
            this.showsHeat ? VIEW_HEAT : VIEW_MATERIALS,
            showsWind,
            ticksLater,
        );
        const size = width * height * PIXEL_SIZE;
        return new ImageData(new Uint8ClampedArray(this.#core.memory.buffer, address, size), width);
    }

    /** Adds the heat view's legend to the pixels that draw() returned last. */
    drawLegend() {
        this.#core.decoder_draw_legend();
    }

    /** @param {Uint8Array} bytes */
    #write(bytes) {
        writeBytes(this.#core.memory, this.#core.decoder_input(bytes.length), bytes);
    }

    #error() {
        return new Error(readString(this.#core.memory, this.#core.decoder_error()));
    }
}
