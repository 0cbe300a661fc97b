// Reads and writes a part as JSON. A file may come from anyone, so all of it is checked.

import {
    MAX_PART_CELLS,
    MAX_PART_KINDS,
    MAX_PART_SIDE,
    MAX_TEMPERATURE,
    MIN_TEMPERATURE,
    PART_VERSION,
} from "../../shared/constants.js";
import { t } from "../../shared/language.js";

/** @import { Kind, Part } from "./part.js" */

export const MOST_FILE_BYTES = 2 << 20;
export const MOST_NAME_LENGTH = 40;
const PLAIN_SIGNS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const BLANKS = [".", " "];

/** Its message is a sentence for the person who gave the part. */
export class PartError extends Error {}

export const fileTooLarge = () =>
    new PartError(t`It is over ${MOST_FILE_BYTES >> 20} MB, which is too large for a part.`);

export const partTooLarge = () =>
    new PartError(
        t`That is too large. A part has at most ${MAX_PART_CELLS.toLocaleString()} cells, and ${MAX_PART_SIDE.toLocaleString()} to a side.`,
    );

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
const withLowerKeys = (value) =>
    Object.fromEntries(
        Object.entries(isObject(value) ? value : {}).map(([key, each]) => [
            key.toLowerCase(),
            each,
        ]),
    );

/**
 * @param {unknown} value
 * @param {number} min
 * @param {number} max
 */
const isAbsentOrWithin = (value, min, max) =>
    value === undefined ||
    (Number.isInteger(value) && Number(value) >= min && Number(value) <= max);

/**
 * @param {string} sign
 * @param {unknown} entry
 * @returns {Kind}
 */
function readKind(sign, entry) {
    if ([...sign.slice(0, 3)].length !== 1 || BLANKS.includes(sign)) {
        throw new PartError(t`Each key of its legend must be one character, and not a dot.`);
    }
    const { material, piece, axle, temperature } = withLowerKeys(
        typeof entry === "string" ? { material: entry } : entry,
    );
    if (typeof material !== "string" || !/^\w{1,31}$/.test(material)) {
        throw new PartError(t`Its legend gives no material's name for “${sign}”.`);
    }
    if (!isAbsentOrWithin(temperature, MIN_TEMPERATURE, MAX_TEMPERATURE)) {
        throw new PartError(
            t`The temperature of “${sign}” must be a whole number from ${MIN_TEMPERATURE} to ${MAX_TEMPERATURE}.`,
        );
    }
    if (!isAbsentOrWithin(piece, 1, Number.MAX_SAFE_INTEGER) || (axle && !piece)) {
        throw new PartError(t`The piece of “${sign}” must be a whole number from 1.`);
    }
    return {
        material: material.toLowerCase(),
        ...(piece ? { piece: Number(piece) } : {}),
        ...(axle ? { axle: true } : {}),
        ...(temperature === undefined ? {} : { temperature: Number(temperature) }),
    };
}

/**
 * @param {string[]} rows
 * @param {string[]} signs
 */
function readCells(rows, signs) {
    // A character takes at most two units, so what is far too long is never split up.
    if (rows.length > MAX_PART_SIDE || rows.some((row) => row.length > 2 * MAX_PART_SIDE)) {
        throw partTooLarge();
    }
    const lines = rows.map((row) => [...row]);
    const [width, height] = [Math.max(0, ...lines.map(({ length }) => length)), lines.length];
    if (width > MAX_PART_SIDE || width * height > MAX_PART_CELLS) {
        throw partTooLarge();
    }
    const numbers = new Map(signs.map((sign, index) => [sign, index + 1]));
    const cells = new Uint16Array(width * height);
    lines.forEach((line, y) => {
        line.forEach((sign, x) => {
            if (!numbers.has(sign) && !BLANKS.includes(sign)) {
                throw new PartError(t`Row ${y + 1} has “${sign}”, which its legend lacks.`);
            }
            cells[y * width + x] = numbers.get(sign) ?? 0;
        });
    });
    return { width, height, cells };
}

/**
 * @param {unknown} json
 * @returns {Part}
 */
export function partFromJson(json) {
    const { sandtable_part: version, name, legend, rows } = withLowerKeys(json);
    if (typeof version === "number" && version > PART_VERSION) {
        throw new PartError(t`It comes from a newer Sandtable than this one.`);
    }
    if (version !== PART_VERSION) {
        throw new PartError(t`It is not a Sandtable part.`);
    }
    if (!isObject(legend) || !Array.isArray(rows) || rows.some((row) => typeof row !== "string")) {
        throw new PartError(t`It needs a legend, and rows of text.`);
    }
    const signs = Object.keys(legend);
    if (signs.length > MAX_PART_KINDS) {
        throw new PartError(t`Its legend has over ${MAX_PART_KINDS.toLocaleString()} entries.`);
    }
    const kinds = signs.map((sign) => readKind(sign, legend[sign]));
    const title = typeof name === "string" ? name.trim().slice(0, MOST_NAME_LENGTH) : "";
    return { name: title, kinds, ...readCells(rows, signs) };
}

/** @param {string} text */
function parseJson(text) {
    try {
        return JSON.parse(text.trim()); // which takes off a byte order mark too
    } catch {
        throw new PartError(t`It is damaged, or not a Sandtable part.`);
    }
}

/** @param {string} text */
export function partFromText(text) {
    if (text.length > MOST_FILE_BYTES) {
        throw fileTooLarge();
    }
    return partFromJson(parseJson(text));
}

/** @param {number} index */
const signFor = (index) =>
    PLAIN_SIGNS[index] ?? String.fromCharCode(0x100 + index - PLAIN_SIGNS.length);

/** @param {Part} part */
export function partToText({ name, width, height, kinds, cells }) {
    const signs = [".", ...kinds.map((_, index) => signFor(index))];
    const legend = Object.fromEntries(
        kinds.map((kind, index) => [
            signFor(index),
            Object.keys(kind).length > 1 ? kind : kind.material,
        ]),
    );
    const rows = Array.from({ length: height }, (_, y) =>
        Array.from(cells.subarray(y * width, (y + 1) * width), (kind) => signs[kind]).join(""),
    );
    return `${JSON.stringify({ sandtable_part: PART_VERSION, name, legend, rows }, null, 1)}\n`;
}
