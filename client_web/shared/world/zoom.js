// Moves the camera: by wheel, pinch, middle-drag and the zoom buttons.

import { byId } from "../dom.js";
import { clamp } from "./camera.js";

/** @import { Camera, Point } from "./camera.js" */

const BUTTON_FACTOR = 1.6;
const PIXELS_PER_WHEEL_LINE = 32;
const WHEEL_PIXELS_TO_DOUBLE = 350;
// A touchpad's pinch arrives as a wheel with Ctrl held, in much smaller steps.
const PINCH_PIXELS_TO_DOUBLE = 70;
const MOST_DOUBLINGS_AT_ONCE = 0.5;
const MOST_TAP_PIXELS = 8;

/** The pointers that are pressed on the world: one drags it, and several stretch it too. */
export class CameraDrag {
    #camera;
    /** @type {Map<number, Point>} */
    #points = new Map();

    /** @param {Camera} camera */
    constructor(camera) {
        this.#camera = camera;
    }

    get isHeld() {
        return this.#points.size > 0;
    }

    /** @param {PointerEvent} event */
    add({ pointerId, clientX, clientY }) {
        this.#points.set(pointerId, [clientX, clientY]);
    }

    /** @param {PointerEvent} event */
    move(event) {
        if (!this.#points.has(event.pointerId)) {
            return;
        }
        const before = this.#measure();
        this.add(event);
        const { x, y, spread } = this.#measure();
        if (before.spread > 0 && spread > 0) {
            this.#camera.zoomBy(spread / before.spread, [before.x, before.y]);
        }
        this.#camera.panBy(x - before.x, y - before.y);
    }

    /** @param {number} pointerId */
    remove(pointerId) {
        this.#points.delete(pointerId);
    }

    clear() {
        this.#points.clear();
    }

    #measure() {
        const points = [...this.#points.values()];
        const mean = (/** @type {(point: Point) => number} */ of) =>
            points.reduce((sum, point) => sum + of(point), 0) / points.length;
        const [x, y] = [mean((point) => point[0]), mean((point) => point[1])];
        return { x, y, spread: mean((point) => Math.hypot(point[0] - x, point[1] - y)) };
    }
}

/** @param {Camera} camera */
export function zoomByWheel(camera) {
    camera.stage.addEventListener(
        "wheel",
        (event) => {
            event.preventDefault();
            const unit = event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_PER_WHEEL_LINE;
            const toDouble = event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE;
            const most = MOST_DOUBLINGS_AT_ONCE;
            const doublings = clamp((-event.deltaY * unit) / toDouble, -most, most);
            camera.zoomBy(2 ** doublings, [event.clientX, event.clientY]);
            camera.panBy(-event.deltaX * unit, 0);
        },
        { passive: false },
    );
}

/**
 * For a page where nobody draws: any pointer moves the world.
 * @param {Camera} camera
 * @param {() => void} onTap Called for a press that was no drag or pinch.
 */
export function moveByDragging(camera, onTap) {
    const { stage } = camera;
    const cameraDrag = new CameraDrag(camera);
    /** @type {PointerEvent | undefined} */
    let tap;
    stage.addEventListener("pointerdown", (event) => {
        if (event.button === 0) {
            tap = cameraDrag.isHeld ? undefined : event;
            cameraDrag.add(event);
            stage.setPointerCapture(event.pointerId);
        }
    });
    stage.addEventListener("pointermove", (event) => {
        cameraDrag.move(event);
        if (tap && Math.hypot(event.x - tap.x, event.y - tap.y) > MOST_TAP_PIXELS) {
            tap = undefined;
        }
    });
    stage.addEventListener("pointerup", () => tap && onTap());
    stage.addEventListener("lostpointercapture", ({ pointerId }) => {
        cameraDrag.remove(pointerId);
        tap = undefined;
    });
}

/**
 * @param {Camera} camera
 * @param {() => Point | undefined} [anchor] What is to stay in its place, if not the middle.
 */
export function offerZoomButtons(camera, anchor) {
    const closer = byId("zoom-in", HTMLButtonElement);
    const further = byId("zoom-out", HTMLButtonElement);
    const whole = byId("zoom-fit", HTMLButtonElement);
    closer.addEventListener("click", () => camera.zoomBy(BUTTON_FACTOR, anchor?.()));
    further.addEventListener("click", () => camera.zoomBy(1 / BUTTON_FACTOR, anchor?.()));
    whole.addEventListener("click", () => camera.showWhole());
    for (const button of [closer, further, whole]) {
        // The focus stays where it is: the keyboard's pen would lift without it.
        button.addEventListener("mousedown", (event) => event.preventDefault());
    }
    camera.onMove = () => {
        // Not `disabled`, which would take the keyboard's focus away from a button just pressed.
        further.setAttribute("aria-disabled", String(!camera.isZoomed));
        whole.setAttribute("aria-disabled", String(!camera.isZoomed));
    };
}
