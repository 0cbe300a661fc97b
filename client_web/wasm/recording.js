// A .sandrec file, through recording.c. A chunk is inflated only when it is asked for.

import {
    EVENT_COMMAND,
    EVENT_CURSOR,
    EVENT_NAME,
    EVENT_RESTORE,
    READ_END,
    READ_OK,
    RESTORE_CAUSES,
} from "../shared/constants.js";
import { t } from "../shared/language.js";
import { inflate } from "./deflate.js";
import { readString, writeBytes } from "./module.js";

/** @import { Page, Snapshot } from "./world.js" */

/**
 * @typedef {object} Core
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {() => number} answers
 * @property {() => number} failure_code
 * @property {(size: number) => number} hold_file
 * @property {() => number} open_file
 * @property {(isPage: boolean, index: number) => void} describe_chunk
 * @property {(firstTick: bigint, lastTick: bigint, size: number) => number} hold_page
 * @property {() => number} next_event
 */

/**
 * @typedef {object} Chunk
 * @property {number} firstTick
 * @property {number} lastTick
 * @property {number} address
 * @property {number} packedSize
 * @property {number} size
 * @property {boolean} isRestore
 */

/**
 * @typedef {object} LogEvent
 * @property {number} tick
 * @property {number} player
 * @property {boolean} [isCommand]
 * @property {{ x: number, y: number }} [at]
 * @property {string} [name] Empty when the player leaves.
 * @property {{ cause: string, fromTick: number }} [restore]
 */

/** @typedef {Page & { events: LogEvent[] }} ReadPage */

const ANSWERS = 6;
const LARGEST_FILE = 1e9;

const DAMAGED = t`the file is damaged`;
/** @type {Record<string, string>} By code: the core's own messages speak of chunks and bytes. */
const FAILURES = {
    not_a_recording: t`it is not a Sandtable recording, whose name would end in .sandrec`,
    too_new: t`it was made by a newer version of Sandtable than this one`,
    cut_short: t`the file is cut short before its first picture`,
    damaged: t`the file is damaged before its first picture`,
};

/**
 * The last chunk that starts at or before a tick.
 * @param {Chunk[]} chunks
 * @param {number} tick
 */
function find(chunks, tick) {
    let [low, high] = [0, chunks.length - 1];
    while (low < high) {
        const middle = Math.ceil((low + high) / 2);
        [low, high] = chunks[middle].firstTick <= tick ? [middle, high] : [low, middle - 1];
    }
    return chunks[low];
}

export class Recording {
    /** @type {Core} */
    #core;
    #snapshots;

    /**
     * Throws if the file is no recording, is too new, or has no whole picture.
     * @param {WebAssembly.Instance} instance A fresh one, of the recording module.
     * @param {Blob} file
     */
    static async open(instance, file) {
        if (file.size === 0) {
            throw new Error(t`the file is empty`);
        }
        if (file.size > LARGEST_FILE) {
            throw new Error(t`it is over 1 GB, which only \`sandtable replay\` can take`);
        }
        return new Recording(instance, new Uint8Array(await file.arrayBuffer()));
    }

    /**
     * @param {WebAssembly.Instance} instance
     * @param {Uint8Array} bytes
     */
    constructor(instance, bytes) {
        this.#core = /** @type {Core} */ (instance.exports);
        this.#core._initialize();
        writeBytes(this.#core.memory, this.#core.hold_file(bytes.length), bytes);
        if (!this.#core.open_file()) {
            throw this.#error();
        }
        const [pageCount, snapshotCount, flaw] = this.#answers();
        this.pages = Array.from({ length: pageCount }, (_, i) => this.#chunk(true, i));
        this.#snapshots = Array.from({ length: snapshotCount }, (_, i) => this.#chunk(false, i));
        const restores = this.#snapshots.filter((chunk) => chunk.isRestore);
        this.restores = new Map(restores.map((chunk) => [chunk.firstTick, chunk]));
        this.firstTick = this.pages[0].firstTick;
        this.lastTick = this.pages[pageCount - 1].lastTick;
        /** What ends it early, or follows its end: one of the FLAW_ constants. */
        this.flaw = flaw;
    }

    /** @param {number} tick */
    pageAt(tick) {
        return find(this.pages, tick);
    }

    /** @param {number} tick */
    snapshotAt(tick) {
        return find(this.#snapshots, tick);
    }

    /**
     * @param {Chunk} chunk
     * @returns {Promise<Snapshot>}
     */
    async readSnapshot(chunk) {
        return { tick: chunk.firstTick, bytes: await this.#inflate(chunk) };
    }

    /**
     * @param {Chunk} chunk
     * @returns {Promise<ReadPage>}
     */
    async readPage(chunk) {
        const { firstTick, lastTick } = chunk;
        const bytes = await this.#inflate(chunk);
        const address = this.#core.hold_page(BigInt(firstTick), BigInt(lastTick), bytes.length);
        writeBytes(this.#core.memory, address, bytes);
        const events = [];
        let reading = this.#core.next_event();
        for (; reading === READ_OK; reading = this.#core.next_event()) {
            events.push(this.#event());
        }
        if (reading !== READ_END) {
            throw this.#error();
        }
        return { firstTick, lastTick, bytes, events };
    }

    /** @returns {LogEvent} */
    #event() {
        const { 0: kind, 1: tick, 2: player, 3: first, 4: second } = this.#answers();
        const at = Number.isNaN(first) ? undefined : { x: first, y: second };
        switch (kind) {
            case EVENT_COMMAND:
                return { tick, player, at, isCommand: true };
            case EVENT_CURSOR:
                return { tick, player, at };
            case EVENT_NAME:
                return { tick, player, name: readString(this.#core.memory, first) };
            case EVENT_RESTORE:
                return {
                    tick,
                    player,
                    restore: { cause: RESTORE_CAUSES[first], fromTick: second },
                };
            default:
                return { tick, player };
        }
    }

    /**
     * @param {boolean} isPage
     * @param {number} index
     * @returns {Chunk}
     */
    #chunk(isPage, index) {
        this.#core.describe_chunk(isPage, index);
        const [firstTick, lastTick, address, packedSize, size, isRestore] = this.#answers();
        return { firstTick, lastTick, address, packedSize, size, isRestore: isRestore !== 0 };
    }

    /** @param {Chunk} chunk */
    async #inflate({ address, packedSize, size }) {
        const packed = new Uint8Array(this.#core.memory.buffer, address, packedSize).slice();
        const bytes = size === 0 ? packed : await inflate(packed).catch(() => undefined);
        if (bytes?.length !== size) {
            throw new Error(DAMAGED);
        }
        return bytes;
    }

    #answers() {
        return new Float64Array(this.#core.memory.buffer, this.#core.answers(), ANSWERS);
    }

    #error() {
        const code = readString(this.#core.memory, this.#core.failure_code());
        return new Error(FAILURES[code] ?? DAMAGED);
    }
}
