// Tells a screen reader of changes that the page only shows.

import { byId, create } from "../shared/dom.js";

const KEEP_MS = 5000;

/**
 * Each message is a new node in a region that is always there. One that appears together with its
 * text, or is given the same text again, is often not read out.
 * @param {string} text
 */
export function announce(text) {
    const line = create("p", "", text);
    byId("announcements", HTMLElement).append(line);
    setTimeout(() => line.remove(), KEEP_MS);
}
