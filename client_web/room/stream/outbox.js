// This player's commands from when they are made until the server has them on disk.

/** @import { ClientMessage, ServerMessage } from "../../shared/messages.js" */
/** @typedef {ClientMessage & { seq: number }} Command */

// Most of a minute of drawing, and less than the 2,048 that a room lets wait.
export const MOST_KEPT = 1500;

export class Outbox {
    /** @type {{ command: Command, tick: number }[]} A tick is infinite until it is answered. */
    #unsaved = [];
    /** The highest that has been used, by this page or by the player before a reload. */
    seq = 0;

    /**
     * @param {ClientMessage} message
     * @returns {Command | undefined} It, numbered, unless too many are still unanswered.
     */
    add(message) {
        if (this.#unsaved.length === MOST_KEPT) {
            if (this.#unsaved[0].tick === Infinity) {
                return undefined;
            }
            // The room has it, and only its disk is late.
            this.#unsaved.shift();
        }
        const command = { ...message, seq: ++this.seq };
        this.#unsaved.push({ command, tick: Infinity });
        return command;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "ack" || message.type === "done") {
            for (const entry of this.#unsaved) {
                if (entry.command.seq <= message.seq && entry.tick === Infinity) {
                    entry.tick = message.tick;
                }
            }
        } else if (message.type === "saved") {
            this.#unsaved = this.#unsaved.filter(({ tick }) => tick > message.tick);
        } else if (message.type === "error") {
            this.#unsaved = this.#unsaved.filter(({ command }) => command.seq !== message.seq);
        }
    }

    /**
     * Those that the room holds are kept too: it may yet crash before it saves them.
     * @param {number} heldSeq From a welcome.
     * @returns {Command[]} What the room lacks, to be sent again.
     */
    resume(heldSeq) {
        this.seq = Math.max(this.seq, heldSeq);
        const lacking = this.#unsaved.filter(({ command }) => command.seq > heldSeq);
        for (const entry of lacking) {
            entry.tick = Infinity;
        }
        return lacking.map(({ command }) => command);
    }

    clear() {
        this.#unsaved = [];
    }
}
