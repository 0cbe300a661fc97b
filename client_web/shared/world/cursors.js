// Named, coloured cursors over a world. They go with cursors.css.

import { create, createIcon } from "../dom.js";
import { t } from "../language.js";

/** @typedef {{ player: number, name: string, x: number, y: number }} Cursor */

const ARROW = "M1 1l16 9-7.5 2L6 19z";
const GOLDEN_ANGLE = 137.5; // keeps the hues of players who joined together far apart
const MOST_SHOWN = 50;

/** @param {number} player */
export const hueOf = (player) => String((player * GOLDEN_ANGLE) % 360);

/** @param {{ name: string }} who */
export const nameOf = ({ name }) => name || t`Someone`;

export class Cursors {
    #layer;
    /** @type {Map<number, HTMLElement>} */
    #elements = new Map();

    /** @param {HTMLElement} layer It covers the world exactly. */
    constructor(layer) {
        this.#layer = layer;
    }

    /**
     * Shows these cursors and no others. One that was shown before glides to its new place.
     * @param {Cursor[]} cursors In cells.
     * @param {{ width: number, height: number }} world
     */
    show(cursors, { width, height }) {
        const gone = new Set(this.#elements.keys());
        const inside = cursors.filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
        for (const cursor of inside.slice(0, MOST_SHOWN)) {
            gone.delete(cursor.player);
            this.#place(cursor, (cursor.x + 0.5) / width, (cursor.y + 0.5) / height);
        }
        for (const player of gone) {
            this.#elements.get(player)?.remove();
            this.#elements.delete(player);
        }
    }

    /**
     * @param {Cursor} cursor
     * @param {number} across From 0 to 1.
     * @param {number} down
     */
    #place(cursor, across, down) {
        const element = this.#elements.get(cursor.player) ?? this.#add(cursor.player);
        element.style.setProperty("--x", String(across));
        element.style.setProperty("--y", String(down));
        element.classList.toggle("in-right-half", across > 0.5);
        element.classList.toggle("in-lower-half", down > 0.5);
        element.classList.toggle("near-right", across > 0.8);
        element.classList.toggle("near-bottom", down > 0.85);
        if (element.textContent !== nameOf(cursor)) {
            element.lastElementChild?.replaceChildren(nameOf(cursor));
        }
    }

    /** @param {number} player */
    #add(player) {
        const element = create("div", "cursor", createIcon(ARROW), create("bdi", ""));
        element.style.setProperty("--hue", hueOf(player));
        element.dataset.player = String(player);
        this.#elements.set(player, element);
        return this.#layer.appendChild(element);
    }
}
