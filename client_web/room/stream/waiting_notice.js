// Tells the person what has not reached the room yet, and what never will.

import { byId } from "../../shared/dom.js";
import { announce } from "../announce.js";
import { showNotice, showToast } from "../status.js";

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { Connection, Loss } from "./connection.js" */

/** Any link takes a moment. */
const UNREMARKED_MS = 1000;
const LOOK_EVERY_MS = 250;

/** @type {Record<string, string>} By the message's type. Any other is a stroke, or a change. */
const NOUNS = {
    spring: "spring",
    rope: "rope",
    undo: "undo",
    kick: "kick",
    ban: "ban",
    unban: "lifted ban",
    revert: "revert",
    who: "question",
    room: "rule change",
    player: "role change",
    scene: "scene change",
};

/** @type {Record<Loss, (what: string) => string>} */
const LOSS_NOTICES = {
    early: () => "That did nothing: the page is still connecting. Try again in a moment.",
    full: () => "No more fits. What you do now is lost, until the room has caught up.",
    abandoned: (what) => `The connection ended before the room confirmed ${what}.`,
    out: () => "That did nothing: you are not in the room.",
};

/**
 * As in "2 strokes, a rope and an undo".
 * @param {ClientMessage[]} messages
 */
function describe(messages) {
    /** @type {Map<string, Set<unknown>>} */
    const kinds = new Map();
    for (const { type, stroke, seq } of messages) {
        const noun = NOUNS[type] ?? (stroke === undefined ? "change" : "stroke");
        kinds.set(noun, (kinds.get(noun) ?? new Set()).add(stroke ?? seq));
    }
    const parts = [...kinds].map(([noun, { size }]) =>
        size > 1 ? `${size} ${noun}s` : `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`,
    );
    return new Intl.ListFormat("en-GB").format(parts);
}

export class WaitingNotice {
    #connection;
    #timer = 0;
    /** Only while something waits: a page with such a listener may not be kept for going back to. */
    #warn = (/** @type {Event} */ event) => event.preventDefault();
    #isFull = false;

    /** @param {Connection} connection */
    constructor(connection) {
        this.#connection = connection;
    }

    update() {
        const { waiting } = this.#connection;
        if (waiting.length === 0) {
            clearInterval(this.#timer);
            this.#timer = 0;
            this.#isFull = false;
            window.removeEventListener("beforeunload", this.#warn);
            showNotice("waiting");
        } else if (this.#timer === 0) {
            this.#timer = setInterval(() => this.#show(), LOOK_EVERY_MS);
            window.addEventListener("beforeunload", this.#warn);
        }
    }

    /**
     * @param {ClientMessage[]} lost
     * @param {Loss} why
     */
    tellOfLoss(lost, why) {
        showToast(LOSS_NOTICES[why](describe(lost)));
        this.#isFull ||= why === "full";
    }

    #show() {
        const { waiting } = this.#connection;
        if (performance.now() - waiting[0].madeMs < UNREMARKED_MS) {
            this.#isFull = false;
            showNotice("waiting");
            return;
        }
        const what = describe(waiting.map(({ command }) => command));
        const advice = this.#isFull ? "Not all that you did fitted." : "Keep this page open.";
        const text = `Waiting for the room: ${what}. ${advice}`;
        if (byId("waiting", HTMLElement).hidden) {
            announce(text);
        }
        showNotice("waiting", text);
    }
}
