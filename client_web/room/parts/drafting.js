// Makes a part out of shapes, each painted over those before it.

/** @import { Kind, Part } from "./part.js" */
/** @typedef {string | Kind} Paint A material's name, or more. */

// Without it a disc has a lone cell at each of its four ends.
const ROUNDING = 0.3;

export class Drafting {
    #width;
    #height;
    #cells;
    /** @type {string[]} Each as JSON. */
    #kinds = [];

    /**
     * @param {number} width
     * @param {number} height
     */
    constructor(width, height) {
        this.#width = width;
        this.#height = height;
        this.#cells = new Uint16Array(width * height);
    }

    /**
     * @param {Paint} paint
     * @param {(x: number, y: number) => boolean} covers
     */
    where(paint, covers) {
        const kind = JSON.stringify(typeof paint === "string" ? { material: paint } : paint);
        const number =
            paint === "empty" ? 0 : this.#kinds.indexOf(kind) + 1 || this.#kinds.push(kind);
        this.#cells = this.#cells.map((before, cell) =>
            covers(cell % this.#width, Math.floor(cell / this.#width)) ? number : before,
        );
        return this;
    }

    /** @type {(paint: Paint, left: number, top: number, w: number, h: number) => Drafting} */
    box(paint, left, top, w, h) {
        return this.where(paint, (x, y) => x >= left && y >= top && x < left + w && y < top + h);
    }

    /** @type {(paint: Paint, from: number[], to: number[], radius: number) => Drafting} */
    line(paint, [fromX, fromY], [toX, toY], radius) {
        const [dx, dy] = [toX - fromX, toY - fromY];
        return this.where(paint, (x, y) => {
            const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx ** 2 + dy ** 2 || 1);
            const share = Math.max(0, Math.min(along, 1));
            return Math.hypot(fromX + share * dx - x, fromY + share * dy - y) <= radius + ROUNDING;
        });
    }

    /** @type {(paint: Paint, x: number, y: number, radius: number) => Drafting} */
    disc(paint, x, y, radius) {
        return this.line(paint, [x, y], [x, y], radius);
    }

    /**
     * @param {string} name
     * @returns {Part}
     */
    toPart(name) {
        const kinds = this.#kinds.map((kind) => JSON.parse(kind));
        return { name, width: this.#width, height: this.#height, kinds, cells: this.#cells };
    }
}
