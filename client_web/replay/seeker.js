// Brings a world to any tick of a recording, without holding up the page.

import { Presence } from "./presence.js";
import { isSliceOver, nextSlice } from "./time_slices.js";

/** @import { ReadPage, Recording } from "../wasm/recording.js" */
/** @import { Snapshot, World } from "../wasm/world.js" */

// Snapshots of its own, of ticks that it has passed, make going back as quick as going on.
const BOOKMARK_TICKS = 120;
const BOOKMARK_BYTES = 48 << 20;
// So few ticks are stepped, and so verified, even where a snapshot would skip them.
const NEAR_TICKS = 240;

export class Seeker {
    #recording;
    #onFailure;
    /** @type {ReadPage | undefined} */
    #page;
    #eventsApplied = 0;
    /** @type {Map<number, { snapshot: Snapshot, presence: Presence }>} The oldest first. */
    #bookmarks = new Map();
    /** @type {Promise<void> | undefined} */
    #work;
    #mustJump = true;
    presence = new Presence();
    target = -1;

    /**
     * @param {Recording} recording
     * @param {World} world
     * @param {(error: Error) => void} onFailure The target is then given up.
     */
    constructor(recording, world, onFailure) {
        this.#recording = recording;
        this.world = world;
        this.#onFailure = onFailure;
    }

    get isBusy() {
        return this.#work !== undefined;
    }

    /**
     * Heads for a tick, in place of any earlier target. Resolves when the world comes to rest.
     * @param {number} tick
     */
    seek(tick) {
        const { firstTick, lastTick } = this.#recording;
        this.target = Math.max(firstTick, Math.min(tick, lastTick));
        this.#work ??= this.#runToTarget();
        return this.#work;
    }

    async #runToTarget() {
        try {
            do {
                await nextSlice();
                await this.#jumpNearTarget();
                await this.#stepForSlice();
            } while (this.world.tick !== this.target);
        } catch (error) {
            this.#mustJump = true;
            this.target = this.world.tick;
            this.#onFailure(/** @type {Error} */ (error));
        }
        this.#work = undefined;
    }

    /** Jumps to the last snapshot or bookmark before the target, unless stepping on will do. */
    async #jumpNearTarget() {
        const stored = this.#recording.snapshotAt(this.target);
        const marked = [...this.#bookmarks.keys()].filter((tick) => tick <= this.target);
        const start = Math.max(stored.firstTick, ...marked);
        const { tick } = this.world;
        if (!this.#mustJump && tick <= this.target && start - tick <= NEAR_TICKS) {
            return;
        }
        const bookmark = this.#bookmarks.get(start);
        const snapshot = bookmark?.snapshot ?? (await this.#recording.readSnapshot(stored));
        await this.#turnTo(start);
        this.world.jump(snapshot);
        this.#mustJump = false;
        this.presence = bookmark?.presence.copy() ?? new Presence();
        this.#eventsApplied = 0;
        this.#applyEvents();
    }

    async #stepForSlice() {
        while (this.world.tick < this.target) {
            const next = this.world.tick + 1;
            if (next > (this.#page?.lastTick ?? -1)) {
                await this.#turnTo(next);
            }
            const restore = this.#recording.restores.get(next);
            if (restore) {
                this.world.holdSnapshot(await this.#recording.readSnapshot(restore));
            }
            this.world.step();
            this.#applyEvents();
            this.#leaveBookmark();
            if (isSliceOver()) {
                return;
            }
        }
    }

    /** @param {number} tick */
    async #turnTo(tick) {
        const chunk = this.#recording.pageAt(tick);
        if (chunk.firstTick !== this.#page?.firstTick) {
            this.#page = await this.#recording.readPage(chunk);
            this.#eventsApplied = 0;
            this.world.holdPage(this.#page);
        }
    }

    #applyEvents() {
        const events = this.#page?.events ?? [];
        while (events[this.#eventsApplied]?.tick <= this.world.tick) {
            this.presence.handle(events[this.#eventsApplied++]);
        }
    }

    #leaveBookmark() {
        const { tick } = this.world;
        if (tick % BOOKMARK_TICKS !== 0 || this.#bookmarks.has(tick)) {
            return;
        }
        const snapshot = this.world.save();
        if (this.#bookmarks.size * snapshot.bytes.length > BOOKMARK_BYTES) {
            const [oldest] = this.#bookmarks.keys();
            this.#bookmarks.delete(oldest);
        }
        this.#bookmarks.set(tick, { snapshot, presence: this.presence.copy() });
    }
}
