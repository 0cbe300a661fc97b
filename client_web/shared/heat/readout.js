// Names the material and the temperature of the cell under a mouse, or under a finger that rests.
// It only watches: whatever the press was doing, such as pouring, goes on.

import { byId } from "../dom.js";
import { labelOf } from "../language/names.js";
import { t } from "../language.js";
import { formatDegrees } from "./degrees.js";

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {{ name: string, temperature?: number, isRough?: boolean }} Reading */

const LONG_PRESS_MS = 500;
const RESTING_PIXELS = 10;
const LINGER_MS = 2000;
const REFRESH_MS = 200;

/** @param {Reading} reading */
function describe({ name, temperature, isRough }) {
    const label = labelOf({ name });
    if (temperature === undefined || name === "wall") {
        return label;
    }
    const degrees = formatDegrees(temperature);
    return isRough ? t`${label}, about ${degrees}` : t`${label}, ${degrees}`;
}

export class Readout {
    #label = byId("readout", HTMLElement);
    #canvas = byId("world", HTMLCanvasElement);
    #read;
    /** @type {PointerEvent | undefined} Where a lone finger came to rest. */
    #rest;
    #timer = 0;
    #refreshTimer = 0;
    /** Whether the latest press has been a long one. */
    isLongPress = false;

    /**
     * @param {(cell: Cell) => Reading | undefined} read Gets only cells within the world.
     * @param {() => boolean} [isPrompt] Whether a finger need not rest first.
     */
    constructor(read, isPrompt = () => false) {
        const stage = byId("stage", HTMLElement);
        this.#read = read;
        stage.addEventListener("pointerdown", (event) => {
            this.isLongPress = false;
            if (event.pointerType !== "touch") {
                return;
            }
            this.hide();
            if (event.isPrimary && isPrompt()) {
                this.#showAtFinger(event);
            } else if (event.isPrimary) {
                this.#awaitRest(event);
            }
        });
        stage.addEventListener("pointermove", (event) => {
            const rest = this.#rest;
            if (event.pointerType !== "touch") {
                this.show(() => this.#cellAt(event));
            } else if (rest && isPrompt()) {
                this.#showAtFinger(event);
            } else if (rest && Math.hypot(event.x - rest.x, event.y - rest.y) > RESTING_PIXELS) {
                this.#awaitRest(event);
            }
        });
        // A finger leaves as it lifts.
        stage.addEventListener("pointerleave", ({ pointerType }) => {
            this.#rest = undefined;
            clearTimeout(this.#timer);
            this.#timer = setTimeout(() => this.hide(), pointerType === "touch" ? LINGER_MS : 0);
        });
    }

    /**
     * Keeps a cell's reading up to date, in a corner of the stage.
     * @param {() => Cell} place
     */
    show(place) {
        const refresh = () => {
            const [x, y] = place();
            const isInside = x >= 0 && y >= 0 && x < this.#canvas.width && y < this.#canvas.height;
            const reading = isInside ? this.#read([x, y]) : undefined;
            this.#label.hidden = !reading;
            this.#label.textContent = reading ? describe(reading) : "";
        };
        this.hide();
        this.#label.classList.remove("at-finger");
        this.#refreshTimer = setInterval(refresh, REFRESH_MS);
        refresh();
    }

    /** What it says now. */
    get text() {
        return this.#label.textContent;
    }

    hide() {
        clearTimeout(this.#timer);
        clearInterval(this.#refreshTimer);
        this.#rest = undefined;
        this.#label.hidden = true;
    }

    /** @param {PointerEvent} event */
    #awaitRest(event) {
        this.hide();
        this.#rest = event;
        this.#timer = setTimeout(() => this.#showAtFinger(event), LONG_PRESS_MS);
    }

    /** @param {PointerEvent} event */
    #showAtFinger(event) {
        this.show(() => this.#cellAt(event));
        this.#rest = event;
        this.isLongPress = true;
        this.#label.classList.add("at-finger");
        this.#label.style.setProperty("--x", `${event.x}px`);
        this.#label.style.setProperty("--y", `${event.y}px`);
    }

    /**
     * @param {PointerEvent} event
     * @returns {Cell}
     */
    #cellAt({ x, y }) {
        const { left, top, width } = this.#canvas.getBoundingClientRect();
        const cellsPerPixel = this.#canvas.width / width;
        return [Math.floor((x - left) * cellsPerPixel), Math.floor((y - top) * cellsPerPixel)];
    }
}
