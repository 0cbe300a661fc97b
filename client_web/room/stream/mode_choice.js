// Decides between deltas and lockstep, from what each is seen to cost. It has no clock of its own.

import { TICKS_PER_SECOND } from "../../shared/constants.js";

const TICK_MS = 1000 / TICKS_PER_SECOND;
/** By the room's clock, since a slow link spreads a second's deltas over several. */
const SAMPLE_TICKS = TICKS_PER_SECOND;
const HEAVY_BYTES = 12_000; // in a sample: three times what eight painters cost in lockstep
/** Enough deltas to show that they are heavy, and few enough not to delay the snapshot. */
export const MOST_BYTES_ON_THE_WAY = 16_000;
/** Below this, it is not the deltas that make a link slow. */
const LIGHT_BYTES = 2000;
const SLOW_LINK_MS = 400;
/** A server that loses time looks like a queue that grows, so the best lateness seen decays. */
const DECAY_MS_A_SAMPLE = 50;
/** Of the time that a tick lasts. The rest is for drawing, and for the person's own input. */
const MOST_STEPPING_SHARE = 0.5;
const TICKS_JUDGED = 120;
/** From this many players on, the server saves on messages for those who watch in lockstep. */
export const CROWD = 300;
const MOST_DELTAS_IN_A_CROWD = 10; // in a sample
const FIRST_RETRY_DELAY_MS = 30_000;
const MOST_MISMATCHES = 3;
const MISMATCH_MEMORY_MS = 10 * 60_000;

export class ModeChoice {
    /** @type {"delta" | "lockstep"} */
    mode;
    isCrowded = false;
    #isAuto;
    #retryDelayMs = FIRST_RETRY_DELAY_MS;
    #retryAtMs = -Infinity;
    /** @type {number[]} */
    #mismatchesMs = [];
    #sample = { start: -Infinity, bytes: 0, deltas: 0 };
    #bestLatenessMs = Infinity;
    /** As the last delta found it. */
    #isLinkSlow = false;
    #stepping = { ticks: 0, spentMs: 0 };

    /** @param {string | null} wish "delta" or "lockstep". Anything else leaves it open. */
    constructor(wish) {
        this.#isAuto = wish !== "delta" && wish !== "lockstep";
        this.mode = wish === "lockstep" ? wish : "delta";
    }

    /**
     * Whether heavy deltas would be left for lockstep.
     * @param {number} nowMs
     */
    mayLeaveDeltas(nowMs) {
        return this.#isAuto && this.mode === "delta" && nowMs >= this.#retryAtMs;
    }

    /** A stream starts afresh, and its ticks may stand anywhere against the clock. */
    restart() {
        this.#sample.start = -Infinity;
        this.#bestLatenessMs = Infinity;
        this.#stepping = { ticks: 0, spentMs: 0 };
    }

    /**
     * @param {{ tick: number, size: number }} delta
     * @param {number} nowMs When it arrived.
     */
    noteDelta({ tick, size }, nowMs) {
        if (tick - this.#sample.start >= SAMPLE_TICKS) {
            this.#sample = { start: tick, bytes: 0, deltas: 0 };
            this.#bestLatenessMs += DECAY_MS_A_SAMPLE;
        } else {
            // A sample's first is left out, so that one big change alone is not a heavy stream.
            this.#sample.bytes += size;
            this.#sample.deltas++;
        }
        const latenessMs = nowMs - tick * TICK_MS;
        this.#bestLatenessMs = Math.min(this.#bestLatenessMs, latenessMs);
        this.#isLinkSlow = latenessMs - this.#bestLatenessMs > SLOW_LINK_MS;
        const isCostly = this.#sample.bytes > (this.#isLinkSlow ? LIGHT_BYTES : HEAVY_BYTES);
        const isTooOften = this.isCrowded && this.#sample.deltas > MOST_DELTAS_IN_A_CROWD;
        if ((isCostly || isTooOften) && this.mayLeaveDeltas(nowMs)) {
            this.mode = "lockstep";
        }
    }

    /**
     * Where deltas lag, a device that keeps up at all is better off stepping.
     * @param {{ ticks: number, spentMs: number }} work
     * @param {number} nowMs
     */
    noteStepping({ ticks, spentMs }, nowMs) {
        this.#stepping.ticks += ticks;
        this.#stepping.spentMs += spentMs;
        const isStrained = this.#stepping.spentMs > MOST_STEPPING_SHARE * TICKS_JUDGED * TICK_MS;
        if (isStrained && !this.#isLinkSlow) {
            this.noteFallingBehind(nowMs);
        } else if (this.#stepping.ticks >= TICKS_JUDGED) {
            this.#stepping = { ticks: 0, spentMs: 0 };
        }
    }

    /**
     * Each failure doubles the wait before the next try, so a slow device does not flap.
     * @param {number} nowMs
     */
    noteFallingBehind(nowMs) {
        this.restart();
        if (this.#isAuto && this.mode === "lockstep") {
            this.leaveLockstep(nowMs);
        }
    }

    /** @param {number} nowMs */
    noteMismatch(nowMs) {
        const recent = this.#mismatchesMs.filter((then) => nowMs - then < MISMATCH_MEMORY_MS);
        this.#mismatchesMs = [...recent, nowMs];
        if (this.#mismatchesMs.length >= MOST_MISMATCHES) {
            this.settleOnDeltas();
        }
    }

    /**
     * For now: `auto` may try again later.
     * @param {number} nowMs
     */
    leaveLockstep(nowMs) {
        this.mode = "delta";
        this.#retryAtMs = nowMs + this.#retryDelayMs;
        this.#retryDelayMs *= 2;
    }

    /** For good, whatever was wished. */
    settleOnDeltas() {
        this.#isAuto = false;
        this.mode = "delta";
    }
}
