// Turns mouse, pen and fingers into strokes, or into drags of the camera.

import { CameraDrag } from "../../shared/world/zoom.js";
import { ERASER } from "./brush_tools.js";
import { LiveStroke } from "./live_stroke.js";
import { Stroke } from "./stroke.js";
import { ringRadiusOf } from "./tool.js";

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { StrokeContext } from "./stroke.js" */
/** @import { Cell, View } from "../view/view.js" */

const CURSOR_EVERY_MS = 120; // the room drops what comes sooner than 100
const MAIN_BUTTON = 0;
const MIDDLE_BUTTON = 1;
const ERASING_BUTTONS = [2, 5]; // a mouse's right button, and a pen's eraser
// The fingers of a pinch land one after the other. Until the second may have, the first only previews.
const SECOND_FINGER_MS = 300;
// A later one has the first's stroke taken back, if that is this young or has stayed this near.
const SLOW_SECOND_FINGER_MS = 1000;
const RESTING_PIXELS = 40;

/**
 * @typedef {object} Press
 * @property {LiveStroke} stroke
 * @property {PointerEvent} first
 * @property {PointerEvent} latest
 * @property {boolean} hasTravelled
 */

export class Pointers {
    #context;
    #takeBack;
    #cameraDrag;
    /** @type {Press | undefined} */
    #pressed;
    /** @type {{ stroke: Stroke, brush: string } | undefined} The one that pours as it hovers. */
    #hovering;
    #poursOnHover = false;
    /** Where the room allows no undo, a finger has to wait for a slow second one. */
    mayTakeBack = true;

    /**
     * @param {StrokeContext} context
     * @param {(stroke: number) => void} takeBack
     */
    constructor(context, takeBack) {
        const { view } = context;
        const { stage } = view;
        this.#context = context;
        this.#takeBack = takeBack;
        this.#cameraDrag = new CameraDrag(view.camera);
        stage.addEventListener("pointerdown", (event) => this.#press(event));
        stage.addEventListener("pointermove", (event) => this.#move(event));
        stage.addEventListener("pointerup", (event) => this.#lift(event, false));
        stage.addEventListener("pointercancel", (event) => this.#lift(event, true));
        stage.addEventListener("pointerleave", () => {
            view.hideRing();
            context.aim(undefined);
            this.#stopHovering();
        });
        stage.addEventListener("contextmenu", (event) => event.preventDefault());
        // Or Chromium takes a flick for a fling, despite touch-action, and the next tap for its end.
        stage.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    }

    /** @param {boolean} isOn */
    pourOnHover(isOn) {
        this.#poursOnHover = isOn;
        this.#stopHovering();
    }

    followToolbar() {
        this.#pressed?.stroke.followToolbar();
        this.#stopHovering();
    }

    cancel() {
        this.#abandon(false);
        this.#stopHovering();
        this.#cameraDrag.clear();
    }

    /** @param {PointerEvent} event */
    #press(event) {
        const { view } = this.#context;
        const isFinger = event.pointerType === "touch";
        const erases = ERASING_BUTTONS.includes(event.button);
        const earlier = this.#pressed;
        this.#stopHovering();
        if (event.button === MIDDLE_BUTTON || (isFinger && this.#cameraDrag.isHeld)) {
            event.preventDefault(); // or the middle button would scroll, or paste
            this.#cameraDrag.add(event);
        } else if (isFinger && earlier) {
            // Beside a pen, it is a resting hand.
            if (earlier.latest.pointerType === "touch") {
                const isYoung = event.timeStamp - earlier.first.timeStamp < SLOW_SECOND_FINGER_MS;
                this.#abandon(isYoung || !earlier.hasTravelled);
                this.#cameraDrag.add(earlier.latest);
                this.#cameraDrag.add(event);
            }
        } else if (event.button === MAIN_BUTTON || erases) {
            // A pen that lands shows that what touches the screen is the hand that holds it.
            const isPen = event.pointerType === "pen";
            this.#abandon(isPen && earlier?.first.pointerType === "touch");
            if (isPen) {
                this.#cameraDrag.clear();
            }
            const waitMs = this.mayTakeBack ? SECOND_FINGER_MS : SLOW_SECOND_FINGER_MS;
            const stroke = new LiveStroke(this.#context, view.cellAt(event), {
                tool: erases ? ERASER : undefined,
                holdBackMs: isFinger ? waitMs : 0,
                isFinger,
            });
            this.#pressed = { stroke, first: event, latest: event, hasTravelled: false };
        }
        view.stage.setPointerCapture(event.pointerId);
        this.#aim(event);
    }

    /** @param {PointerEvent} event */
    #aim(event) {
        const { view, aim } = this.#context;
        const pointer = this.#pressed?.latest ?? (event.buttons === 0 ? event : undefined);
        aim(pointer && view.cellAt(pointer));
    }

    /** @param {PointerEvent} event */
    #move(event) {
        const { view, tool, brush } = this.#context;
        this.#cameraDrag.move(event);
        if (this.#pressed?.latest.pointerId === event.pointerId) {
            const { x, y } = this.#pressed.first;
            this.#pressed.hasTravelled ||= Math.hypot(event.x - x, event.y - y) > RESTING_PIXELS;
            this.#pressed.latest = event;
            this.#follow(this.#pressed.stroke, event);
        } else if (this.#poursOnHover && event.buttons === 0 && !this.#pressed) {
            this.#hover(event);
        }
        this.#aim(event);
        if (event.pointerType !== "touch" && tool().usesSize) {
            view.showRing(view.cellAt(event), ringRadiusOf(tool(), brush()));
        } else {
            view.hideRing();
        }
    }

    /**
     * @param {LiveStroke} stroke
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
            this.#stopHovering();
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
            const { stroke, hasTravelled } = this.#pressed;
            if (isCancelled) {
                // This is how a system says that it has found a touch to be a palm.
                this.#abandon(event.pointerType === "touch" && !hasTravelled);
            } else {
                this.#follow(stroke, event);
                stroke.end(false);
                this.#pressed = undefined;
            }
        }
    }

    /** @param {boolean} isUnmeant Whether what it has drawn so far must go too. */
    #abandon(isUnmeant) {
        const sent = this.#pressed?.stroke.end(true);
        this.#pressed = undefined;
        if (isUnmeant && sent !== undefined) {
            this.#takeBack(sent);
        }
    }

    #stopHovering() {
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
