// An image made of materials: each pixel takes the nearest colour, and tiles of it become commands.

import { MAX_STAMP_MATERIALS, MAX_STAMP_SIDE } from "../../shared/constants.js";

/** @import { ClientMessage, Material } from "../../shared/messages.js" */
/** @import { Cell } from "../view/view.js" */

const LEFT_OUT = ".";
const LEAST_ALPHA = 128;
// A cell takes the colour of its middle. Averaged whole, two colours would meet in a fringe of a third.
const OVERSAMPLING = 3;

/** @typedef {[red: number, green: number, blue: number]} Color */

/**
 * @param {Material} material
 * @returns {Color}
 */
function colorOf({ colors }) {
    const rgb = Number.parseInt(colors[0]?.slice(1) ?? "0", 16);
    return [rgb >> 16, (rgb >> 8) & 255, rgb & 255];
}

/**
 * Weighs hue above brightness, so that a dark blue becomes the one blue there is, and not grey.
 * @param {Color} a
 * @param {Color} b
 */
function difference(a, b) {
    const [red, green, blue] = [a[0] - b[0], a[1] - b[1], a[2] - b[2]];
    const brightness = 0.3 * red + 0.59 * green + 0.11 * blue;
    return brightness ** 2 + (red - brightness) ** 2 + 0.6 * (blue - brightness) ** 2;
}

/**
 * @param {Color[]} palette
 * @param {Color} color
 */
function nearest(palette, color) {
    let best = { index: 0, entry: color, gap: Number.POSITIVE_INFINITY };
    for (const [index, entry] of palette.entries()) {
        const gap = difference(entry, color);
        best = gap < best.gap ? { index, entry, gap } : best;
    }
    return best;
}

/**
 * Smoothly, to a few pixels for each cell.
 * @param {ImageBitmap} image
 * @param {number} width In cells.
 * @param {number} height
 */
function shrink(image, width, height) {
    const canvas = document.createElement("canvas");
    Object.assign(canvas, { width: OVERSAMPLING * width, height: OVERSAMPLING * height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.imageSmoothingQuality = "high";
    context.drawImage(image, 0, 0, canvas.width, canvas.height);
    return canvas;
}

export class StampImage {
    /** How it will look: a pixel for each cell. */
    canvas = document.createElement("canvas");
    #names;
    /** @type {string[]} A digit for each cell, as in a `stamp`. */
    #rows = [];

    /**
     * @param {ImageBitmap} image
     * @param {number} side The cells along its longer side.
     * @param {Material[]} materials
     */
    constructor(image, side, materials) {
        const used = materials.slice(0, MAX_STAMP_MATERIALS);
        const scale = side / Math.max(image.width, image.height);
        const width = Math.max(Math.round(image.width * scale), 1);
        const height = Math.max(Math.round(image.height * scale), 1);
        Object.assign(this.canvas, { width, height });
        const context = /** @type {CanvasRenderingContext2D} */ (this.canvas.getContext("2d"));
        context.imageSmoothingEnabled = false;
        const isSmall = scale * OVERSAMPLING >= 1;
        context.drawImage(isSmall ? image : shrink(image, width, height), 0, 0, width, height);
        const pixels = context.getImageData(0, 0, width, height);
        this.#names = used.map(({ name }) => name);
        this.#quantise(pixels, used.map(colorOf));
        context.putImageData(pixels, 0, 0);
    }

    /**
     * @param {ImageData} pixels
     * @param {Color[]} palette
     */
    #quantise({ data, width, height }, palette) {
        for (let y = 0; y < height; y++) {
            let row = "";
            for (let x = 0; x < width; x++) {
                const pixel = data.subarray(4 * (y * width + x), 4 * (y * width + x + 1));
                const [red = 0, green = 0, blue = 0, alpha = 0] = pixel;
                const { index, entry } = nearest(palette, [red, green, blue]);
                pixel.set([...entry, alpha < LEAST_ALPHA ? 0 : 255]);
                row += alpha < LEAST_ALPHA ? LEFT_OUT : index.toString(MAX_STAMP_MATERIALS);
            }
            this.#rows.push(row);
        }
    }

    /**
     * From the bottom up, so that sand never falls into the place of a tile that is yet to come.
     * @param {Cell} corner
     * @returns {ClientMessage[]}
     */
    commandsAt([left, top]) {
        const commands = [];
        for (let y = 0; y < this.canvas.height; y += MAX_STAMP_SIDE) {
            const band = this.#rows.slice(y, y + MAX_STAMP_SIDE);
            for (let x = 0; x < this.canvas.width; x += MAX_STAMP_SIDE) {
                const rows = band.map((row) =>
                    row.slice(x, x + MAX_STAMP_SIDE).replace(/\.+$/, ""),
                );
                if (rows.some(Boolean)) {
                    const tile = { x: left + x, y: top + y, materials: this.#names, rows };
                    commands.unshift({ type: "stamp", ...tile, replace: true });
                }
            }
        }
        return commands;
    }
}
