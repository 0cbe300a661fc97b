// Tells the person how the connection stands, and what went wrong.

import { byId } from "./dom.js";

const LABELS = {
    connecting: "Connecting",
    live: "Live",
    reconnecting: "Reconnecting",
    closed: "Offline",
};
const TOAST_MS = 6000;

const status = byId("status", HTMLElement);
const banner = byId("banner", HTMLElement);
const toast = byId("toast", HTMLElement);
const hint = byId("hint", HTMLElement);
let toastTimer = 0;
let hasDrawn = false;

/**
 * @param {keyof typeof LABELS} state
 * @param {string} explanation Stays on show for as long as the state lasts.
 */
export function showStatus(state, explanation = "") {
    // Screen readers announce every write, even of the same words.
    if (status.dataset.state === state && banner.textContent === explanation) {
        return;
    }
    status.dataset.state = state;
    status.textContent = LABELS[state];
    banner.textContent = explanation;
    banner.hidden = explanation === "";
    hint.hidden = hasDrawn || state !== "live";
}

/** @param {string} text */
export function showToast(text) {
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => {
        toast.hidden = true;
    }, TOAST_MS);
}

export function dismissHint() {
    hasDrawn = true;
    hint.hidden = true;
}
