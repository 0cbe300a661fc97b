// The brush, which pours for as long as it is held, and the eraser.

import { MAX_BRUSH_POINTS } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { SEND_EVERY_MS } from "./tool.js";

/** @import { Tool } from "./tool.js" */
/** @import { Cell } from "../view/view.js" */

export class BrushGesture {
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
        this.#timer = setInterval(() => this.#pour(), SEND_EVERY_MS);
        this.#pour();
    }

    /** @param {Cell} cell */
    move(cell) {
        if (cell[0] === this.#last[0] && cell[1] === this.#last[1]) {
            return;
        }
        this.#last = cell;
        if (this.#points.push(cell) === MAX_BRUSH_POINTS) {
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

/** @type {Tool} */
export const BRUSH = {
    name: "Brush",
    help: t`Press and drag to pour.`,
    icon: "M20 4L10 14M4 20c4 0 7-1 7-4a3 3 0 0 0-6 0z",
    usesMaterial: true,
    usesSize: true,
    pours: true,
    begin: (start, { brush, send }) =>
        new BrushGesture(start, (points) => send({ type: "brush", ...brush, points })),
};

/** @type {Tool} */
export const ERASER = {
    name: "Erase",
    help: t`Erases whatever it covers, bodies and birds too.`,
    icon: "M20 20H8l-4.5-4.5L14 5l7 7-8 8M8.5 10.5l7 7",
    usesSize: true,
    ignoresSwitches: true,
    begin: (start, context) =>
        BRUSH.begin(start, {
            ...context,
            brush: { material: "empty", radius: context.brush.radius },
        }),
};
