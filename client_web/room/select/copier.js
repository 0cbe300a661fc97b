// Asks the room for a rectangle of the world. The page's picture would not do: it does not tell a
// loose piece from the ground, and on deltas it knows heat only roughly.

import { MAX_PART_CELLS, MAX_PART_SIDE } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { PartError, partFromJson, partTooLarge } from "../parts/part_file.js";

/** @import { ClientMessage, Region, ServerMessage } from "../../shared/messages.js" */
/** @import { Part } from "../parts/part.js" */

const PATIENCE_MS = 15_000;
// An answer is known by its question's seq, which must be none that a command has.
const FIRST_SEQ = 2 ** 52;

/** @param {Region} box */
export const isTooLarge = ({ w, h }) => w * h > MAX_PART_CELLS || Math.max(w, h) > MAX_PART_SIDE;

export class Copier {
    #ask;
    #seq = FIRST_SEQ;
    /** @type {Map<number | undefined, (answer: ServerMessage) => void>} */
    #waiting = new Map();

    /** @param {(message: ClientMessage) => void} ask */
    constructor(ask) {
        this.#ask = ask;
    }

    /**
     * @param {Region} box
     * @returns {Promise<Part | undefined>} None if the room refuses, which the page reports anyway.
     */
    async copy(box) {
        if (isTooLarge(box)) {
            throw partTooLarge();
        }
        const seq = ++this.#seq;
        /** @type {ServerMessage | undefined} */
        const answer = await new Promise((resolve) => {
            this.#waiting.set(seq, resolve);
            setTimeout(resolve, PATIENCE_MS);
            this.#ask({ type: "copy", seq, ...box });
        });
        this.#waiting.delete(seq);
        if (!answer) {
            throw new PartError(t`The room did not answer. Try again.`);
        }
        return answer.type === "copy" ? partFromJson(answer.part) : undefined;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "copy" || message.type === "error") {
            this.#waiting.get(message.seq)?.(message);
        }
    }
}
