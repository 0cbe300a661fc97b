// An image made of materials: each cell takes the nearest colour, and tiles of it become commands.

import { MAX_STAMP_MATERIALS, MAX_STAMP_SIDE } from "../../shared/constants.js";
import { shrinkToCells } from "./image_cells.js";

/** @import { ClientMessage, Material } from "../../shared/messages.js" */
/** @import { CellImage, Color } from "./image_cells.js" */
/** @import { Cell } from "../view/view.js" */

const LEFT_OUT = ".";
// A logo or a drawing is nearly all of a few colours.
const FLAT_COLORS = 8;
const FLAT_SHARE = 0.9;
const DARK_BRIGHTNESS = 50; // no brighter than this, a cell is lost on the world's ground
// A colour that no mix can reach must not spill on for ever.
const MOST_CARRIED = 96;
/** @type {[dx: number, dy: number, share: number][]} Floyd and Steinberg's. */
const DITHER_SHARES = [
    [1, 0, 7 / 16],
    [-1, 1, 3 / 16],
    [0, 1, 5 / 16],
    [1, 1, 1 / 16],
];

/** @param {Color} color */
const brightnessOf = ([red, green, blue]) => 0.3 * red + 0.59 * green + 0.11 * blue;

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
    const brightness = brightnessOf([red, green, blue]);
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

/** @param {CellImage} image */
function hasShading({ colors }) {
    const counts = new Map();
    const seen = colors.filter((color) => color !== undefined);
    for (const [red, green, blue] of seen) {
        const key = ((red >> 4) << 8) | ((green >> 4) << 4) | (blue >> 4);
        counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    const commonest = [...counts.values()].sort((a, b) => b - a).slice(0, FLAT_COLORS);
    return commonest.reduce((sum, count) => sum + count, 0) < FLAT_SHARE * seen.length;
}

/**
 * Puts a white line round the dark shapes of a cut-out. It grows by a cell on every side for that.
 * @param {CellImage} image
 * @returns {CellImage}
 */
function outlineDark(image) {
    const { width, height, colors } = image;
    if (!colors.includes(undefined)) {
        return image;
    }
    /** @type {(x: number, y: number) => Color | undefined} */
    const at = (x, y) => (x >= 0 && x < width ? colors[y * width + x] : undefined);
    const outlined = Array.from({ length: (width + 2) * (height + 2) }, (_, cell) => {
        const [x, y] = [(cell % (width + 2)) - 1, Math.floor(cell / (width + 2)) - 1];
        const isByDark = [at(x - 1, y), at(x + 1, y), at(x, y - 1), at(x, y + 1)].some(
            (color) => color && brightnessOf(color) <= DARK_BRIGHTNESS,
        );
        return at(x, y) ?? (isByDark ? /** @type {Color} */ ([255, 255, 255]) : undefined);
    });
    return { width: width + 2, height: height + 2, colors: outlined };
}

/**
 * Hands what a cell's colour was out by on to the cells after it.
 * @param {CellImage} image
 * @param {number} cell
 * @param {Color} chosen
 */
function spreadError({ width, colors }, cell, chosen) {
    const errors = chosen.map((value, channel) => {
        const error = (colors[cell]?.[channel] ?? 0) - value;
        return Math.max(-MOST_CARRIED, Math.min(error, MOST_CARRIED));
    });
    for (const [dx, dy, share] of DITHER_SHARES) {
        const x = (cell % width) + dx;
        const color = x >= 0 && x < width ? colors[cell + dy * width + dx] : undefined;
        color?.forEach((value, channel) => {
            color[channel] = value + share * (errors[channel] ?? 0);
        });
    }
}

export class StampImage {
    /** How it will look: a pixel for each cell. */
    canvas = document.createElement("canvas");
    isDithered;
    #names;
    /** @type {string[]} A digit for each cell, as in a `stamp`. */
    #rows = [];

    /**
     * @param {HTMLImageElement} image
     * @param {number} side The cells along its longer side.
     * @param {Material[]} materials
     * @param {boolean} [isDithered] By default, if it has shading.
     */
    constructor(image, side, materials, isDithered) {
        const used = materials.slice(0, MAX_STAMP_MATERIALS);
        const { smooth, sharp } = shrinkToCells(image, side);
        this.isDithered = isDithered ?? hasShading(sharp);
        this.#names = used.map(({ name }) => name);
        this.#quantise(outlineDark(this.isDithered ? smooth : sharp), used.map(colorOf));
    }

    /**
     * @param {CellImage} image
     * @param {Color[]} palette
     */
    #quantise(image, palette) {
        const { width, height, colors } = image;
        const pixels = new ImageData(width, height);
        const digits = colors.map((color, cell) => {
            if (!color) {
                return LEFT_OUT;
            }
            const { index, entry } = nearest(palette, color);
            if (this.isDithered) {
                spreadError(image, cell, entry);
            }
            pixels.data.set([...entry, 255], 4 * cell);
            return index.toString(MAX_STAMP_MATERIALS);
        });
        for (let y = 0; y < height; y++) {
            this.#rows.push(digits.slice(y * width, (y + 1) * width).join(""));
        }
        Object.assign(this.canvas, { width, height });
        this.canvas.getContext("2d")?.putImageData(pixels, 0, 0);
    }

    /**
     * They land in one tick, or loose sand would tear between the tiles.
     * @param {Cell} corner
     * @returns {ClientMessage[]}
     */
    commandsAt([left, top]) {
        /** @type {ClientMessage[]} */
        const commands = [];
        for (let y = 0; y < this.canvas.height; y += MAX_STAMP_SIDE) {
            const band = this.#rows.slice(y, y + MAX_STAMP_SIDE);
            for (let x = 0; x < this.canvas.width; x += MAX_STAMP_SIDE) {
                const rows = band.map((row) =>
                    row.slice(x, x + MAX_STAMP_SIDE).replace(/\.+$/, ""),
                );
                if (rows.some(Boolean)) {
                    const tile = { x: left + x, y: top + y, materials: this.#names, rows };
                    const more = commands.length > 0;
                    commands.unshift({ type: "stamp", ...tile, replace: true, more });
                }
            }
        }
        return commands;
    }
}
