// Ticks as people read and write them.

import { TICKS_PER_SECOND } from "../constants.js";

/**
 * "1:05", or "1:02:05" from an hour on.
 * @param {number} tick
 */
export function formatTime(tick) {
    const seconds = Math.floor(tick / TICKS_PER_SECOND);
    const fields = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
    return fields
        .slice(fields[0] ? 0 : 1)
        .map((field, i) => String(field).padStart(i ? 2 : 1, "0"))
        .join(":");
}

/**
 * Seconds, to as many places as tell one tick from the next.
 * @param {number} tick
 */
export const formatSeconds = (tick) => String(Number((tick / TICKS_PER_SECOND).toFixed(2)));

/**
 * "1:05.25", which parseTime() turns into the same tick.
 * @param {number} tick
 */
export const formatExactTime = (tick) =>
    formatTime(tick) + formatSeconds(tick % TICKS_PER_SECOND).slice(1);

/**
 * The tick of "65.25", "65s", "1:05.25" or "0:01:05", and undefined for anything else.
 * @param {string} text
 */
export function parseTime(text) {
    const time = /^((?:\d+:){0,2}\d+(?:\.\d+)?)s?$/i.exec(text.normalize("NFKC").trim())?.[1];
    const seconds = time?.split(":").reduce((sum, field) => 60 * sum + Number(field), 0);
    return seconds === undefined ? undefined : Math.round(seconds * TICKS_PER_SECOND);
}
