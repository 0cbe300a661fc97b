// Shows on the Undo button for how many more seconds the last stroke can be taken back.

import { UNDO_REACH_SECONDS } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";

/** @import { ServerMessage } from "../shared/messages.js" */

const ENDING_SECONDS = 10;
const REFRESH_MS = 250;

export class UndoCountdown {
    #button = byId("undo", HTMLElement);
    #label = byId("undo-seconds", HTMLElement);
    /** @type {Map<object, number>} When each stroke gets out of reach, the earliest first. */
    #deadlines = new Map();
    #timer = 0;
    #me = 0;

    /** @param {object} stroke Some of it has just taken effect. */
    restart(stroke) {
        this.#deadlines.delete(stroke);
        this.#deadlines.set(stroke, performance.now() + 1000 * UNDO_REACH_SECONDS);
        this.#show();
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            if (message.player !== this.#me) {
                this.#deadlines.clear();
            }
            this.#me = message.player;
        } else if (message.type !== "restored") {
            return;
        } else if (message.cause === "rewind" || message.cause === "scene") {
            this.#deadlines.clear();
        } else if (message.cause === "undo" && message.player === this.#me) {
            this.#deadlines.delete([...this.#deadlines.keys()].pop() ?? {});
        }
        this.#show();
    }

    #show() {
        const now = performance.now();
        let seconds = 0;
        for (const [stroke, deadline] of this.#deadlines) {
            seconds = Math.max(Math.ceil((deadline - now) / 1000), 0);
            if (seconds === 0) {
                this.#deadlines.delete(stroke);
            }
        }
        this.#label.textContent = seconds > 0 ? t`${seconds} s` : "";
        this.#button.classList.toggle("ending", seconds > 0 && seconds <= ENDING_SECONDS);
        clearTimeout(this.#timer);
        if (seconds > 0) {
            this.#timer = setTimeout(() => this.#show(), REFRESH_MS);
        }
    }
}
