// Tells the person how the connection stands, and what went wrong.

import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { announce } from "./announce.js";

const LABELS = {
    connecting: t`Connecting`,
    live: t`Live`,
    reconnecting: t`Reconnecting`,
    closed: t`Offline`,
};
const TOAST_MS = 6000;
const BRIEF_TOAST_MS = 2500;

const status = byId("status", HTMLElement);
const banner = byId("banner", HTMLElement);
let toastTimer = 0;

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
}

/** @param {string} text */
export function showToast(text, { isBrief = false } = {}) {
    showNotice("toast", text);
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => showNotice("toast"), isBrief ? BRIEF_TOAST_MS : TOAST_MS);
}

/**
 * The server's messages start in lower case and have no full stop.
 * @param {string} message
 */
export function asSentence(message) {
    const sentence = message.charAt(0).toUpperCase() + message.slice(1);
    return /\p{Sentence_Terminal}$/u.test(sentence) ? sentence : t`${sentence}.`;
}

/** @param {string} message */
export function showRefusal(message) {
    showToast(asSentence(message));
}

/**
 * The same words are not written twice, or a screen reader would repeat every refusal of a stroke.
 * @param {string} id
 * @param {string} text None hides the notice.
 */
export function showNotice(id, text = "") {
    const notice = byId(id, HTMLElement);
    if (notice.textContent !== text) {
        notice.textContent = text;
    }
    notice.hidden = text === "";
}

/** @param {string | undefined} progress */
export function showWorking(progress) {
    if (progress && byId("working", HTMLElement).hidden) {
        announce(progress);
    }
    showNotice("working", progress);
}

/** @param {{ ok: boolean, refusing?: boolean }} saving */
export function showSaving({ ok, refusing }) {
    const outlook = refusing
        ? t`Drawing is off until it can again.`
        : t`It keeps trying, but what you draw now may be lost.`;
    const warning = t`Saving has stopped: the server cannot store anything. ${outlook}`;
    showNotice("unsaved", ok ? "" : warning);
}
