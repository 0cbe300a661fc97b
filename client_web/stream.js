// Follows one connection's frames in order, and asks for a keyframe when one of them is wrong.

import { Decoder } from "./decoder.js";

/** @import { ClientMessage, Welcome } from "./messages.js" */

/**
 * @typedef {object} Listener
 * @property {(message: ClientMessage) => void} send
 * @property {(decoder: Decoder) => void} onPicture
 * @property {() => void} onResync
 */

const SEEN_EVERY_MS = 200;
const RESYNC_AGAIN_MS = 2000;

export class Stream {
    /** @type {Listener | undefined} Gone once the stream is closed. */
    #listener;
    /** Inflating is asynchronous, so each frame waits here for the one before it. */
    #queue;
    #seenAt = Number.NEGATIVE_INFINITY;
    /** @type {number | undefined} When a keyframe that has not yet come was asked for. */
    #resyncAt;

    /**
     * @param {WebAssembly.Module} module
     * @param {Welcome} welcome
     * @param {Listener} listener
     */
    constructor(module, { room, materials }, listener) {
        this.#listener = listener;
        this.#queue = WebAssembly.instantiate(module).then(
            (instance) => new Decoder(instance, room, materials),
        );
    }

    /** @param {Uint8Array<ArrayBuffer>} bytes */
    push(bytes) {
        this.#queue = this.#queue.then(async (decoder) => {
            if (this.#listener) {
                await this.#follow(decoder, bytes);
            }
            return decoder;
        });
    }

    close() {
        this.#listener = undefined;
    }

    /**
     * @param {Decoder} decoder
     * @param {Uint8Array<ArrayBuffer>} bytes
     */
    async #follow(decoder, bytes) {
        try {
            const frame = decoder.read(bytes);
            if (this.#resyncAt !== undefined && !frame.isKeyframe) {
                this.#resync("the keyframe has not come");
                return;
            }
            await decoder.apply(frame);
        } catch (error) {
            this.#resync(error);
            return;
        }
        if (!decoder.hasPicture) {
            return;
        }
        this.#resyncAt = undefined;
        this.#listener?.onPicture(decoder);
        this.#reportSeen(decoder.tick);
    }

    /** @param {unknown} cause */
    #resync(cause) {
        const now = performance.now();
        if (this.#resyncAt !== undefined && now - this.#resyncAt < RESYNC_AGAIN_MS) {
            return;
        }
        this.#resyncAt = now;
        console.warn("Asking for a keyframe:", cause);
        this.#listener?.send({ type: "resync" });
        this.#listener?.onResync();
    }

    /**
     * Driven by frames, because a background tab's timers all but stop.
     * @param {number} tick
     */
    #reportSeen(tick) {
        const now = performance.now();
        if (now - this.#seenAt < SEEN_EVERY_MS) {
            return;
        }
        this.#seenAt = now;
        this.#listener?.send({ type: "seen", tick });
    }
}
