// The C core's world, stepped through a log and drawn, through world.c.

import { PIXEL_SIZE, TENTHS_PER_DEGREE, VIEW_HEAT, VIEW_MATERIALS } from "../shared/constants.js";
import { formatChecksum, hasSimd, loadModule, readString, writeBytes } from "./module.js";

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(firstTick: bigint, lastTick: bigint, size: number) => number} hold_page
 * @property {(tick: bigint, size: number) => number} hold_snapshot
 * @property {() => number} jump
 * @property {() => number} step
 * @property {() => number} failure
 * @property {() => number} width
 * @property {() => number} height
 * @property {() => bigint} checksum
 * @property {(view: number, showsWind: boolean) => number} draw
 * @property {(x: number, y: number) => number} material_at
 * @property {(x: number, y: number) => number} temperature_at
 * @property {() => void} draw_legend
 * @property {() => number} save
 * @property {(isCsv: boolean) => number} save_readings
 * @property {() => number} saved_bytes
 * @property {() => number} rules_version
 * @property {(id: number) => number} material_name
 */

/** @typedef {{ firstTick: number, lastTick: number, bytes: Uint8Array }} Page Inflated. */
/** @typedef {{ tick: number, bytes: Uint8Array<ArrayBuffer> }} Snapshot Inflated. */

export function loadWorldModule() {
    return loadModule(hasSimd() ? "world.wasm" : "world_plain.wasm");
}

/** It verifies every check in the log that it passes. There is no world before the first jump(). */
export class World {
    #core;
    /** The last that is complete. */
    tick = -1;
    showsHeat = false;

    /** @param {WebAssembly.Instance} instance A fresh one, of the world module. */
    constructor(instance) {
        this.#core = /** @type {Core} */ (instance.exports);
        this.#core._initialize();
    }

    get size() {
        return { width: this.#core.width(), height: this.#core.height() };
    }

    /** Of the picture. */
    get checksum() {
        return formatChecksum(this.#core.checksum());
    }

    /**
     * Hands over the page that covers the tick of the next jump() or step().
     * @param {Page} page
     */
    holdPage({ firstTick, lastTick, bytes }) {
        const address = this.#core.hold_page(BigInt(firstTick), BigInt(lastTick), bytes.length);
        writeBytes(this.#core.memory, address, bytes);
    }

    /**
     * Hands over the snapshot of a restore, before the step() of its tick.
     * @param {Snapshot} snapshot
     */
    holdSnapshot({ tick, bytes }) {
        writeBytes(this.#core.memory, this.#core.hold_snapshot(BigInt(tick), bytes.length), bytes);
    }

    /**
     * Becomes the snapshot's world, or throws and stays as it was.
     * @param {Snapshot} snapshot
     */
    jump(snapshot) {
        this.holdSnapshot(snapshot);
        this.#check(this.#core.jump());
        this.tick = snapshot.tick;
    }

    /** Plays the next tick. If it throws, only a jump() can follow. */
    step() {
        this.#check(this.#core.step());
        this.tick++;
    }

    get rulesVersion() {
        return this.#core.rules_version();
    }

    /** @param {[x: number, y: number]} cell Within the world. */
    nameAt(cell) {
        return readString(this.#core.memory, this.#core.material_name(this.materialAt(cell)));
    }

    /** @returns {import("../shared/measuring/readings.js").Readings} */
    get readings() {
        return JSON.parse(
            new TextDecoder().decode(this.#copySaved(this.#core.save_readings(false))),
        );
    }

    readingsCsv() {
        return this.#copySaved(this.#core.save_readings(true));
    }

    /** @param {number} size */
    #copySaved(size) {
        return new Uint8Array(this.#core.memory.buffer, this.#core.saved_bytes(), size).slice();
    }

    /** @returns {Snapshot} */
    save() {
        return { tick: this.tick, bytes: this.#copySaved(this.#core.save()) };
    }

    /** @param {[x: number, y: number]} cell Within the world. */
    materialAt([x, y]) {
        return this.#core.material_at(x, y);
    }

    /**
     * In °C.
     * @param {[x: number, y: number]} cell Within the world.
     */
    temperatureAt([x, y]) {
        return this.#core.temperature_at(x, y) / TENTHS_PER_DEGREE;
    }

    /** A view of the core's memory, which is valid until the next call. */
    draw(showsWind = false) {
        const { width, height } = this.size;
        const address = this.#core.draw(this.showsHeat ? VIEW_HEAT : VIEW_MATERIALS, showsWind);
        const size = width * height * PIXEL_SIZE;
        return new ImageData(new Uint8ClampedArray(this.#core.memory.buffer, address, size), width);
    }

    /** Adds the heat view's legend to the pixels that draw() returned last. */
    drawLegend() {
        this.#core.draw_legend();
    }

    /** @param {number} succeeded */
    #check(succeeded) {
        if (!succeeded) {
            throw new Error(readString(this.#core.memory, this.#core.failure()));
        }
    }
}
