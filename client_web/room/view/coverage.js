// The cells that a command covers, as docs/commands.md has them, in the picture that is on show.

/** @import { Cell, View } from "./view.js" */
/** @import { ClientMessage } from "../../shared/messages.js" */
/** @typedef {[y: number, first: number, last: number]} Run Some columns of a row. */

// Of a larger shape only every few columns are looked at, so that dragging it stays smooth.
const MOST_CELLS_SAMPLED = 250_000;

/** @param {number} number */
const roundAway = (number) => Math.sign(number) * Math.round(Math.abs(number));

/**
 * @param {Cell} from
 * @param {Cell} to
 * @param {number} radius
 * @returns {Run[]}
 */
function segmentRuns([fromX, fromY], [toX, toY], radius) {
    const steps = Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY), 1);
    const top = Math.min(fromY, toY) - radius;
    /** @type {Run[]} */
    const runs = Array.from({ length: Math.abs(toY - fromY) + 2 * radius + 1 }, (_, row) => [
        top + row,
        Infinity,
        -Infinity,
    ]);
    for (let step = 0; step <= steps; step++) {
        const x = fromX + roundAway(((toX - fromX) * step) / steps);
        const y = fromY + roundAway(((toY - fromY) * step) / steps);
        for (let dy = -radius; dy <= radius; dy++) {
            const across = Math.floor(Math.sqrt(radius ** 2 - dy ** 2));
            const run = runs[y + dy - top];
            run[1] = Math.min(run[1], x - across);
            run[2] = Math.max(run[2], x + across);
        }
    }
    return runs;
}

/**
 * @param {ClientMessage} command
 * @returns {Run[]} Of a `brush` or a `rect`. They may overlap, and reach outside the world.
 */
export function shapeRuns(command) {
    const { x, y, w, h, radius } = /** @type {Record<string, number>} */ (
        /** @type {unknown} */ (command)
    );
    if (command.type === "rect") {
        return Array.from({ length: h }, (_, row) => [y + row, x, x + w - 1]);
    }
    const points = command.type === "brush" ? /** @type {Cell[]} */ (command.points) : [];
    return points.flatMap((point, i) => segmentRuns(points[Math.max(i - 1, 0)], point, radius));
}

/**
 * @param {View} view
 * @param {Run[]} runs
 * @param {(material: number) => boolean} isWanted
 * @returns {Run[]} The parts of them that hold such a material.
 */
export function runsHolding(view, runs, isWanted) {
    const { width, height } = view.canvas;
    const inside = runs
        .filter(([y]) => y >= 0 && y < height)
        .map(([y, first, last]) => [y, Math.max(first, 0), Math.min(last, width - 1)]);
    const cells = inside.reduce((sum, [, first, last]) => sum + Math.max(last - first + 1, 0), 1);
    const stride = Math.ceil(cells / MOST_CELLS_SAMPLED);
    /** @type {Run[]} */
    const found = [];
    for (const [y, first, last] of inside) {
        /** @type {Run | undefined} */
        let open;
        for (let x = first; x <= last; x += stride) {
            if (!isWanted(view.materialAt([x, y]) ?? 0)) {
                open = undefined;
                continue;
            }
            if (!open) {
                open = [y, x, x];
                found.push(open);
            }
            open[2] = Math.min(x + stride - 1, last);
        }
    }
    return found;
}

/** The cells of one material that fills would flood, one fill after another. */
export class Flood {
    #view;
    #material;
    #width;
    #height;
    #isFlooded;
    /** @type {Run[]} */
    runs = [];

    /**
     * @param {View} view
     * @param {Cell} start
     */
    constructor(view, start) {
        this.#view = view;
        this.#material = view.materialAt(start) ?? -1;
        this.#width = view.canvas.width;
        this.#height = view.canvas.height;
        this.#isFlooded = new Uint8Array(this.#width * this.#height);
    }

    /** @param {Cell} cell */
    has([x, y]) {
        return x >= 0 && x < this.#width && this.#isFlooded[y * this.#width + x] === 1;
    }

    /**
     * Whether it holds the material, and is not flooded yet.
     * @param {Cell} cell
     */
    isOpen(cell) {
        return !this.has(cell) && this.#view.materialAt(cell) === this.#material;
    }

    /**
     * @param {Cell} start
     * @param {number} reach
     * @returns {Cell[]} The open cells just out of reach, at which it stopped.
     */
    spread(start, reach) {
        /** @param {Cell} cell */
        const isNear = ([x, y]) =>
            Math.max(Math.abs(x - start[0]), Math.abs(y - start[1])) <= reach;
        /** @type {Cell[]} */
        const beyond = [];
        /** @param {Cell} cell */
        const enters = (cell) => {
            const isOpen = this.isOpen(cell);
            if (isOpen && !isNear(cell)) {
                beyond.push(cell);
            }
            return isOpen && isNear(cell);
        };
        const seeds = [start];
        for (let seed = seeds.pop(); seed; seed = seeds.pop()) {
            if (!this.isOpen(seed)) {
                continue;
            }
            const y = seed[1];
            let [first, last] = [seed[0], seed[0]];
            while (enters([first - 1, y])) {
                first--;
            }
            while (enters([last + 1, y])) {
                last++;
            }
            this.#isFlooded.fill(1, y * this.#width + first, y * this.#width + last + 1);
            this.runs.push([y, first, last]);
            for (const row of [y - 1, y + 1]) {
                for (let x = first, wasOpen = false; x <= last; x++) {
                    const isOpen = enters([x, row]);
                    if (isOpen && !wasOpen) {
                        seeds.push([x, row]);
                    }
                    wasOpen = isOpen;
                }
            }
        }
        return beyond;
    }
}
