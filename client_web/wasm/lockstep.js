// The world of the lockstep stream, through lockstep.c.

import { PIXEL_SIZE, TENTHS_PER_DEGREE, VIEW_HEAT, VIEW_MATERIALS } from "../shared/constants.js";
import { formatChecksum, readCursors, readString, writeBytes } from "./module.js";

/** @import { Frame } from "./decoder.js" */
/** @import { Cell } from "../room/view/view.js" */
/** @import { CursorCore } from "./module.js" */

/**
 * @typedef {object} Core
 * @property {() => void} _initialize
 * @property {(size: number) => number} input
 * @property {(tick: bigint, checksum: bigint) => number} load_snapshot
 * @property {(tick: bigint, span: bigint, checksum: bigint) => number} begin_turn
 * @property {() => number} step
 * @property {() => bigint} tick
 * @property {() => bigint} checksum
 * @property {() => number} width
 * @property {() => number} height
 * @property {(view: number, showsWind: boolean) => number} draw
 * @property {(x: number, y: number, radius: number) => number} is_pinned_near
 * @property {(x: number, y: number) => number} nearest_node
 * @property {(row: number) => number} node_cell
 * @property {(x: number, y: number) => number} material_at
 * @property {(x: number, y: number) => number} temperature_at
 * @property {() => void} draw_legend
 * @property {() => number} failure
 * @property {() => number} failure_code
 */

/** This page stepped to another state than the server did. */
export class Mismatch extends Error {
    tick = 0;
}

/** Frames come to it inflated. After it has thrown, only load() can follow. */
export class LockstepWorld {
    #core;
    #turnEnd = 0;
    showsHeat = false;
    isHeatExact = true;
    /** Ticks within a turn are shown too, but only its last has a checksum to verify. */
    verified = { tick: 0, checksum: "" };

    /** @param {WebAssembly.Instance} instance A fresh one, of the lockstep module. */
    constructor(instance) {
        this.#core = /** @type {Core & CursorCore} */ (instance.exports);
        this.#core._initialize();
    }

    get tick() {
        return Number(this.#core.tick());
    }

    get isWithinTurn() {
        return this.tick < this.#turnEnd;
    }

    get cursors() {
        return readCursors(this.#core);
    }

    /** @param {Frame} snapshot */
    load({ tick, checksum, body }) {
        this.#turnEnd = tick;
        writeBytes(this.#core.memory, this.#core.input(body.length), body);
        this.#check(this.#core.load_snapshot(BigInt(tick), checksum));
        this.#noteVerified();
    }

    /** @param {Frame} turn */
    beginTurn({ tick, span, checksum, body }) {
        this.#turnEnd = tick;
        writeBytes(this.#core.memory, this.#core.input(body.length), body);
        this.#check(this.#core.begin_turn(BigInt(tick), BigInt(span), checksum));
    }

    /** Plays one tick of the turn. */
    step() {
        this.#check(this.#core.step());
        if (!this.isWithinTurn) {
            this.#noteVerified();
        }
    }

    /** @param {Cell} cell */
    nearestNode([x, y]) {
        return this.#core.nearest_node(x, y);
    }

    /** @param {number} row */
    nodeCell(row) {
        return this.#core.node_cell(row);
    }

    /**
     * @param {Cell} cell
     * @param {number} radius
     */
    isPinnedNear([x, y], radius) {
        return this.#core.is_pinned_near(x, y, radius) !== 0;
    }

    /** @param {Cell} cell */
    materialAt([x, y]) {
        return this.#core.material_at(x, y);
    }

    /**
     * In °C.
     * @param {Cell} cell Within the world.
     */
    temperatureAt([x, y]) {
        return this.#core.temperature_at(x, y) / TENTHS_PER_DEGREE;
    }

    /**
     * A view of the core's memory, which is valid until the next call.
     * @param {boolean} showsWind
     */
    draw(showsWind) {
        const address = this.#core.draw(this.showsHeat ? VIEW_HEAT : VIEW_MATERIALS, showsWind);
        const width = this.#core.width();
        const size = width * this.#core.height() * PIXEL_SIZE;
        return new ImageData(new Uint8ClampedArray(this.#core.memory.buffer, address, size), width);
    }

    /** Adds the heat view's legend to the pixels that draw() returned last. */
    drawLegend() {
        this.#core.draw_legend();
    }

    #noteVerified() {
        this.verified = { tick: this.tick, checksum: formatChecksum(this.#core.checksum()) };
    }

    /** @param {number} succeeded */
    #check(succeeded) {
        if (succeeded) {
            return;
        }
        const { memory, failure, failure_code } = this.#core;
        const message = readString(memory, failure());
        throw readString(memory, failure_code()) === "checksum_mismatch"
            ? Object.assign(new Mismatch(message), { tick: this.#turnEnd })
            : new Error(message);
    }
}
