// Who is in a recording at one moment, and where they point.

import { TICKS_PER_SECOND } from "../shared/constants.js";

/** @import { LogEvent } from "../wasm/recording.js" */

const CURSOR_LIFE_TICKS = 4 * TICKS_PER_SECOND;

export class Presence {
    /** @type {Map<number, string>} */
    #names = new Map();
    /** @type {Map<number, { tick: number, x: number, y: number }>} */
    #points = new Map();

    copy() {
        const copy = new Presence();
        copy.#names = new Map(this.#names);
        copy.#points = new Map(this.#points);
        return copy;
    }

    /** @param {LogEvent} event */
    handle({ tick, player, name, at }) {
        if (name === "") {
            this.#points.delete(player);
        } else if (name) {
            this.#names.set(player, name);
        } else if (at && player !== 0) {
            this.#points.set(player, { tick, ...at });
        }
    }

    /** @param {number} player */
    who(player) {
        return { player, name: this.#names.get(player) ?? "" };
    }

    /** @param {number} now */
    cursors(now) {
        return [...this.#points]
            .filter(([, { tick }]) => now - tick < CURSOR_LIFE_TICKS)
            .map(([player, { x, y }]) => ({ ...this.who(player), x, y }));
    }
}
