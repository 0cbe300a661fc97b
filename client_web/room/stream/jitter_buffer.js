// Turns come in lumps, and late by varying amounts. This says which tick to show at each refresh of
// the screen, so that they play evenly and as little behind as the link allows.

import { TICKS_PER_QUIET_TURN, TICKS_PER_SECOND } from "../../shared/constants.js";

const TICKS_PER_MS = TICKS_PER_SECOND / 1000;
/** How fast the buffer shrinks after a late turn, in ticks for each that passes. */
const DECAY = 0.02;
const MOST_BUFFERED_TICKS = 18;
/** A longer turn is a still room's heartbeat, which nobody needs to see played out. */
const LONGEST_PLAYED_SPAN = 30;
const SPANS_REMEMBERED = 3;
/** The change of speed for each tick that playback is off its target. */
const SPEED_CORRECTION = 0.04;
const MOST_TICKS_CORRECTED = 30;

export class JitterBuffer {
    #position;
    #newest;
    /** The clock, in ticks, less the tick that arrives: the worst of late. */
    #lateness = -Infinity;
    #spans = [1];
    #refreshedMs;

    /**
     * @param {number} tick The snapshot's.
     * @param {number} nowMs
     */
    constructor(tick, nowMs) {
        this.#position = this.#newest = tick;
        this.#refreshedMs = nowMs;
    }

    /**
     * @param {number} tick Where a turn ends.
     * @param {number} nowMs
     */
    arrive(tick, nowMs) {
        const span = tick - this.#newest;
        let lateness = nowMs * TICKS_PER_MS - tick;
        if (span > 0 && span <= LONGEST_PLAYED_SPAN) {
            this.#spans = [...this.#spans, span].slice(-SPANS_REMEMBERED);
            // Bundles vary in length, and a long one is as good as late.
            const usualSpan = Math.min(...this.#spans);
            lateness += usualSpan >= TICKS_PER_QUIET_TURN ? span - usualSpan : 0;
        }
        const remembered = this.#lateness - DECAY * span;
        this.#lateness = clamp(remembered, lateness, lateness + MOST_BUFFERED_TICKS);
        if (this.#position === this.#newest) {
            // It stood waiting, so there is no motion to keep even.
            this.#position = clamp(Math.floor(this.#target(nowMs)), this.#position, tick);
        }
        this.#newest = tick;
    }

    /**
     * @param {number} nowMs Of a refresh.
     * @returns {number} The tick to show, which never falls and has always arrived.
     */
    advance(nowMs) {
        const elapsed = roundIfNear(Math.max(0, nowMs - this.#refreshedMs) * TICKS_PER_MS);
        this.#refreshedMs = nowMs;
        if (this.#position < this.#newest) {
            const error = this.#target(nowMs) - (this.#position + elapsed);
            const speed = Math.abs(error) < 1 ? 1 : Math.max(0.5, 1 + SPEED_CORRECTION * error);
            const advance = error > MOST_TICKS_CORRECTED ? elapsed + error : elapsed * speed;
            this.#position = Math.min(this.#position + advance, this.#newest);
        }
        return Math.floor(this.#position);
    }

    /**
     * Where playback should be: a tick short of running out when the latest of turns comes.
     * @param {number} nowMs
     */
    #target(nowMs) {
        const usualSpan = Math.min(...this.#spans);
        return nowMs * TICKS_PER_MS - this.#lateness - usualSpan - 1;
    }
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * A coarse clock must not make a 60 Hz screen show one tick twice and then skip the next.
 * @param {number} ticks
 */
function roundIfNear(ticks) {
    const whole = Math.round(ticks);
    return whole > 0 && Math.abs(ticks - whole) < 0.1 ? whole : ticks;
}
