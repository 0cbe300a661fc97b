// Drawing with the keyboard alone: a pen that the arrow keys move over the focused canvas.

import { create } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { LiveStroke } from "./live_stroke.js";
import { ringRadiusOf } from "./tool.js";

/** @import { Readout } from "../../shared/heat/readout.js" */
/** @import { StrokeContext } from "./stroke.js" */
/** @import { Cell, View } from "../view/view.js" */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const STEP_PIXELS = 12;
const PAN_PIXELS = 60;
const SPEAK_AFTER_MS = 400;

/**
 * Where an arrow key leads: a like distance on the screen at any zoom, or with Shift, one cell.
 * @param {View} view
 * @param {Cell} from
 * @param {KeyboardEvent} event
 * @returns {Cell | undefined} None for any other key.
 */
export function stepByKey(view, [x, y], { key, shiftKey }) {
    const arrow = ARROWS[key];
    const cells = shiftKey ? 1 : Math.max(Math.round(STEP_PIXELS / view.pixelsPerCell), 1);
    return arrow && view.clamp([x + arrow[0] * cells, y + arrow[1] * cells]);
}

export class KeyboardPen {
    #context;
    #readout;
    #liveRegion = create("p", "spoken");
    #announceTimer = 0;
    /** @type {Cell | undefined} */
    #cell;
    /** @type {LiveStroke | undefined} */
    #stroke;
    /** The keys, not the mouse, were the last to move the ring. */
    #isShown = false;

    /**
     * @param {StrokeContext} context
     * @param {Readout} readout
     */
    constructor(context, readout) {
        const { view } = context;
        const { canvas, stage } = view;
        this.#context = context;
        this.#readout = readout;
        this.#liveRegion.id = "pen-place";
        this.#liveRegion.setAttribute("aria-live", "polite");
        stage.append(this.#liveRegion);
        canvas.addEventListener("keydown", (event) => this.#press(event));
        canvas.addEventListener("keyup", ({ key }) => key === " " && this.#lift(false));
        canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && this.#show());
        canvas.addEventListener("blur", () => {
            this.cancel();
            this.#isShown = false;
            view.hideRing();
            context.aim(undefined);
            readout.hide();
        });
        // The keys go on from where the mouse left off, unless the pen is down.
        stage.addEventListener("pointerup", (event) => {
            if (!this.#stroke) {
                this.#cell = view.cellAt(event);
            }
        });
        for (const type of ["pointerdown", "pointermove", "pointerleave"]) {
            stage.addEventListener(type, () => {
                this.#isShown = this.#stroke !== undefined;
                if (this.#isShown) {
                    this.#showRing();
                }
            });
        }
    }

    /** Where it is on the screen, if it is in use. */
    get point() {
        return this.#isShown ? this.#context.view.camera.pointAt(this.#place) : undefined;
    }

    /** Takes up what has been chosen, and comes back into sight. */
    followToolbar() {
        this.#stroke?.followToolbar();
        if (this.#isShown) {
            this.#show();
        }
    }

    cancel() {
        this.#lift(true);
    }

    get #place() {
        const { view } = this.#context;
        return view.clamp(this.#cell ?? view.camera.middle);
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
        const { view } = this.#context;
        const arrow = ARROWS[event.key];
        if (event.ctrlKey || event.metaKey || !(arrow || [" ", "Enter"].includes(event.key))) {
            return;
        }
        event.preventDefault();
        if (arrow && event.altKey) {
            view.camera.panBy(-arrow[0] * PAN_PIXELS, -arrow[1] * PAN_PIXELS);
            // A pen that is up is pushed along by the edge. One that is down would draw, so it
            // holds the view instead.
            this.#cell = this.#stroke ? this.#cell : view.camera.nearestInSight(this.#place);
        } else if (arrow) {
            this.#cell = stepByKey(view, this.#place, event);
            this.#stroke?.move(this.#place);
        } else if (event.repeat) {
            return;
        } else if (event.key === "Enter" && this.#stroke) {
            this.#lift(false);
        } else {
            this.#stroke ??= new LiveStroke(this.#context, this.#place);
        }
        this.#show();
    }

    /** @param {boolean} isCancelled */
    #lift(isCancelled) {
        this.#stroke?.end(isCancelled);
        this.#stroke = undefined;
    }

    #showRing() {
        const { view, tool, brush, aim } = this.#context;
        aim(this.#place);
        view.showRing(this.#place, ringRadiusOf(tool(), brush()), { isPen: true });
    }

    #show() {
        const cell = this.#place;
        this.#cell = cell;
        this.#isShown = true;
        this.#context.view.camera.reveal(cell);
        this.#showRing();
        this.#readout.show(() => cell);
        // A key that is held would otherwise have every step read out.
        clearTimeout(this.#announceTimer);
        this.#announceTimer = setTimeout(() => {
            const reading = this.#readout.text?.replace(/./, (first) => first.toLowerCase()) ?? "";
            const place = cell.join(", ");
            this.#liveRegion.textContent = this.#stroke
                ? t`Pen down at ${place}: ${reading}`
                : t`Pen up at ${place}: ${reading}`;
        }, SPEAK_AFTER_MS);
    }
}
