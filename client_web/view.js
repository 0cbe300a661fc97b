// The canvas: shows the latest verified picture, and maps the screen to cells.

import { byId, createPath } from "./dom.js";

/** @import { Picture } from "./stream.js" */
/** @import { Room } from "./messages.js" */
/** @typedef {[x: number, y: number]} Cell */

const MAX_COORDINATE = 32767;
const TICK_MS = 1000 / 60;
// Even a still room sends a frame a second. Past that, the wind stops with all else.
const MOST_TICKS_AHEAD = 90;

/** @param {number} position */
const toCoordinate = (position) =>
    Math.max(-MAX_COORDINATE, Math.min(Math.floor(position), MAX_COORDINATE));

export class View {
    stage = byId("stage", HTMLElement);
    #canvas = byId("world", HTMLCanvasElement);
    #context = this.#canvas.getContext("2d");
    #ring = byId("brush-ring", HTMLElement);
    #sketches = byId("sketches", SVGSVGElement);
    /** @type {Picture | undefined} */
    #decoder;
    #shownAt = 0;
    #showsWind = false;
    #drawRequest = 0;
    #resyncs = 0;

    /** @param {Room} room */
    setRoom({ width, height }) {
        cancelAnimationFrame(this.#drawRequest);
        this.#decoder = undefined;
        // Setting a size blanks the canvas, even to the size that it has.
        if (this.#canvas.width !== width) {
            this.#canvas.width = width;
        }
        if (this.#canvas.height !== height) {
            this.#canvas.height = height;
        }
        this.stage.style.setProperty("--aspect", String(width / height));
        // Whole numbers are the cells' centres.
        this.#sketches.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    }

    /**
     * However many frames arrive between two refreshes of the screen, only the last is drawn.
     * @param {Picture} decoder
     */
    show(decoder) {
        this.#canvas.classList.toggle("stale", false);
        this.#decoder = decoder;
        this.#shownAt = performance.now();
        this.#requestDraw();
    }

    /** @param {boolean} isShown */
    showWind(isShown) {
        this.#showsWind = isShown;
        this.#requestDraw();
    }

    #requestDraw() {
        cancelAnimationFrame(this.#drawRequest);
        this.#drawRequest = requestAnimationFrame(() => {
            if (!this.#decoder) {
                return;
            }
            const ticksLater = Math.floor((performance.now() - this.#shownAt) / TICK_MS);
            this.#context?.putImageData(this.#decoder.draw(this.#showsWind, ticksLater), 0, 0);
            if (this.#showsWind && ticksLater < MOST_TICKS_AHEAD) {
                this.#requestDraw();
            }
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
     * @param {Cell} cell
     * @returns {Cell} The nearest one within the world.
     */
    clamp([x, y]) {
        const { width, height } = this.#canvas;
        return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    }

    get pixelsPerCell() {
        return this.#canvas.clientWidth / this.#canvas.width;
    }

    /** @param {Cell} cell */
    isPinnedNear(cell) {
        return this.#decoder?.isPinnedNear(cell) ?? false;
    }

    /** A path over the world, for the caller to shape and to remove. */
    addSketch() {
        return this.#sketches.appendChild(createPath(""));
    }

    /**
     * Outlines what a brush would cover.
     * @param {MouseEvent} event
     * @param {number} radius
     */
    showRing({ clientX, clientY }, radius) {
        const stage = this.stage.getBoundingClientRect();
        const size = `${(2 * radius + 1) * this.pixelsPerCell}px`;
        const [left, top] = [`${clientX - stage.left}px`, `${clientY - stage.top}px`];
        Object.assign(this.#ring.style, { left, top, width: size, height: size });
        this.#ring.hidden = false;
    }

    hideRing() {
        this.#ring.hidden = true;
    }
}
