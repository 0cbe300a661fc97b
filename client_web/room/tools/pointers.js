// Turns mouse, pen and fingers into strokes, or into drags of the camera.

import { CameraDrag } from "../../shared/zoom.js";
import { ERASER } from "./brush_tools.js";
import { Stroke } from "./stroke.js";

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { StrokeContext } from "./stroke.js" */
/** @import { Cell, View } from "../view/view.js" */

const CURSOR_EVERY_MS = 120; // the room drops what comes sooner than 100
const MAIN_BUTTON = 0;
const MIDDLE_BUTTON = 1;
const ERASING_BUTTONS = [2, 5]; // a mouse's right button, and a pen's eraser
// The fingers of a pinch land one after the other. Until the second may have, the first only previews.
const SECOND_FINGER_MS = 300;

export class Pointers {
    #context;
    #cameraDrag;
    /** @type {{ stroke: Stroke, latest: PointerEvent } | undefined} The pointer that is pressed. */
    #pressed;
    /** @type {{ stroke: Stroke, brush: string } | undefined} The one that pours as it hovers. */
    #hovering;
    #poursOnHover = false;

    /** @param {StrokeContext} context */
    constructor(context) {
        const { view } = context;
        const { stage } = view;
        this.#context = context;
        this.#cameraDrag = new CameraDrag(view.camera);
        stage.addEventListener("pointerdown", (event) => this.#press(event));
        stage.addEventListener("pointermove", (event) => this.#move(event));
        stage.addEventListener("pointerup", (event) => this.#lift(event, false));
        stage.addEventListener("pointercancel", (event) => this.#lift(event, true));
        stage.addEventListener("pointerleave", () => {
            view.hideRing();
            this.stopHovering();
        });
        stage.addEventListener("contextmenu", (event) => event.preventDefault());
        // Or Chromium takes a flick for a fling, despite touch-action, and the next tap for its end.
        stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    }

    /** @param {boolean} isOn */
    pourOnHover(isOn) {
        this.#poursOnHover = isOn;
        this.stopHovering();
    }

    cancel() {
        this.#end(true);
        this.stopHovering();
        this.#cameraDrag.clear();
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const { view } = this.#context;
        const isFinger = event.pointerType === "touch";
        const erases = ERASING_BUTTONS.includes(event.button);
        const first = this.#pressed;
        this.stopHovering();
        if (event.button === MIDDLE_BUTTON || (isFinger && this.#cameraDrag.isHeld)) {
            event.preventDefault(); // or the middle button would scroll, or paste
            this.#cameraDrag.add(event);
        } else if (isFinger && first) {
            // Beside a pen, it is a resting hand.
            if (first.latest.pointerType === "touch") {
                this.#end(true);
                this.#cameraDrag.add(first.latest);
                this.#cameraDrag.add(event);
            }
        } else if (event.button === MAIN_BUTTON || erases) {
            this.#end(true);
            const stroke = new Stroke(this.#context, view.cellAt(event), {
                tool: erases ? ERASER : this.#context.tool(),
                holdBackMs: isFinger ? SECOND_FINGER_MS : 0,
            });
            this.#pressed = { stroke, latest: event };
        }
        view.stage.setPointerCapture(event.pointerId);
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const { view, tool, brush } = this.#context;
        this.#cameraDrag.move(event);
        if (this.#pressed?.latest.pointerId === event.pointerId) {
            this.#pressed.latest = event;
            this.#follow(this.#pressed.stroke, event);
        } else if (this.#poursOnHover && event.buttons === 0 && !this.#pressed) {
            this.#hover(event);
        }
        if (event.pointerType !== "touch" && tool().usesSize) {
            view.showRing(view.cellAt(event), brush().radius);
        } else {
            view.hideRing();
        }
    }

    /**
     * @param {Stroke} stroke
     * @param {PointerEvent} event
     */
    #follow(stroke, event) {
        // The steps between two events keep a fast curve round. Plain HTTP does not get them.
        for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
            stroke.move(this.#context.view.cellAt(step));
        }
    }

    /** @param {PointerEvent} event */
    #hover(event) {
        const { view, tool } = this.#context;
        const cell = view.cellAt(event);
        const pours = tool().pours && view.contains(cell);
        const brush = JSON.stringify(this.#context.brush());
        if (!pours || this.#hovering?.brush !== brush) {
            this.stopHovering();
        }
        if (pours) {
            this.#hovering ??= { stroke: new Stroke(this.#context, cell), brush };
            this.#hovering.stroke.move(cell);
        }
    }

    /**
     * @param {PointerEvent} event
     * @param {boolean} isCancelled
     */
    #lift(event, isCancelled) {
        this.#cameraDrag.remove(event.pointerId);
        if (this.#pressed?.latest.pointerId === event.pointerId) {
            if (!isCancelled) {
                this.#follow(this.#pressed.stroke, event);
            }
            this.#end(isCancelled);
        }
    }

    /** @param {boolean} isCancelled */
    #end(isCancelled) {
        this.#pressed?.stroke.end(isCancelled);
        this.#pressed = undefined;
    }

    stopHovering() {
        this.#hovering?.stroke.end(false);
        this.#hovering = undefined;
    }
}

/**
 * Tells the room where a mouse or pen hovers, for the replay. While it draws, its commands do.
 * @param {View} view
 * @param {(message: ClientMessage) => void} send
 */
export function reportHovering(view, send) {
    /** @type {Cell | undefined} */
    let unsent;
    view.stage.addEventListener("pointermove", (event) => {
        if (event.buttons !== 0) {
            unsent = undefined;
            return;
        }
        if (!unsent) {
            setTimeout(() => {
                if (unsent) {
                    send({ type: "cursor", x: unsent[0], y: unsent[1] });
                }
                unsent = undefined;
            }, CURSOR_EVERY_MS);
        }
        unsent = view.clamp(view.cellAt(event));
    });
}
