// Redo, which sends again a stroke that was taken back. It is a new stroke to the room, and lands
// in the world as that is now.

import { MAX_GAP_TICKS, TICKS_PER_SECOND } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { latinKey } from "../shared/keys.js";
import { t } from "../shared/language.js";
import { isTyping } from "./select/workbench_loader.js";
import { showToast } from "./status.js";
import { MOST_KEPT } from "./stream/outbox.js";

/** @import { ClientMessage, ServerMessage } from "../shared/messages.js" */
/** @import { Sender } from "./tools/stroke_results.js" */

/**
 * @typedef {object} Recorded
 * @property {ClientMessage[]} commands
 * @property {number | undefined} number Its first seq, by which an `undo` may name it.
 */

const MOST_STROKES = 50;

const tickNow = () => Math.floor((performance.now() * TICKS_PER_SECOND) / 1000);

export class Redo {
    #button = byId("redo", HTMLButtonElement);
    #beginStroke;
    /** @type {Recorded[]} Those that have changed the world, as the room will undo them: last first. */
    #landed = [];
    /** @type {Recorded[]} */
    #undone = [];
    /** @type {Map<number, Recorded>} By the seq of each unanswered command. */
    #unanswered = new Map();
    /** @type {Map<number | undefined, unknown>} The stroke that each unanswered undo names. */
    #undos = new Map();

    /** @param {() => Sender} beginStroke */
    constructor(beginStroke) {
        this.#beginStroke = beginStroke;
        this.#button.addEventListener("click", () => this.#redo());
        window.addEventListener("keydown", (event) => {
            const isRedoKey = latinKey(event) === (event.shiftKey ? "z" : "y");
            if (
                isRedoKey &&
                (event.ctrlKey || event.metaKey) &&
                !event.altKey &&
                !isTyping(event)
            ) {
                event.preventDefault();
                this.#redo();
            }
        });
    }

    /**
     * @param {Sender} send For one stroke.
     * @returns {Sender} One that records it.
     */
    follow(send) {
        /** @type {Recorded} */
        const stroke = { commands: [], number: undefined };
        let lastTick = tickNow();
        this.#keepUndone([]);
        return (command) => {
            const seq = send(command);
            if (seq !== undefined) {
                // With their gaps, the commands of a brush pour as they did, and not in a lump.
                const gap = "more" in command ? 0 : Math.min(tickNow() - lastTick, MAX_GAP_TICKS);
                lastTick = tickNow();
                stroke.number ??= seq;
                if (stroke.commands.length < MOST_KEPT) {
                    stroke.commands.push({ gap, ...command });
                }
                this.#unanswered.set(seq, stroke);
            }
            return seq;
        };
    }

    /**
     * @param {ClientMessage} request
     * @param {number | undefined} seq
     */
    noteRequest({ type, stroke }, seq) {
        if (type === "undo") {
            this.#undos.set(seq, stroke);
        }
        return seq;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "ack" || message.type === "welcome") {
            for (const [seq, stroke] of this.#unanswered) {
                if (seq <= message.seq) {
                    this.#unanswered.delete(seq);
                    const others = this.#landed.filter((each) => each !== stroke);
                    this.#landed = [...others, stroke].slice(-MOST_STROKES);
                }
            }
        } else if (message.type === "error") {
            this.#unanswered.delete(message.seq ?? -1);
        } else if (message.type === "done" && this.#undos.has(message.seq)) {
            this.#noteUndone(message.seq, this.#undos.get(message.seq));
            this.#undos.delete(message.seq);
        }
    }

    /**
     * @param {number} seq Of the undo, which takes back nothing that was sent after it.
     * @param {unknown} unmeant The stroke that the page took back by itself, if it did.
     */
    #noteUndone(seq, unmeant) {
        const stroke = this.#landed
            .filter(({ number = 0 }) => (unmeant ? number === unmeant : number < seq))
            .pop();
        this.#landed = this.#landed.filter((each) => each !== stroke);
        if (stroke && !unmeant) {
            this.#keepUndone([...this.#undone, stroke]);
        }
    }

    /** @param {Recorded[]} strokes */
    #keepUndone(strokes) {
        this.#undone = strokes;
        this.#button.setAttribute("aria-disabled", String(strokes.length === 0));
    }

    #redo() {
        const earlier = this.#undone.slice(0, -1);
        const { commands = [] } = this.#undone.at(-1) ?? {};
        if (commands.length === 0) {
            showToast(t`There is nothing to redo. Redo brings back a stroke that you have undone.`);
        } else if (commands.length >= MOST_KEPT) {
            showToast(t`That stroke was too long to redo.`);
        } else {
            const send = this.#beginStroke();
            for (const command of commands) {
                send(command);
            }
        }
        this.#keepUndone(earlier);
    }
}
