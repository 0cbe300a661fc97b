// Turns mouse, pen and fingers into brush commands. Each pointer draws a stroke of its own.

/** @import { ClientMessage } from "./messages.js" */
/** @import { Cell, View } from "./view.js" */
/** @typedef {{ material: string, radius: number }} Brush */

const POUR_EVERY_MS = 1000 / 30;
const MAX_POINTS = 256;
const MAIN_BUTTON = 0;
const ERASING_BUTTONS = [2, 5]; // a mouse's right button, and a pen's eraser

class Stroke {
    #send;
    #timer;
    /** @type {Cell} */
    #last;
    /** @type {Cell[]} Starts where the last command ended, so that no speed leaves a gap. */
    #points;

    /**
     * @param {Cell} start
     * @param {(points: Cell[]) => void} send
     */
    constructor(start, send) {
        this.#send = send;
        this.#last = start;
        this.#points = [start];
        this.#timer = setInterval(() => this.#pour(), POUR_EVERY_MS);
        this.#pour();
    }

    /** @param {Cell} cell */
    extend(cell) {
        if (cell[0] === this.#last[0] && cell[1] === this.#last[1]) {
            return;
        }
        this.#last = cell;
        if (this.#points.push(cell) === MAX_POINTS) {
            this.#pour();
        }
    }

    end() {
        clearInterval(this.#timer);
        if (this.#points.length > 1) {
            this.#pour();
        }
    }

    #pour() {
        this.#send(this.#points);
        this.#points = [this.#last];
    }
}

/**
 * @param {View} view
 * @param {() => Brush} currentBrush
 * @param {(command: ClientMessage) => void} command
 */
export function listenForStrokes(view, currentBrush, command) {
    const { stage } = view;
    /** @type {Map<number, Stroke>} By pointer. */
    const strokes = new Map();
    let strokeCount = 0;

    /** @param {number} pointerId */
    function end(pointerId) {
        strokes.get(pointerId)?.end();
        strokes.delete(pointerId);
    }

    stage.addEventListener("pointerdown", (event) => {
        const erases = ERASING_BUTTONS.includes(event.button);
        if (event.button !== MAIN_BUTTON && !erases) {
            return;
        }
        end(event.pointerId);
        const { material, radius } = currentBrush();
        const paint = { material: erases ? "empty" : material, radius, stroke: ++strokeCount };
        const send = (/** @type {Cell[]} */ points) => command({ type: "brush", ...paint, points });
        strokes.set(event.pointerId, new Stroke(view.cellAt(event), send));
        stage.setPointerCapture(event.pointerId);
    });

    stage.addEventListener("pointermove", (event) => {
        // The steps between two events keep a fast curve round. Plain HTTP does not get them.
        for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
            strokes.get(event.pointerId)?.extend(view.cellAt(step));
        }
        if (event.pointerType !== "touch") {
            view.showRing(event, currentBrush().radius);
        }
    });

    stage.addEventListener("pointerup", (event) => {
        strokes.get(event.pointerId)?.extend(view.cellAt(event));
        end(event.pointerId);
    });
    stage.addEventListener("pointercancel", (event) => end(event.pointerId));
    stage.addEventListener("pointerleave", () => view.hideRing());
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    // A window that has lost the focus may never hear of the release.
    window.addEventListener("blur", () => {
        for (const pointerId of strokes.keys()) {
            end(pointerId);
        }
    });
}
