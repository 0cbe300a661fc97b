// A part that is in hand: its preview over the world, and where it would land.

import { pictureOf } from "../parts/part_picture.js";
import { isWithin } from "../parts/paste_commands.js";

/** @import { Material, Region } from "../../shared/messages.js" */
/** @import { Part } from "../parts/part.js" */
/** @import { Gesture } from "../tools/tool.js" */
/** @import { Preview } from "../view/previews.js" */
/** @import { Cell, View } from "../view/view.js" */

const OPACITY = 0.85;
const MARGIN = 2; // or the dashed line would hide small letters

/**
 * Draws a dashed line round some cells.
 * @param {SVGPathElement} path
 * @param {Region} [box] None takes the line away.
 */
export function mark(path, box) {
    path.classList.add("marquee");
    path.setAttribute(
        "d",
        box ? `M${box.x - 0.5} ${box.y - 0.5}h${box.w}v${box.h}h${-box.w}z` : "",
    );
}

export class Placement {
    #view;
    #materials;
    #part;
    #picture;
    #centre;
    #outline;
    /** @type {Preview | undefined} */
    #preview;

    /**
     * @param {View} view
     * @param {() => Material[]} materials
     * @param {Part} part
     * @param {Cell} centre
     */
    constructor(view, materials, part, centre) {
        this.#view = view;
        this.#materials = materials;
        this.#part = part;
        this.#picture = pictureOf(part, materials());
        this.#centre = centre;
        this.#outline = view.addSketch();
        this.moveTo(centre);
    }

    get part() {
        return this.#part;
    }

    set part(part) {
        this.#part = part;
        this.#picture = pictureOf(part, this.#materials());
        this.moveTo(this.#centre);
    }

    get centre() {
        return this.#centre;
    }

    /** @returns {Region} */
    get box() {
        const { width: w, height: h } = this.#part;
        return { x: this.#centre[0] - (w >> 1), y: this.#centre[1] - (h >> 1), w, h };
    }

    /** @param {Cell} centre */
    moveTo(centre) {
        if (!this.#outline.isConnected) {
            return; // a drag has outlasted it
        }
        this.#centre = this.#view.clamp(centre);
        this.#view.previews.remove(this.#preview);
        this.#preview = this.addPreview(OPACITY);
        const { x, y, w, h } = this.box;
        mark(this.#outline, { x: x - MARGIN, y: y - MARGIN, w: w + 2 * MARGIN, h: h + 2 * MARGIN });
    }

    /** @param {number} opacity */
    addPreview(opacity) {
        const { x, y } = this.box;
        return this.#view.previews.add({ image: this.#picture, corner: [x, y], opacity });
    }

    /**
     * A press on the part takes it by that place. One beside it brings it there.
     * @param {Cell} start
     * @returns {Gesture}
     */
    drag(start, isTaken = isWithin(this.box, ...start)) {
        const before = this.#centre;
        const [dx, dy] = isTaken ? [before[0] - start[0], before[1] - start[1]] : [0, 0];
        const move = (/** @type {Cell} */ [x, y]) => this.moveTo([x + dx, y + dy]);
        move(start);
        return { move, end: (isCancelled) => isCancelled && this.moveTo(before) };
    }

    remove() {
        this.#view.previews.remove(this.#preview);
        this.#outline.remove();
    }
}
