// The server's errors in words for people. Most already are; these are written for programs.

import { fillIn, language, t, translate, translations } from "./language.js";

const PREFIX = "refusal:";
const OUT_OF_DATE = t`this page is out of date: reload it`;
const NOT_KEPT = t`the room no longer keeps that part of its history`;
const DAMAGED = t`the recording is damaged at that point`;

/** @type {Record<string, string>} By the error's code. */
const WORDINGS = {
    bad_key: t`the link that you came with does not allow that, or has been replaced`,
    key_needed: t`that takes a link from the room's host`,
    bad_hello: OUT_OF_DATE,
    bad_protocol: OUT_OF_DATE,
    stale_seq: OUT_OF_DATE,
    old_rules: t`that needs the standard materials, and a host can upgrade this room to them`,
    history_gone: NOT_KEPT,
};

/** @type {Record<string, string>} These have other causes too. The WebAssembly's have no code. */
const WORDINGS_FOR_TICKS = {
    out_of_range: NOT_KEPT,
    store_failed: DAMAGED,
    bad_log: DAMAGED,
    diverged: DAMAGED,
    "": DAMAGED,
};

/**
 * Like the server's own messages, it starts in lower case and has no full stop.
 * @param {{ code?: string, message: string }} error
 */
export function explain({ code = "", message }) {
    const namesTick = /\bticks?\b/.test(message);
    return (
        WORDINGS[code] ??
        (namesTick ? WORDINGS_FOR_TICKS[code] : undefined) ??
        reword(code, message)
    );
}

/**
 * A message that the language lacks is one for programs, and stays in English for whoever is asked
 * to help. An error with no code is the page's own, and translated already.
 * @param {string} code
 * @param {string} message
 */
function reword(code, message) {
    if (language === "en" || code === "") {
        return message;
    }
    return translateByPattern(message) ?? t`the server refused that (${message})`;
}

/**
 * A language has the server's messages with a place for each value: "refusal:{0} is in the way".
 * The longest that fits is meant.
 * @param {string} message
 */
function translateByPattern(message) {
    const entries = [...translations()].filter(([key]) => key.startsWith(PREFIX));
    for (const [key, wording] of entries.sort(([a], [b]) => b.length - a.length)) {
        const literal = key.slice(PREFIX.length).replace(/[$()*+.?[\\\]^|]/g, "\\$&");
        const values = message.match(`(?:^|: )${literal.replace(/\{\d+\}/g, "(.*)")}$`)?.slice(1);
        if (values) {
            return fillIn(wording, values.map(translateMaterial));
        }
    }
    return undefined;
}

/** @param {string} value A material's name, or anything else. */
const translateMaterial = (value) => translate(`material:${value}`, value).split("|")[0];
