// Follows one connection's frames in order, whichever stream they are of, and asks for a fresh
// start when one of them is wrong.

import { TICKS_PER_QUIET_TURN } from "../../shared/constants.js";
import { Decoder } from "../../wasm/decoder.js";
import { inflate } from "../../wasm/deflate.js";
import { LockstepWorld, Mismatch } from "../../wasm/lockstep.js";
import { MOST_BYTES_ON_THE_WAY } from "./mode_choice.js";
import { splitTurns } from "./split_turns.js";
import { TurnStepper } from "./turn_stepper.js";

/** @import { Frame } from "../../wasm/decoder.js" */
/** @import { ClientMessage, Welcome } from "../../shared/messages.js" */
/** @import { ModeChoice } from "./mode_choice.js" */

/** @typedef {Decoder | LockstepWorld} Picture */
/** @typedef {{ decoder: WebAssembly.Module, lockstep?: WebAssembly.Module }} Modules */

/**
 * @typedef {object} Listener
 * @property {(message: ClientMessage) => void} send
 * @property {(picture: Picture, mode: "delta" | "lockstep") => void} onPicture
 * @property {() => void} onResync
 */

const SEEN_EVERY_MS = 200;
/** A report costs the server as much as a frame does. */
const CROWD_SEEN_EVERY_MS = 2000;
/** The server stops at twice this, and then no frame would come to prompt a report. */
const SEEN_EVERY_BYTES = MOST_BYTES_ON_THE_WAY / 2;
const RESYNC_AGAIN_MS = 2000;

/** @param {Frame} frame */
async function inflateFrame(frame) {
    if (frame.isDeflated) {
        frame.body = await inflate(frame.body);
        frame.isDeflated = false;
    }
}

export class Stream {
    #modules;
    #choice;
    /** @type {Listener | undefined} Gone once the stream is closed. */
    #listener;
    /** Inflating is asynchronous, so each frame waits here for the one before it. */
    #queue;
    /** @type {TurnStepper | undefined} */
    #stepper;
    #shownTick = 0;
    #seenAt = Number.NEGATIVE_INFINITY;
    #unreportedBytes = 0;
    /** @type {number | undefined} When a fresh start that has not yet come was asked for. */
    #resyncAt;

    /**
     * @param {Modules} modules
     * @param {Welcome} welcome
     * @param {ModeChoice} choice It is told how each stream goes.
     * @param {Listener} listener
     */
    constructor(modules, { room, materials }, choice, listener) {
        this.#modules = modules;
        this.#choice = choice;
        this.#listener = listener;
        this.#queue = WebAssembly.instantiate(modules.decoder).then(
            (instance) => new Decoder(instance, room, materials),
        );
    }

    /** @param {Uint8Array<ArrayBuffer>} bytes */
    push(bytes) {
        const arrivedMs = performance.now();
        this.#queue = this.#queue.then(async (decoder) => {
            if (this.#listener) {
                await this.#follow(decoder, bytes, arrivedMs).catch((error) => this.#fail(error));
            }
            return decoder;
        });
    }

    /** Plays nothing more until the next keyframe or snapshot. */
    pause() {
        this.#stepper?.stop();
    }

    close() {
        this.pause();
        this.#listener = undefined;
    }

    /**
     * @param {Decoder} decoder
     * @param {Uint8Array<ArrayBuffer>} bytes
     * @param {number} arrivedMs
     */
    async #follow(decoder, bytes, arrivedMs) {
        const frame = decoder.read(bytes);
        if (frame.kind === undefined) {
            return;
        }
        if (frame.kind === "keyframe" || frame.kind === "snapshot") {
            this.#resyncAt = undefined;
        } else if (this.#resyncAt !== undefined) {
            throw new Error("the fresh start has not come");
        }
        await inflateFrame(frame);
        if (frame.kind === "snapshot" || frame.kind === "turn") {
            await this.#queueTurn(frame, decoder, arrivedMs);
        } else {
            this.pause();
            decoder.apply(frame);
            if (frame.kind === "delta") {
                this.#choice.noteDelta({ tick: frame.tick, size: bytes.length }, arrivedMs);
            }
            this.#show(decoder, "delta");
        }
        this.#reportSeen(frame, bytes.length);
    }

    /**
     * @param {Frame} frame
     * @param {Decoder} decoder
     * @param {number} arrivedMs
     */
    async #queueTurn(frame, decoder, arrivedMs) {
        if (!this.#modules.lockstep) {
            throw new Error("a frame of the lockstep stream came unasked");
        }
        this.#stepper ??= new TurnStepper(
            new LockstepWorld(await WebAssembly.instantiate(this.#modules.lockstep)),
            {
                onPicture: (world) => this.#show(world, "lockstep"),
                onWork: (work) => this.#choice.noteStepping(work, performance.now()),
                onBehind: () => this.#catchUp(),
                onFailure: (error) => this.#fail(error),
            },
        );
        const turns = splitTurns(frame, decoder);
        await Promise.all(turns.map(inflateFrame));
        if (this.#listener) {
            this.#stepper.take(frame, turns, arrivedMs);
        }
    }

    /**
     * A stream may start a little before where the other ended, and the picture must not go back.
     * @param {Picture} picture
     * @param {"delta" | "lockstep"} mode
     */
    #show(picture, mode) {
        if (picture.tick >= this.#shownTick) {
            this.#shownTick = picture.tick;
            this.#listener?.onPicture(picture, mode);
        }
    }

    #catchUp() {
        this.#choice.noteFallingBehind(performance.now());
        if (this.#choice.mode === "lockstep") {
            this.#fail(new Error("this device has fallen behind"));
        }
    }

    /** @param {unknown} cause */
    #fail(cause) {
        this.pause();
        const now = performance.now();
        const isMismatch = cause instanceof Mismatch;
        if (cause instanceof WebAssembly.RuntimeError || cause instanceof RangeError) {
            // Most likely the world does not fit in this device's memory.
            this.#choice.settleOnDeltas();
        } else if (isMismatch) {
            this.#choice.noteMismatch(now);
        }
        if (this.#resyncAt !== undefined && now - this.#resyncAt < RESYNC_AGAIN_MS) {
            return;
        }
        this.#resyncAt = now;
        console.warn("Asking for a fresh start:", cause);
        const mismatch = isMismatch
            ? { tick: cause.tick, browser: navigator.userAgent }
            : undefined;
        this.#listener?.send({ type: "resync", mismatch });
        this.#listener?.onResync();
    }

    /**
     * @param {Frame} frame
     * @param {number} size
     */
    #reportSeen({ kind, tick, span }, size) {
        const now = performance.now();
        this.#unreportedBytes += size;
        const isBundle = kind === "turn" && span > TICKS_PER_QUIET_TURN;
        const gapMs = isBundle ? CROWD_SEEN_EVERY_MS : SEEN_EVERY_MS;
        if (now - this.#seenAt < gapMs && this.#unreportedBytes < SEEN_EVERY_BYTES) {
            return;
        }
        this.#unreportedBytes = 0;
        this.#seenAt = now;
        this.#listener?.send({ type: "seen", tick });
    }
}
