// The server's errors in words for people. Most already are; these are written for programs.

const OUT_OF_DATE = "this page is out of date: reload it";
const NOT_KEPT = "the room no longer keeps that part of its history";
const DAMAGED = "the recording is damaged at that point";

/** @type {Record<string, string>} By the error's code. */
const WORDINGS = {
    bad_key: "the link that you came with does not allow that, or has been replaced",
    key_needed: "that takes a link from the room's host",
    bad_hello: OUT_OF_DATE,
    bad_protocol: OUT_OF_DATE,
    stale_seq: OUT_OF_DATE,
    old_rules: "that needs the standard materials, and a host can upgrade this room to them",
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
    return WORDINGS[code] ?? (namesTick ? WORDINGS_FOR_TICKS[code] : undefined) ?? message;
}
