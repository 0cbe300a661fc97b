// Undo, by button or keyboard, and word of every change to the past, whoever asked for it.

import { TICKS_PER_SECOND, UNDO_REACH_SECONDS } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { latinKey } from "../shared/keys.js";
import { t } from "../shared/language.js";
import { showToast, showWorking } from "./status.js";

/** @import { ClientMessage, Restored, ServerMessage } from "../shared/messages.js" */

/** @typedef {(player: number) => string} NameOf */

/** @type {Record<string, (who: string) => string>} */
const RESTORE_PHRASES = {
    undo: (who) => t`${who} took back a stroke.`,
    revert: (who) => t`${who} took back a player's work.`,
    rewind: (who) => t`${who} rewound the room.`,
    restart: (who) => t`${who} returned the world to its start.`,
    scene: (who) => t`${who} loaded a scene.`,
    clear: (who) => t`${who} cleared the world.`,
};

/** An undo that reaches no further, such as that of a stray touch, hardly moves the world. */
const UNNOTICED_TICKS = 2 * TICKS_PER_SECOND;

/** In these, the shortcut takes back what was typed. */
const TYPED_INPUTS = ["text", "search", "number"];

/** @param {KeyboardEvent} event */
function isUndoKey(event) {
    const { ctrlKey, metaKey, shiftKey, altKey } = event;
    return latinKey(event) === "z" && (ctrlKey || metaKey) && !shiftKey && !altKey;
}

export class Undo {
    #button = byId("undo", HTMLButtonElement);
    #command;
    #nameOf;
    #me = 0;
    /** @type {Set<number | undefined>} The seqs of undos that the page sent by itself. */
    #unasked = new Set();
    /** @type {Map<number, string>} What to say while each request, by seq, is being worked on. */
    #waiting = new Map();

    /**
     * @param {(command: ClientMessage) => number | undefined} command Gives the seq, if it sent it.
     * @param {NameOf} nameOf
     * @param {() => void} endGestures
     */
    constructor(command, nameOf, endGestures) {
        this.#command = command;
        this.#nameOf = nameOf;
        const undo = () => {
            endGestures();
            this.request({ type: "undo", spare_speed: true }, t`Undoing…`);
        };
        this.#button.addEventListener("click", undo);
        window.addEventListener("keydown", (event) => {
            const isTyping =
                event.target instanceof HTMLTextAreaElement ||
                (event.target instanceof HTMLInputElement &&
                    TYPED_INPUTS.includes(event.target.type));
            if (isUndoKey(event) && !isTyping) {
                event.preventDefault();
                if (!event.repeat) {
                    undo();
                }
            }
        });
    }

    /**
     * @param {ClientMessage} message One that is answered with `done`.
     * @param {string} progress
     */
    request(message, progress) {
        const seq = this.#command(message);
        if (seq !== undefined) {
            this.#waiting.set(seq, progress);
            this.#showProgress();
        }
    }

    /** @param {number} stroke One that was never meant, such as a palm's. */
    takeBack(stroke) {
        this.#unasked.add(this.#command({ type: "undo", stroke }) ?? -1);
    }

    /**
     * Nobody needs to hear that such a stroke had left nothing to take back.
     * @param {ServerMessage} message
     */
    refusesUnasked(message) {
        return message.type === "error" && this.#unasked.delete(message.seq);
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#me = message.player;
            this.#allow(message.rules.undo);
        } else if (message.type === "room") {
            this.#allow(message.undo);
        } else if (message.type === "restored") {
            this.#announce(message);
        } else if (message.type === "handed_out") {
            showToast(t`Your host has handed out a new world.`);
        } else if (message.type === "done" || message.type === "error") {
            this.#waiting.delete(message.seq ?? -1);
            this.#showProgress();
        }
    }

    /** A lost connection brings no answers. */
    stopWaiting() {
        this.#waiting.clear();
        this.#showProgress();
    }

    /** @param {boolean} isAllowed */
    #allow(isAllowed) {
        this.#button.disabled = !isAllowed;
        this.#button.title = isAllowed
            ? t`Take back your last stroke and all that came of it, within ${UNDO_REACH_SECONDS} seconds (Ctrl+Z or ⌘Z)`
            : t`A host has turned undo off`;
    }

    /**
     * The world has just jumped, which needs a reason for all but the one who asked.
     * @param {Restored} restored
     */
    #announce({ cause, restart, scene, player, tick, from }) {
        const isSlight = cause === "undo" && tick - from <= UNNOTICED_TICKS;
        if (player !== this.#me && !isSlight) {
            const phrase =
                RESTORE_PHRASES[restart ? "restart" : scene === "empty" ? "clear" : cause];
            showToast(phrase(this.#nameOf(player)), { isBrief: true });
        }
    }

    #showProgress() {
        const [progress] = this.#waiting.values();
        showWorking(progress);
        this.#button.setAttribute("aria-busy", String(progress !== undefined));
    }
}
