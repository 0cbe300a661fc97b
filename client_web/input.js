// Turns mouse, pen and fingers into gestures of the chosen tool. Each pointer makes one of its own.

import { ERASER } from "./tools_brush.js";

/** @import { ClientMessage } from "./messages.js" */
/** @import { Brush, Gesture, Tool } from "./tool.js" */
/** @import { Cell, View } from "./view.js" */

const CURSOR_EVERY_MS = 120; // the room drops what comes sooner than 100
const MAIN_BUTTON = 0;
const ERASING_BUTTONS = [2, 5]; // a mouse's right button, and a pen's eraser

/**
 * @param {View} view
 * @param {{ tool: Tool, brush: Brush }} choice
 * @param {() => (command: ClientMessage) => void} beginStroke
 * @returns {() => void} Cancels the gestures under way.
 */
export function listenForGestures(view, choice, beginStroke) {
    const { stage } = view;
    /** @type {Map<number, { gesture: Gesture, sketch: Element }>} By pointer. */
    const pointers = new Map();

    /**
     * @param {number} pointerId
     * @param {boolean} isCancelled
     */
    function end(pointerId, isCancelled) {
        pointers.get(pointerId)?.gesture.end(isCancelled);
        pointers.get(pointerId)?.sketch.remove();
        pointers.delete(pointerId);
    }

    function cancelAll() {
        for (const pointerId of pointers.keys()) {
            end(pointerId, true);
        }
    }

    stage.addEventListener("pointerdown", (event) => {
        const erases = ERASING_BUTTONS.includes(event.button);
        if (event.button !== MAIN_BUTTON && !erases) {
            return;
        }
        end(event.pointerId, true);
        const sketch = view.addSketch();
        const gesture = (erases ? ERASER : choice.tool).begin(view.cellAt(event), {
            view,
            brush: choice.brush,
            send: beginStroke(),
            sketch: (path) => sketch.setAttribute("d", path),
        });
        pointers.set(event.pointerId, { gesture, sketch });
        stage.setPointerCapture(event.pointerId);
    });

    stage.addEventListener("pointermove", (event) => {
        // The steps between two events keep a fast curve round. Plain HTTP does not get them.
        for (const step of [...(event.getCoalescedEvents?.() ?? []), event]) {
            pointers.get(event.pointerId)?.gesture.move(view.cellAt(step));
        }
        if (event.pointerType !== "touch" && choice.tool.usesSize) {
            view.showRing(event, choice.brush.radius);
        }
    });

    stage.addEventListener("pointerup", (event) => {
        pointers.get(event.pointerId)?.gesture.move(view.cellAt(event));
        end(event.pointerId, false);
    });
    stage.addEventListener("pointercancel", (event) => end(event.pointerId, true));
    stage.addEventListener("pointerleave", () => view.hideRing());
    stage.addEventListener("contextmenu", (event) => event.preventDefault());
    // A window that has lost the focus may never hear of the release.
    window.addEventListener("blur", cancelAll);
    window.addEventListener("keydown", ({ key }) => key === "Escape" && cancelAll());
    return cancelAll;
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
