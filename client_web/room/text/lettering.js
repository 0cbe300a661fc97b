// Turns text into cells, with the browser's own fonts and so in any script.
//
// A cell is there or not, so a stroke that falls between two would come out twice as thick, or
// vanish. Each letter is therefore tried at several offsets within a cell, and the crispest is taken.

import { MAX_PART_CELLS, MAX_PART_SIDE } from "../../shared/constants.js";
import { trimmed } from "../parts/part.js";
import { partTooLarge } from "../parts/part_file.js";

/** @import { Part } from "../parts/part.js" */
/** @typedef {{ width: number, height: number, ink: Float32Array }} Coverage From 0 to 1 a cell. */

const FONTS = "Verdana, 'DejaVu Sans', system-ui, sans-serif";
const LINE_HEIGHT = 1.35;
// In sizes: marks stack high above some scripts, and hang far below others.
const [ABOVE, BELOW, BESIDE] = [1.5, 0.8, 0.4];
const OFFSETS = [0, 0.25, 0.5, 0.75];
const LARGEST_FITTED_SIZE = 32;
// A line thinner than a cell covers none by half, but is still darker than its two sides.
const [FULL_INK, LEAST_RIDGE_INK] = [0.55, 0.3];
/** Text in these has no letters that join, stack or change places, so each can be set by itself. */
const SEPARATE_LETTERS =
    /^[\x20-\x7e\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{scx=Han}\p{scx=Hira}\p{scx=Kana}가-힣！-～]*$/u;

const pen = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d", { willReadFrequently: true })
);

/** @type {(text: string, font: string) => number} */
function widthOf(text, font) {
    pen.font = font;
    return pen.measureText(text).width;
}

/** @type {(text: string, font: string, size: number, offset: number) => Coverage} */
function cover(text, font, size, offset) {
    const margin = Math.ceil(BESIDE * size);
    const width = Math.ceil(widthOf(text, font)) + 2 * margin;
    const height = Math.ceil((ABOVE + BELOW) * size);
    Object.assign(pen.canvas, { width, height });
    pen.font = font;
    pen.textAlign = "left";
    pen.direction = /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(text) ? "rtl" : "ltr";
    pen.fillText(text, margin + offset, Math.ceil(ABOVE * size));
    const { data } = pen.getImageData(0, 0, width, height);
    // Black ink, but for an emoji: its dark features are kept as holes in its shape.
    const isColoured = data.some((value, i) => i % 4 < 3 && value > 128);
    const ink = new Float32Array(width * height).map((_, i) =>
        isColoured && Math.max(...data.subarray(4 * i, 4 * i + 3)) < 130
            ? 0
            : data[4 * i + 3] / 255,
    );
    return { width, height, ink };
}

/** @param {Coverage} coverage */
const blurOf = ({ ink }) => ink.reduce((sum, share) => sum + share * (1 - share), 0);

/** @type {(coverage: Coverage, cell: number) => boolean} */
function isInked({ width, ink }, cell) {
    const isRidge = (/** @type {number} */ step) =>
        ink[cell] > ink[cell - step] && ink[cell] >= ink[cell + step];
    return (
        ink[cell] >= FULL_INK || (ink[cell] >= LEAST_RIDGE_INK && (isRidge(1) || isRidge(width)))
    );
}

/**
 * @param {string} text A letter, or a whole line.
 * @param {string} font
 * @param {number} size
 * @returns {[x: number, y: number][]} Its cells, from where the pen stands.
 */
function cellsOf(text, font, size) {
    const [best] = (size > LARGEST_FITTED_SIZE ? [0] : OFFSETS)
        .map((offset) => cover(text, font, size, offset))
        .sort((a, b) => blurOf(a) - blurOf(b));
    return [...best.ink.keys()]
        .filter((cell) => isInked(best, cell))
        .map((cell) => [
            (cell % best.width) - Math.ceil(BESIDE * size),
            Math.floor(cell / best.width),
        ]);
}

/** @type {(line: string, font: string, size: number) => [x: number, y: number][]} */
function setLine(line, font, size) {
    const isSeparate = size <= LARGEST_FITTED_SIZE && SEPARATE_LETTERS.test(line);
    let [position, lastInked] = [0, -Infinity];
    return (isSeparate ? [...line] : [line]).flatMap((letter) => {
        const cells = cellsOf(letter, font, size);
        const first = cells.reduce((least, [x]) => Math.min(least, x), Infinity);
        const last = cells.reduce((most, [x]) => Math.max(most, x), -Infinity);
        const left = Math.max(position, lastInked + 2 - first); // no two letters touch
        position = left + Math.round(widthOf(letter, font));
        lastInked = Math.max(lastInked, left + last);
        return cells.map(([x, y]) => /** @type {[number, number]} */ ([left + x, y]));
    });
}

/**
 * @param {string} text Its lines are centred.
 * @param {{ size: number, isBold: boolean, material: string }} style
 * @returns {Part | undefined} None if it shows as nothing.
 */
export function letter(text, { size, isBold, material }) {
    const font = `${isBold ? "bold " : ""}${size}px ${FONTS}`;
    const texts = text.normalize().trim().split("\n");
    const pitch = Math.round(LINE_HEIGHT * size);
    const longest = Math.max(...texts.map((line) => widthOf(line, font)));
    if (Math.max(longest, (texts.length - 1) * pitch) > MAX_PART_SIDE) {
        throw partTooLarge();
    }
    const lines = texts.map((line) => setLine(line.trim(), font, size));
    const ends = lines.map((line) => line.reduce((most, [x]) => Math.max(most, x), 0));
    const width = Math.max(...ends) + 2 * size;
    const height = (lines.length - 1) * pitch + Math.ceil((ABOVE + BELOW) * size);
    const cells = new Uint16Array(width * height);
    lines.forEach((line, i) => {
        for (const [x, y] of line) {
            cells[(i * pitch + y) * width + ((width - ends[i]) >> 1) + x] = 1;
        }
    });
    const part = trimmed({ name: "", width, height, kinds: [{ material }], cells })?.part;
    if (
        part &&
        (Math.max(part.width, part.height) > MAX_PART_SIDE || part.cells.length > MAX_PART_CELLS)
    ) {
        throw partTooLarge();
    }
    return part;
}
