// Plots the instruments of one kind against time.

import { t } from "../language.js";
import { colorOf, formatPlain, QUANTITIES, TIME_AXIS } from "./readings.js";

/** @import { Instrument } from "./readings.js" */

const WIDTH = 340;
const HEIGHT = 190;
const PLOT = { left: 46, top: 24, right: WIDTH - 12, bottom: HEIGHT - 38 };
const MOST_STEPS = 6;
// The shortest axes, so that a slight change does not look like a great one.
const LEAST_SECONDS = 10;
const LEAST_SPAN = 5;
const LABEL_HEIGHT = 13;
const LABEL_LETTERS = 13;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) {
        element.setAttribute(name, String(value));
    }
    element.append(...children);
    return element;
}

/**
 * Round numbers that take in a range, and where a value lies between two places.
 * @param {number} least
 * @param {number} most
 * @param {number} start
 * @param {number} end
 */
function axisFor(least, most, start, end) {
    const rough = (most - least) / MOST_STEPS;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
    const [first, last] = [Math.floor(least / step), Math.ceil(most / step)];
    return {
        marks: Array.from({ length: last - first + 1 }, (_, i) => (first + i) * step),
        /** @param {number} value */
        place: (value) => start + ((value / step - first) / (last - first)) * (end - start),
    };
}

/** @typedef {ReturnType<typeof axisFor>} Axis */

/**
 * @param {Axis} across
 * @param {Axis} up
 * @param {string} label Of the upright axis.
 */
function drawAxes(across, up, label) {
    const { left, top, right, bottom } = PLOT;
    const grid = [
        ...across.marks.map((mark) => `M${across.place(mark)} ${top}V${bottom}`),
        ...up.marks.map((mark) => `M${left} ${up.place(mark)}H${right}`),
    ];
    return [
        shape("path", { class: "grid", d: grid.join("") }),
        ...across.marks.map((mark) =>
            shape("text", { x: across.place(mark), y: bottom + 15 }, formatPlain(mark)),
        ),
        ...up.marks.map((mark) =>
            shape("text", { class: "end", x: left - 6, y: up.place(mark) + 4 }, formatPlain(mark)),
        ),
        shape("text", { class: "axis", x: (left + right) / 2, y: HEIGHT - 5 }, TIME_AXIS),
        shape("text", { class: "axis start", x: 2, y: 12 }, label),
    ];
}

/** @typedef {{ instrument: Instrument, points: number[][] }} Line */

/**
 * Names each line over its end, so that colour is not all that tells them apart.
 * @param {Line[]} lines
 */
function drawLabels(lines) {
    const ends = lines
        .flatMap(({ instrument, points }) =>
            points.slice(-1).map(([x, y]) => ({ instrument, x, y })),
        )
        .sort((a, b) => b.y - a.y);
    let above = Number.POSITIVE_INFINITY;
    return ends.map(({ instrument, x, y }, i) => {
        const highest = LABEL_HEIGHT * (ends.length - i);
        above = Math.max(Math.min(y - 5, above - LABEL_HEIGHT), highest);
        const letters = [...instrument.name];
        const name = letters.slice(0, LABEL_LETTERS).join("");
        const side = x < WIDTH / 2 ? "start" : "end";
        return shape(
            "text",
            { class: `label ${side}`, x, y: above, fill: colorOf(instrument) },
            `${instrument.instrument} ${name}${letters.length > LABEL_LETTERS ? "…" : ""}`,
        );
    });
}

/** @param {Line} line */
const drawLine = ({ instrument, points }) =>
    shape("polyline", { points: points.join(" "), stroke: colorOf(instrument) });

/**
 * @param {Instrument[]} instruments At least one, and all of one kind.
 * @param {number} interval
 */
export function drawChart(instruments, interval) {
    const { kind, values } = instruments[0];
    const known = instruments.flatMap((each) => each.values.map((value) => value ?? each.now));
    known.push(...instruments.map(({ now }) => now));
    const least = kind === "counter" ? 0 : Math.min(...known);
    const seconds = Math.max((values.length - 1) * interval, LEAST_SECONDS);
    const across = axisFor(0, seconds, PLOT.left, PLOT.right);
    const up = axisFor(least, Math.max(...known, least + LEAST_SPAN), PLOT.bottom, PLOT.top);
    const lines = instruments.map((instrument) => ({
        instrument,
        points: instrument.values.flatMap((value, i) =>
            value === null ? [] : [[across.place(i * interval), up.place(value)]],
        ),
    }));
    const { axis } = QUANTITIES[kind];
    return shape(
        "svg",
        {
            class: "chart",
            viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
            role: "img",
            "aria-label": t`A chart of ${axis} against time. The table has its values.`,
        },
        ...drawAxes(across, up, axis),
        ...lines.map(drawLine),
        ...drawLabels(lines),
    );
}
