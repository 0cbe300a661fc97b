// Tools that handle the bodies and loose pieces which are there.

import { t } from "../../shared/language.js";
import { circlePath, distance, SEND_EVERY_MS, sketchThenSend } from "./tool.js";

/** @import { Gesture, Tool } from "./tool.js" */
/** @import { Cell, View } from "../view/view.js" */

const FINGER_PIXELS = 20;
const LEAST_REACH = 8;
const MOST_REACH = 64;
const TRAIL_LENGTH = 24;
// A hand pulls only while ticks pass. Without these, a flick whose commands came all at once, as
// from a busy page or a finger's first moments, would be let go before it had moved anything.
const DRAG_GAP_TICKS = 1;
const RELEASE_GAP_TICKS = 3;

/**
 * How far off a node may be, in cells: about a fingertip, however small the world is shown.
 * @param {View} view
 */
function reachIn(view) {
    const cells = Math.round(FINGER_PIXELS / view.pixelsPerCell);
    return Math.max(LEAST_REACH, Math.min(cells, MOST_REACH));
}

/**
 * Reports where the pointer has gone, at a steady rate and once more at the end.
 * @param {Cell} start
 * @param {(from: Cell, to: Cell) => void} report
 */
function follow(start, report) {
    let [reported, latest] = [start, start];
    const flush = () => {
        if (distance(reported, latest) > 0) {
            report(reported, latest);
            reported = latest;
        }
    };
    const timer = setInterval(flush, SEND_EVERY_MS);
    return {
        move(/** @type {Cell} */ cell) {
            latest = cell;
        },
        end() {
            clearInterval(timer);
            flush();
        },
    };
}

/** @type {Gesture & { retake: () => void } | undefined} A player's one hand follows the latest finger. */
let holder;

/** A room lets go for a player whose connection ends. Call it with the next one's first picture. */
export function retakeHold() {
    holder?.retake();
}

/** @type {Tool["begin"]} */
function grab(start, { view, send, sketch }) {
    holder?.end(true);
    const radius = reachIn(view);
    const pointer = follow(start, (_, [x, y]) => send({ type: "drag", x, y, gap: DRAG_GAP_TICKS }));
    send({ type: "grab", x: start[0], y: start[1], radius });
    sketch(circlePath(start, radius));
    const node = view.nearestNode(start);
    const nodeStart = view.nodeCell(node);
    let latest = start;
    /** @type {NonNullable<typeof holder>} */
    const gesture = {
        retake() {
            const cell = view.nodeCell(node);
            if (cell && nodeStart && distance(nodeStart, start) <= radius) {
                // It is falling or swinging, and will have moved on.
                send({ type: "grab", x: cell[0], y: cell[1], radius: MOST_REACH });
                send({ type: "drag", x: latest[0], y: latest[1] });
            }
        },
        move(cell) {
            if (holder === gesture) {
                latest = cell;
                pointer.move(cell);
                sketch(circlePath(cell, radius));
            }
        },
        end() {
            if (holder === gesture) {
                holder = undefined;
                pointer.end();
                sketch("");
                send({ type: "release", gap: RELEASE_GAP_TICKS });
            }
        },
    };
    holder = gesture;
    return gesture;
}

/** @type {Tool["begin"]} */
function pin(start, context) {
    const radius = reachIn(context.view);
    return sketchThenSend(
        start,
        context,
        (cell) => circlePath(cell, radius),
        ([x, y]) => ({
            type: "pin",
            x,
            y,
            radius,
            pinned: !context.view.isPinnedNear([x, y], radius),
        }),
    );
}

/** @type {Tool["begin"]} */
function cut(start, { send, sketch }) {
    const pointer = follow(start, (from, to) => send({ type: "cut", from, to }));
    let trail = [start];
    return {
        move(cell) {
            pointer.move(cell);
            trail = [...trail.slice(-TRAIL_LENGTH), cell];
            sketch(`M${trail.join("L")}`);
        },
        end: pointer.end,
    };
}

/** @type {Tool[]} */
export const HAND_TOOLS = [
    {
        name: "Grab",
        help: t`Pull a loose piece, rope, cloth or jelly. Let go as you move to throw it.`,
        classicHelp: t`Take hold of a ball, rope, cloth or jelly, and pull.`,
        icon: "M8 13V6a1.5 1.5 0 0 1 3 0v5V4a1.5 1.5 0 0 1 3 0v7V5.5a1.5 1.5 0 0 1 3 0V11V8.5a1.5 1.5 0 0 1 3 0V15c0 8-10 8-13 3l-3-4.5c-1-2 1.5-3 2.5-1.5L8 14",
        rule: "bodies",
        begin: grab,
    },
    {
        name: "Pin",
        help: t`Tap a body to pin it, or a loose piece to give it an axle. Tap again to free it.`,
        classicHelp: t`Tap a body to pin it there. Tap a pin to take it out.`,
        icon: "M8 3h8M9.5 3v6L6 14h12l-3.5-5V3M12 14v7",
        rule: "bodies",
        ignoresSwitches: true,
        begin: pin,
    },
    {
        name: "Cut",
        help: t`Swipe through a loose piece, spring, rope, cloth or jelly.`,
        classicHelp: t`Swipe through a spring, rope, cloth or jelly.`,
        icon: "M3 6a3 3 0 0 0 6 0a3 3 0 0 0-6 0M3 18a3 3 0 0 0 6 0a3 3 0 0 0-6 0M8.5 8L21 18M8.5 16L21 6",
        rule: "bodies",
        begin: cut,
    },
];
