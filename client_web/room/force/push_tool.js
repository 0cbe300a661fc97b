// Push: flings what the pointer is dragged through, as fast as it is dragged.

import { MAX_THROW_SPEED } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";
import { BrushGesture } from "../tools/brush_tools.js";

/** @import { Tool } from "../tools/tool.js" */
/** @import { Cell } from "../view/view.js" */

/** The speed is a mean over this long, which evens out a pointer's jumps from cell to cell. */
const MEAN_MS = 100;
const LEAST_MEAN_MS = 30;
/** A little faster than the pointer, so that matter flies ahead of it. */
const GAIN = 1.25;
/** In cells a second. A slow drag, or one press of an arrow key, still moves something. */
const LEAST_SPEED = 80;

/**
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} ms
 * @returns {number[] | undefined} None if the two are one cell.
 */
function velocityOf(from, to, ms) {
    const way = [to[0] - from[0], to[1] - from[1]];
    const length = Math.hypot(...way);
    const speed = Math.min(Math.max((GAIN * length * 1000) / ms, LEAST_SPEED), MAX_THROW_SPEED);
    return length > 0 ? way.map((part) => Math.round((part * speed) / length)) : undefined;
}

/** @type {Tool["begin"]} */
function push(start, { brush: { radius }, send }) {
    /** Where the pointer was when each command was due. */
    const trail = [{ cell: start, ms: performance.now() }];
    let hasMoved = false;
    const gesture = new BrushGesture(start, (points) => {
        const now = { cell: points[points.length - 1], ms: performance.now() };
        while (trail.length > 1 && now.ms - trail[0].ms > MEAN_MS) {
            trail.shift();
        }
        const ms = Math.max(now.ms - trail[0].ms, LEAST_MEAN_MS);
        const velocity = velocityOf(trail[0].cell, now.cell, ms);
        trail.push(now);
        if (velocity && points.length > 1) {
            hasMoved = true;
            send({ type: "push", radius, velocity, points });
        }
    });
    return {
        move: (cell) => gesture.move(cell),
        end(isCancelled) {
            gesture.end();
            if (!hasMoved && !isCancelled) {
                showToast(t`Push works as you move: drag it through something loose.`);
            }
        },
    };
}

/** @type {Tool} */
export const PUSH = {
    name: "Push",
    help: t`Drag through powder, liquid or a rope to fling it. Faster throws further.`,
    icon: "M3 12h12M11 7l5 5-5 5M20 6h.1M21 12h.1M20 18h.1",
    usesSize: true,
    rule: "force",
    needsStandard: true,
    begin: push,
};
