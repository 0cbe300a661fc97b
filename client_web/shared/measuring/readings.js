// A world's instruments and readings, as the `readings` message of docs/protocol.md has them.

import { language, t, translate } from "../language.js";

/**
 * @typedef {object} Instrument
 * @property {number} instrument Its number.
 * @property {"thermometer" | "counter"} kind
 * @property {string} name
 * @property {number} x
 * @property {number} y
 * @property {number} w
 * @property {number} h
 * @property {string} [material]
 * @property {number} now
 * @property {(number | null)[]} values Null from before it was placed.
 */

/**
 * @typedef {object} Readings
 * @property {"readings"} type
 * @property {string} question
 * @property {number} interval In seconds.
 * @property {number} from The index of the first of each instrument's values.
 * @property {Instrument[]} instruments
 */

/** @type {Readings} */
export const NO_READINGS = {
    type: "readings",
    question: "",
    interval: 1,
    from: 0,
    instruments: [],
};

const COLORS = [
    "#ffb347",
    "#5cc8ff",
    "#7fe08a",
    "#ff8fb8",
    "#c9a7ff",
    "#f4ef70",
    "#5fe3d0",
    "#e8e8e8",
];
const TENTHS = new Intl.NumberFormat(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
});
const PLAIN = new Intl.NumberFormat(language);

/** @param {number} number */
export const formatPlain = (number) => PLAIN.format(number).replace("-", "−");

/** @param {number} number */
export const formatTenths = (number) => TENTHS.format(number).replace("-", "−");

/** What each kind of instrument measures, and how its values are written. */
export const QUANTITIES = {
    thermometer: {
        axis: t`Temperature (°C)`,
        unit: "°C",
        format: formatTenths,
    },
    counter: {
        axis: t`Amount (cells)`,
        unit: t`cells`,
        format: formatPlain,
    },
};

export const TIME_AXIS = t`Time (s)`;

/** @param {Instrument} instrument */
export const colorOf = ({ instrument }) => COLORS[instrument - 1];

/** @param {Instrument} instrument */
export const presentValueOf = ({ kind, now }) =>
    `${QUANTITIES[kind].format(now)} ${QUANTITIES[kind].unit}`;

/**
 * All the readings, from those so far and the next message.
 * @param {Readings} old
 * @param {Readings} message
 * @returns {Readings}
 */
export function extended(old, message) {
    /** @param {Instrument} instrument */
    const earlierValues = ({ instrument }) =>
        old.instruments.find((each) => each.instrument === instrument)?.values ?? [];
    const instruments = message.instruments.map((each) => ({
        ...each,
        values: [...earlierValues(each).slice(0, message.from), ...each.values],
    }));
    return { ...message, from: 0, instruments };
}

/**
 * The lessons that come with Sandtable are in English. What anyone else has written stays as it is.
 * @param {Readings} readings
 * @returns {Readings}
 */
export function inOwnLanguage(readings) {
    const question = translate(`question:${readings.question}`, "");
    if (!question) {
        return readings;
    }
    const instruments = readings.instruments.map((each) => ({
        ...each,
        name: translate(`instrument:${each.name}`, each.name),
    }));
    return { ...readings, question, instruments };
}
