// Tells the person what has not reached the room yet, and what never will.

import { byId } from "../../shared/dom.js";
import { language, t } from "../../shared/language.js";
import { announce } from "../announce.js";
import { showNotice, showToast } from "../status.js";

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { Connection, Loss } from "./connection.js" */

/** Any link takes a moment. */
const UNREMARKED_MS = 1000;
const LOOK_EVERY_MS = 250;

/** @type {Record<string, (count: number) => string>} By the message's type. Any other is a stroke, or a change. */
const NOUNS = {
    spring: (count) => (count > 1 ? t`${count} springs` : t`a spring`),
    rope: (count) => (count > 1 ? t`${count} ropes` : t`a rope`),
    undo: (count) => (count > 1 ? t`${count} undos` : t`an undo`),
    kick: (count) => (count > 1 ? t`${count} kicks` : t`a kick`),
    ban: (count) => (count > 1 ? t`${count} bans` : t`a ban`),
    unban: (count) => (count > 1 ? t`${count} lifted bans` : t`a lifted ban`),
    revert: (count) => (count > 1 ? t`${count} reverts` : t`a revert`),
    who: (count) => (count > 1 ? t`${count} questions` : t`a question`),
    room: (count) => (count > 1 ? t`${count} rule changes` : t`a rule change`),
    player: (count) => (count > 1 ? t`${count} role changes` : t`a role change`),
    scene: (count) => (count > 1 ? t`${count} scene changes` : t`a scene change`),
    stroke: (count) => (count > 1 ? t`${count} strokes` : t`a stroke`),
    other: (count) => (count > 1 ? t`${count} changes` : t`a change`),
};

/** @type {Record<Loss, (what: string) => string>} */
const LOSS_NOTICES = {
    early: () => t`That did nothing: the page is still connecting. Try again in a moment.`,
    full: () => t`No more fits. What you do now is lost, until the room has caught up.`,
    abandoned: (what) => t`The connection ended before the room confirmed ${what}.`,
    out: () => t`That did nothing: you are not in the room.`,
};

/**
 * As in "2 strokes, a rope and an undo".
 * @param {ClientMessage[]} messages
 */
function describe(messages) {
    /** @type {Map<(count: number) => string, Set<unknown>>} */
    const kinds = new Map();
    for (const { type, stroke, seq } of messages) {
        const noun = NOUNS[type] ?? (stroke === undefined ? NOUNS.other : NOUNS.stroke);
        kinds.set(noun, (kinds.get(noun) ?? new Set()).add(stroke ?? seq));
    }
    const parts = [...kinds].map(([noun, { size }]) => noun(size));
    return new Intl.ListFormat(language === "en" ? "en-GB" : language).format(parts);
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
        const advice = this.#isFull ? t`Not all that you did fitted.` : t`Keep this page open.`;
        const text = t`Waiting for the room: ${what}. ${advice}`;
        if (byId("waiting", HTMLElement).hidden) {
            announce(text);
        }
        showNotice("waiting", text);
    }
}
