// The canvas: shows the latest verified picture under my previews, and maps the screen to cells.

import { MAX_COORDINATE, TICKS_PER_SECOND } from "../../shared/constants.js";
import { byId, createPath } from "../../shared/dom.js";
import { Camera } from "../../shared/world/camera.js";
import { Previews } from "./previews.js";

/** @import { Picture } from "../stream/stream.js" */
/** @import { Room } from "../../shared/messages.js" */
/** @typedef {[x: number, y: number]} Cell */

const TICK_MS = 1000 / TICKS_PER_SECOND;
// Even a still room sends a frame a second. Past that, the wind stops with all else.
const MOST_TICKS_AHEAD = 90;

/** @param {number} position */
const toCoordinate = (position) =>
    Math.max(-MAX_COORDINATE, Math.min(Math.floor(position), MAX_COORDINATE));

export class View {
    stage = byId("stage", HTMLElement);
    canvas = byId("world", HTMLCanvasElement);
    camera = new Camera(this.stage);
    previews = new Previews(this, () => this.#requestDraw());
    /** @type {((pixels: ImageData, picture: Picture) => void) | undefined} Before they are shown. */
    retouch;
    #context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
    #ring = byId("brush-ring", HTMLElement);
    #sketches = byId("sketches", SVGSVGElement);
    /** @type {Picture | undefined} */
    #picture;
    #shownAt = 0;
    #showsWind = false;
    #showsHeat = false;
    #drawRequest = 0;
    #resyncs = 0;

    /** @param {Room} room */
    setRoom({ width, height }) {
        this.#picture = undefined;
        // Setting a size blanks the canvas, even to the size that it has.
        if (this.canvas.width !== width) {
            this.canvas.width = width;
        }
        if (this.canvas.height !== height) {
            this.canvas.height = height;
        }
        this.camera.setWorld(width, height);
        // Whole numbers are the cells' centres.
        this.#sketches.setAttribute("viewBox", `-0.5 -0.5 ${width} ${height}`);
    }

    /**
     * However many frames arrive between two refreshes of the screen, only the last is drawn.
     * @param {Picture} picture
     */
    show(picture) {
        this.canvas.classList.toggle("stale", false);
        this.#picture = picture;
        picture.showsHeat = this.#showsHeat;
        this.#shownAt = performance.now();
        this.#requestDraw();
    }

    /** @param {boolean} isShown */
    showWind(isShown) {
        this.#showsWind = isShown;
        this.#requestDraw();
    }

    get showsHeat() {
        return this.#showsHeat;
    }

    set showsHeat(isShown) {
        this.#showsHeat = isShown;
        if (this.#picture) {
            this.#picture.showsHeat = isShown;
        }
        this.#requestDraw();
    }

    /** If not, temperatures are estimates from the coarse heat that deltas carry. */
    get isHeatExact() {
        return this.#picture?.isHeatExact ?? false;
    }

    /** A request keeps its turn. Made anew, it would go behind a busy stepper's at every refresh. */
    #requestDraw() {
        this.#drawRequest ||= requestAnimationFrame(() => {
            this.#drawRequest = 0;
            if (!this.#picture) {
                return;
            }
            const ticksLater = Math.floor((performance.now() - this.#shownAt) / TICK_MS);
            const pixels = this.#picture.draw(this.#showsWind, ticksLater);
            this.retouch?.(pixels, this.#picture);
            this.#context.putImageData(pixels, 0, 0);
            this.previews.draw(this.#context, this.#picture.tick);
            if (this.#showsWind && ticksLater < MOST_TICKS_AHEAD) {
                this.#requestDraw();
            }
        });
    }

    /**
     * The picture without previews or wind, on a canvas of its own.
     * @param {number} pixelsPerCell
     */
    copyPicture(pixelsPerCell) {
        if (this.#picture) {
            const pixels = this.#picture.draw(false, 0);
            if (this.#showsHeat) {
                this.#picture.drawLegend();
            }
            this.#context.putImageData(pixels, 0, 0);
            this.#requestDraw();
        }
        const copy = document.createElement("canvas");
        copy.width = this.canvas.width * pixelsPerCell;
        copy.height = this.canvas.height * pixelsPerCell;
        const context = /** @type {CanvasRenderingContext2D} */ (copy.getContext("2d"));
        context.imageSmoothingEnabled = false;
        context.drawImage(this.canvas, 0, 0, copy.width, copy.height);
        return copy;
    }

    /** Dims the picture until the next one is shown. */
    markStale() {
        this.canvas.classList.add("stale");
    }

    countResync() {
        this.canvas.dataset.resyncs = String(++this.#resyncs);
        this.markStale();
    }

    /**
     * @param {MouseEvent} event
     * @returns {Cell} Possibly outside the world.
     */
    cellAt({ clientX, clientY }) {
        const box = this.canvas.getBoundingClientRect();
        return [
            toCoordinate(((clientX - box.left) * this.canvas.width) / box.width),
            toCoordinate(((clientY - box.top) * this.canvas.height) / box.height),
        ];
    }

    /**
     * @param {Cell} cell
     * @returns {Cell} The nearest one within the world.
     */
    clamp([x, y]) {
        const { width, height } = this.canvas;
        return [Math.max(0, Math.min(x, width - 1)), Math.max(0, Math.min(y, height - 1))];
    }

    /** @param {Cell} cell */
    contains([x, y]) {
        return x >= 0 && y >= 0 && x < this.canvas.width && y < this.canvas.height;
    }

    get pixelsPerCell() {
        return this.camera.pixelsPerCell;
    }

    /**
     * @param {Cell} cell
     * @returns {number | undefined} Its material's id.
     */
    materialAt(cell) {
        return this.contains(cell) ? this.#picture?.materialAt(cell) : undefined;
    }

    /**
     * @param {Cell} cell
     * @returns {number | undefined} In °C.
     */
    temperatureAt(cell) {
        return this.contains(cell) ? this.#picture?.temperatureAt(cell) : undefined;
    }

    /**
     * @param {Cell} cell
     * @param {number} radius
     */
    isPinnedNear(cell, radius) {
        return this.#picture?.isPinnedNear(cell, radius) ?? false;
    }

    /**
     * @param {Cell} cell
     * @returns {number} The row of the node nearest to it, or -1.
     */
    nearestNode(cell) {
        return this.#picture?.nearestNode(cell) ?? -1;
    }

    /**
     * @param {number} row
     * @returns {Cell | undefined}
     */
    nodeCell(row) {
        const packed = this.#picture?.nodeCell(row) ?? -1;
        return packed < 0 ? undefined : [packed & 0xffff, packed >> 16];
    }

    /** A path over the world, for the caller to shape and to remove. */
    addSketch() {
        return this.#sketches.appendChild(createPath(""));
    }

    /**
     * Outlines what a brush would cover.
     * @param {Cell} cell
     * @param {number} radius
     */
    showRing([x, y], radius, { isPen = false } = {}) {
        const { style, classList } = this.#ring;
        style.setProperty("--x", String(x));
        style.setProperty("--y", String(y));
        classList.toggle("pen", isPen);
        this.resizeRing(radius);
        this.#ring.hidden = false;
    }

    /** @param {number} radius */
    resizeRing(radius) {
        this.#ring.style.setProperty("--width", String(2 * radius + 1));
    }

    hideRing() {
        this.#ring.hidden = true;
    }
}
