// Follows each stroke until the room has answered all of it, and says why if it changed nothing.

import { t } from "../../shared/language.js";
import { explain } from "../../shared/refusals.js";
import { showToast } from "../status.js";

/** @import { ClientMessage, Refusal, ServerMessage } from "../../shared/messages.js" */
/** @typedef {(command: ClientMessage) => number | undefined} Sender */

/**
 * @typedef {object} StrokeResult
 * @property {number} unanswered How many of its commands.
 * @property {boolean} hasLanded
 * @property {Refusal} [reason] Why it has not.
 * @property {boolean} [hasFailed] It was refused for some other reason.
 * @property {number} [timer]
 */

// A stroke that is still being drawn sends its next command sooner than this.
const QUIET_MS = 250;

/**
 * Whether it only says that one command of a stroke was in vain, which is no news by itself.
 * @param {Refusal} refusal
 */
export const isInVain = ({ code }) => code === "unchanged" || code === "in_the_way";

/** @param {StrokeResult} stroke */
function tellIfInVain({ unanswered, hasLanded, hasFailed, reason }) {
    if (unanswered === 0 && !hasLanded && !hasFailed && reason) {
        const why = explain(reason).replaceAll("_", " ");
        showToast(
            reason.code === "in_the_way"
                ? t`Nothing changed: ${why}. Turn on Replace to draw over it.`
                : t`Nothing changed: ${why}.`,
        );
    }
}

export class StrokeResults {
    /** @type {Map<number, StrokeResult>} By the seq of each unanswered command. */
    #waiting = new Map();
    #onLanding;

    /** @param {(stroke: object) => void} onLanding Called as each part of a stroke takes effect. */
    constructor(onLanding) {
        this.#onLanding = onLanding;
    }

    /**
     * @param {Sender} send For one stroke.
     * @returns {Sender} One whose commands the room leaves out if they are in vain, so that they use up no undo.
     */
    follow(send) {
        /** @type {StrokeResult} */
        const stroke = { unanswered: 0, hasLanded: false };
        return (command) => {
            const seq = send({ ...command, must_change: true });
            // The outbox may have joined it to the one before.
            if (seq !== undefined && !this.#waiting.has(seq)) {
                stroke.unanswered++;
                this.#waiting.set(seq, stroke);
            }
            return seq;
        };
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "ack" || message.type === "welcome") {
            for (const [seq, stroke] of this.#waiting) {
                if (seq <= message.seq) {
                    this.#waiting.delete(seq);
                    stroke.unanswered--;
                    stroke.hasLanded = true;
                    this.#onLanding(stroke);
                }
            }
        } else if (message.type === "error") {
            this.#noteRefusal(message);
        }
    }

    /** @param {Refusal} refusal */
    #noteRefusal(refusal) {
        const { seq = -1 } = refusal;
        const stroke = this.#waiting.get(seq);
        if (!stroke) {
            return;
        }
        this.#waiting.delete(seq);
        stroke.unanswered--;
        clearTimeout(stroke.timer);
        if (isInVain(refusal)) {
            if (!stroke.reason || refusal.code === "in_the_way") {
                stroke.reason = refusal;
            }
            stroke.timer = setTimeout(() => tellIfInVain(stroke), QUIET_MS);
        } else {
            stroke.hasFailed = true;
        }
    }
}
