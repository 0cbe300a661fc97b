// Shows over the world where each instrument is, with its number.

import { create } from "../dom.js";
import { colorOf } from "./readings.js";

/** @import { Instrument } from "./readings.js" */

/** @param {Instrument} instrument */
export function createBadge(instrument) {
    const badge = create("span", "instrument-number", String(instrument.instrument));
    badge.style.background = colorOf(instrument);
    return badge;
}

/**
 * Counters of several materials may share an area, and then their numbers stand in a row.
 * @param {HTMLElement} layer
 * @param {Instrument[]} instruments
 */
export function showMarkers(layer, instruments) {
    /** @type {Map<string, HTMLElement>} */
    const markers = new Map();
    for (const instrument of instruments) {
        const { kind, x, y, w, h } = instrument;
        const place = [kind, x, y, w, h].join();
        const marker = markers.get(place) ?? create("div", kind);
        for (const [name, value] of Object.entries({ x, y, w, h })) {
            marker.style.setProperty(`--${name}`, String(value));
        }
        marker.style.color = marker.hasChildNodes() ? "var(--text)" : colorOf(instrument);
        marker.append(createBadge(instrument));
        markers.set(place, marker);
    }
    layer.replaceChildren(...markers.values());
}
