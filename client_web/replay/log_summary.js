// Reads a whole recording's log in the background, for what the timeline shows.

import { t } from "../shared/language.js";
import { nameOf } from "../shared/world/cursors.js";
import { formatTime } from "../shared/world/ticks.js";
import { Presence } from "./presence.js";
import { isSliceOver, nextSlice } from "./time_slices.js";

/** @import { LogEvent, Recording } from "../wasm/recording.js" */

const BINS = 4096;

/** @type {Record<string, (who: string, from: string) => string>} */
const RESTORE_PHRASES = {
    undo: (who) => t`${who} undid a stroke`,
    revert: (who, from) => t`${who} removed a player's work since ${from}`,
    rewind: (who, from) => t`${who} rewound to ${from}`,
    scene: (who) => t`${who} loaded a scene`,
    materials: () => t`A host changed the materials`,
};

export class LogSummary {
    #recording;
    #presence = new Presence();
    #bins = new Uint32Array(BINS);
    #pagesRead = 0;
    /** @type {{ tick: number, cause: string, label: string }[]} */
    marks = [];

    /** @param {Recording} recording */
    constructor(recording) {
        this.#recording = recording;
    }

    get isDone() {
        return this.#pagesRead === this.#recording.pages.length;
    }

    /** Reads on for one slice of time. */
    async advance() {
        await nextSlice();
        do {
            const chunk = this.#recording.pages[this.#pagesRead++];
            // A bad page is reported by whoever plays it.
            const page = await this.#recording.readPage(chunk).catch(() => undefined);
            for (const event of page?.events ?? []) {
                this.#note(event);
            }
        } while (!this.isDone && !isSliceOver());
    }

    /**
     * How thickly commands fall in each of `count` equal stretches.
     * @param {number} count
     */
    activity(count) {
        const edge = (/** @type {number} */ i) => Math.floor((i * BINS) / count);
        return Array.from({ length: count }, (_, i) => {
            const bins = this.#bins.subarray(edge(i), edge(i + 1));
            return bins.reduce((sum, commands) => sum + commands, 0) / bins.length;
        });
    }

    /** @param {LogEvent} event */
    #note(event) {
        const { firstTick, lastTick } = this.#recording;
        const { tick, player, restore } = event;
        if (restore) {
            const who = nameOf(this.#presence.who(player));
            const label = RESTORE_PHRASES[restore.cause](who, formatTime(restore.fromTick));
            this.marks.push({ tick, cause: restore.cause, label });
        } else if (event.isCommand) {
            this.#bins[Math.floor(((tick - firstTick) * BINS) / (lastTick - firstTick + 1))]++;
        } else {
            this.#presence.handle(event);
        }
    }
}
