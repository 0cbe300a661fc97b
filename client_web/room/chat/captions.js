// Shows each message for a moment over the world: beside its speaker's cursor, or else in a corner.
// An announcement is always in the corner.

import { byId, create } from "../../shared/dom.js";

/** @import { Said } from "../../shared/messages.js" */

const MOST_SHOWN = 3;
const SHOWN_MS = 7000;
const ANNOUNCEMENT_MS = 15_000;

export class Captions {
    #corner = create("div", "");
    #cursors = byId("cursors", HTMLElement);
    /** @type {{ said: Said, line: HTMLElement }[]} Oldest first. */
    #shown = [];

    constructor() {
        this.#corner.id = "captions";
        this.#corner.setAttribute("aria-hidden", "true");
        byId("stage", HTMLElement).after(this.#corner);
        // Cursors come with the frames, so a speaker's may come after the words.
        new MutationObserver(() => this.#labelCursors()).observe(this.#cursors, {
            childList: true,
        });
    }

    /**
     * @param {Said} said
     * @param {HTMLElement} line
     */
    show(said, line) {
        if (this.#shown.length === MOST_SHOWN) {
            // Chatter does not push an announcement out.
            this.remove((this.#shown.find((it) => !it.said.host) ?? this.#shown[0]).said.id);
        }
        this.#shown.push({ said, line });
        this.#corner.append(line);
        this.#labelCursors();
        setTimeout(() => this.remove(said.id), said.host ? ANNOUNCEMENT_MS : SHOWN_MS);
    }

    /** @param {number} id */
    remove(id) {
        this.#shown.find(({ said }) => said.id === id)?.line.remove();
        this.#shown = this.#shown.filter(({ said }) => said.id !== id);
        this.#labelCursors();
    }

    #labelCursors() {
        const chatter = this.#shown.filter(({ said }) => !said.host);
        const latest = new Map(chatter.map(({ said }) => [String(said.player), said]));
        const placed = new Set();
        for (const cursor of this.#cursors.querySelectorAll("div")) {
            const said = latest.get(cursor.dataset.player ?? "");
            cursor.dataset.said = said?.text ?? "";
            placed.add(said);
        }
        // A zoomed view may have the cursor out of sight.
        const seesAll = byId("zoom-fit", HTMLElement).getAttribute("aria-disabled") === "true";
        for (const { said, line } of chatter) {
            line.hidden = seesAll && placed.has(said);
        }
    }
}
