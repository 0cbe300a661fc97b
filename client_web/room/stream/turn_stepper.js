// Keeps the lockstep stream's frames until their time, and plays them in step with the screen.

import { JitterBuffer } from "./jitter_buffer.js";

/** @import { Frame } from "../../wasm/decoder.js" */
/** @import { LockstepWorld } from "../../wasm/lockstep.js" */

/**
 * @typedef {object} Listener
 * @property {(world: LockstepWorld) => void} onPicture
 * @property {(work: { ticks: number, spentMs: number }) => void} onWork
 * @property {() => void} onBehind
 * @property {(error: unknown) => void} onFailure
 */

/** Catching up must leave the page time to draw and to listen. */
const MOST_WORK_MS = 12;
/** More than the jitter buffer ever holds back. */
const MOST_TICKS_WAITING = 30;
const MOST_TICKS_BEHIND = 60;
const BEHIND_FOR_MS = 1500;

export class TurnStepper {
    #world;
    #listener;
    /** @type {Frame[]} */
    #waiting = [];
    /** @type {JitterBuffer | undefined} From a snapshot until stop(). */
    #jitterBuffer;
    #request = 0;
    #keptUpAtMs = 0;

    /**
     * @param {LockstepWorld} world
     * @param {Listener} listener
     */
    constructor(world, listener) {
        this.#world = world;
        this.#listener = listener;
    }

    /**
     * Throws if a frame that it plays at once is bad.
     * @param {Frame} frame Inflated.
     * @param {Frame[]} turns The turns that it bundles, or itself.
     * @param {number} arrivedMs
     */
    take(frame, turns, arrivedMs) {
        if (this.#jitterBuffer) {
            this.#waiting.push(...turns);
            this.#jitterBuffer.arrive(frame.tick, arrivedMs);
            // Refreshes may be rare, as in a busy browser or a frame scrolled out of sight.
            this.#playUntil(frame.tick - frame.span - MOST_TICKS_WAITING);
            this.#checkLag(frame, arrivedMs);
        } else if (frame.kind === "snapshot") {
            this.#world.load(frame);
            this.#jitterBuffer = new JitterBuffer(frame.tick, arrivedMs);
            this.#keptUpAtMs = performance.now();
            this.#awaitRefresh();
            this.#listener.onPicture(this.#world);
        }
    }

    /** Until the next snapshot. */
    stop() {
        cancelAnimationFrame(this.#request);
        this.#jitterBuffer = undefined;
        this.#waiting = [];
    }

    /**
     * @param {Frame} frame
     * @param {number} nowMs
     */
    #checkLag({ tick, span }, nowMs) {
        if (tick - span - this.#world.tick <= MOST_TICKS_BEHIND) {
            this.#keptUpAtMs = nowMs;
        } else if (nowMs - this.#keptUpAtMs > BEHIND_FOR_MS) {
            this.#keptUpAtMs = nowMs;
            this.#listener.onBehind();
        }
    }

    #awaitRefresh() {
        this.#request = requestAnimationFrame((nowMs) => {
            try {
                this.#playUntil(this.#jitterBuffer?.advance(nowMs) ?? 0);
            } catch (error) {
                this.#listener.onFailure(error);
            }
            // Asked for last, so that the view draws this tick before the next is stepped.
            if (this.#jitterBuffer) {
                this.#awaitRefresh();
            }
        });
    }

    /** @param {number} dueTick */
    #playUntil(dueTick) {
        const hasJumped = this.#jumpToSnapshot(dueTick);
        const startMs = performance.now();
        let ticks = 0;
        while (performance.now() - startMs < MOST_WORK_MS && this.#stepTowards(dueTick)) {
            ticks++;
        }
        const spentMs = performance.now() - startMs;
        if (hasJumped || ticks > 0) {
            this.#listener.onPicture(this.#world);
            this.#listener.onWork({ ticks, spentMs });
        }
    }

    /**
     * The turns before a snapshot that is due need not be stepped.
     * @param {number} dueTick
     */
    #jumpToSnapshot(dueTick) {
        const isDue = this.#waiting.map(({ kind, tick }) => kind === "snapshot" && tick <= dueTick);
        const snapshot = this.#waiting.splice(0, isDue.lastIndexOf(true) + 1).pop();
        if (snapshot) {
            this.#world.load(snapshot);
        }
        return snapshot !== undefined;
    }

    /** @param {number} dueTick */
    #stepTowards(dueTick) {
        if (this.#world.tick >= dueTick) {
            return false;
        }
        if (!this.#world.isWithinTurn) {
            if (this.#waiting[0]?.kind !== "turn") {
                return false;
            }
            this.#world.beginTurn(this.#waiting[0]);
            this.#waiting.shift();
        }
        this.#world.step();
        return true;
    }
}
