// The canvas: shows the latest verified picture, and maps the screen to cells.

import { byId } from "./dom.js";

/** @import { Decoder } from "./decoder.js" */
/** @import { Room } from "./messages.js" */
/** @typedef {[x: number, y: number]} Cell */

const MAX_COORDINATE = 32767;

/** @param {number} position */
const toCoordinate = (position) =>
    Math.max(-MAX_COORDINATE, Math.min(Math.floor(position), MAX_COORDINATE));

export class View {
    stage = byId("stage", HTMLElement);
    #canvas = byId("world", HTMLCanvasElement);
    #context = this.#canvas.getContext("2d");
    #ring = byId("brush-ring", HTMLElement);
    #drawRequest = 0;
    #resyncs = 0;

    /** @param {Room} room */
    setRoom({ width, height }) {
        cancelAnimationFrame(this.#drawRequest);
        // Setting a size blanks the canvas, even to the size that it has.
        if (this.#canvas.width !== width) {
            this.#canvas.width = width;
        }
        if (this.#canvas.height !== height) {
            this.#canvas.height = height;
        }
        this.#canvas.style.setProperty("--aspect", String(width / height));
    }

    /**
     * However many frames arrive between two refreshes of the screen, only the last is drawn.
     * @param {Decoder} decoder
     */
    show(decoder) {
        this.#canvas.dataset.tick = String(decoder.tick);
        this.#canvas.dataset.checksum = decoder.checksum;
        this.#canvas.classList.toggle("stale", false);
        cancelAnimationFrame(this.#drawRequest);
        this.#drawRequest = requestAnimationFrame(() => {
            this.#context?.putImageData(decoder.draw(), 0, 0);
        });
    }

    /** Dims the picture until the next one is shown. */
    markStale() {
        this.#canvas.classList.add("stale");
    }

    countResync() {
        this.#canvas.dataset.resyncs = String(++this.#resyncs);
        this.markStale();
    }

    /**
     * @param {MouseEvent} event
     * @returns {Cell} Possibly outside the world.
     */
    cellAt({ clientX, clientY }) {
        const box = this.#canvas.getBoundingClientRect();
        return [
            toCoordinate(((clientX - box.left) * this.#canvas.width) / box.width),
            toCoordinate(((clientY - box.top) * this.#canvas.height) / box.height),
        ];
    }

    /**
     * Outlines what a brush would cover.
     * @param {MouseEvent} event
     * @param {number} radius
     */
    showRing({ clientX, clientY }, radius) {
        const stage = this.stage.getBoundingClientRect();
        const size = `${((2 * radius + 1) * this.#canvas.clientWidth) / this.#canvas.width}px`;
        const [left, top] = [`${clientX - stage.left}px`, `${clientY - stage.top}px`];
        Object.assign(this.#ring.style, { left, top, width: size, height: size });
        this.#ring.hidden = false;
    }

    hideRing() {
        this.#ring.hidden = true;
    }
}
