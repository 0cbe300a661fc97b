// All that this player has done, from when it is made until the server has answered and saved it.
// It decides what goes when, and has no clock of its own.

import { MAX_BRUSH_POINTS, MAX_GAP_TICKS, TICKS_PER_SECOND } from "../../shared/constants.js";

/** @import { ClientMessage, ServerMessage } from "../../shared/messages.js" */
/** @typedef {ClientMessage & { seq: number }} Command */

/**
 * @typedef {object} Entry
 * @property {Command} command
 * @property {number} madeMs
 * @property {number} gap Ticks since the one before it was made.
 * @property {"unsent" | "sent" | "taken"} state Taken: the room has said that it has it.
 * @property {number} tick Infinite until it has taken effect.
 * @property {(isDone: boolean) => void} [settle] Only a host's action has it. The room answers
 *     each of those by itself, and keeps no count of them.
 */

// Most of a minute of drawing, and less than the 2,048 that a room lets wait.
export const MOST_KEPT = 1500;
/** An answer that takes longer means that commands may reach the room in a lump. */
const LATE_MS = 100;
/** Half of what a room allows at once. The rest is for jitter, and for the page before a reload. */
const BURST_SECONDS = 5;

/** @param {number} ms */
const ticksIn = (ms) => Math.floor((ms * TICKS_PER_SECOND) / 1000);

/**
 * One command that does the work of two in a row, if there is one.
 * @param {Command} first
 * @param {ClientMessage} second
 * @returns {Command | undefined}
 */
function joined({ seq, points, ...first }, { points: more, ...second }) {
    if (first.type === "drag" && second.type === "drag") {
        return { ...second, seq };
    }
    if (!Array.isArray(points) || !Array.isArray(more)) {
        return undefined;
    }
    const path = [...points, ...more.slice(1)];
    const continues = JSON.stringify([first, points.at(-1)]) === JSON.stringify([second, more[0]]);
    return continues && path.length <= MAX_BRUSH_POINTS
        ? { ...first, points: path, seq }
        : undefined;
}

export class Outbox {
    /** @type {Entry[]} */
    #entries = [];
    /** The share of the full pace that the room keeps. Its limits go by its own time. */
    #pace = 1;
    #lastMadeMs = 0;
    #perSecond = Infinity;
    /** When the room will have worked off, at its rate, all that has been sent. */
    #paidUpMs = -Infinity;
    /** The highest that has been used, by this page or by the player before a reload. */
    seq = 0;

    /** What the room is not known to have, oldest first. */
    get waiting() {
        return this.#entries.filter(({ state }) => state !== "taken");
    }

    /** Whether more is to go as soon as the room's rate allows. */
    get hasUnsent() {
        return this.#entries.some(({ state }) => state === "unsent");
    }

    /**
     * @param {ClientMessage} message
     * @param {number} nowMs
     * @param {{ mayJoin?: boolean, settle?: Entry["settle"] }} options A joined command pours only
     *     once, so that is for what the room's rate holds back, and not for an outage.
     * @returns {number | undefined} Its seq, unless too many are still unanswered.
     */
    add(message, nowMs, { mayJoin = false, settle } = {}) {
        const last = this.#entries.at(-1);
        const whole = mayJoin && last?.state === "unsent" && joined(last.command, message);
        if (last && whole) {
            last.command = whole;
            return whole.seq;
        }
        if (this.#entries.length >= MOST_KEPT) {
            if (this.#entries[0].tick !== Infinity) {
                this.#entries.shift(); // the room has it, and only its disk is late
            } else if (!settle && message.type !== "release") {
                return undefined;
            }
        }
        const gap = Math.min(ticksIn(nowMs) - ticksIn(this.#lastMadeMs), MAX_GAP_TICKS);
        const command = { ...message, seq: ++this.seq };
        this.#lastMadeMs = nowMs;
        this.#entries.push({
            command,
            madeMs: nowMs,
            gap,
            state: "unsent",
            tick: Infinity,
            settle,
        });
        return this.seq;
    }

    /**
     * @param {number} nowMs
     * @returns {Command[]} What is to be sent now. A host's actions wait behind no stroke.
     */
    takeDue(nowMs) {
        const oldest = this.#entries.find(({ tick, settle }) => tick === Infinity && !settle);
        const isLate = nowMs - (oldest?.madeMs ?? nowMs) > LATE_MS;
        const unsent = this.#entries.filter(({ state }) => state === "unsent");
        const due = [];
        for (const entry of unsent.sort((a, b) => Number(!a.settle) - Number(!b.settle))) {
            if (this.#paidUpMs - nowMs >= BURST_SECONDS * 1000) {
                break;
            }
            this.#paidUpMs =
                Math.max(this.#paidUpMs, nowMs) + 1000 / (this.#perSecond * this.#pace);
            entry.state = "sent";
            const { command, gap } = entry;
            // In a slow room gaps would outlast those of the hand, and a backlog would only grow.
            const keepsGap = isLate && this.#pace === 1 && command.type === "brush";
            due.push(keepsGap ? { ...command, gap } : command);
        }
        return due;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#pace = 1;
            this.#resume(message);
        } else if (message.type === "pace") {
            this.#pace = message.ticks_per_second / TICKS_PER_SECOND;
        } else if (message.type === "saved") {
            this.#entries = this.#entries.filter(({ tick }) => tick > message.tick);
        } else if (message.type === "ack" || message.type === "done") {
            for (const entry of this.#entries) {
                if (entry.command.seq <= message.seq && entry.tick === Infinity && !entry.settle) {
                    Object.assign(entry, { state: "taken", tick: message.tick });
                }
            }
        } else if ("seq" in message) {
            const answered = this.#entries.find(({ command }) => command.seq === message.seq);
            this.#entries = this.#entries.filter((entry) => entry !== answered);
            answered?.settle?.(message.type !== "error");
        }
    }

    /**
     * Those that the room holds are kept too: it may yet crash before it saves them.
     * @param {{ seq: number, max_commands: number }} welcome
     */
    #resume({ seq, max_commands }) {
        this.seq = Math.max(this.seq, seq);
        this.#perSecond = max_commands;
        for (const entry of this.#entries) {
            const isHeld = entry.command.seq <= seq && !entry.settle;
            Object.assign(entry, isHeld ? { state: "taken" } : { state: "unsent", tick: Infinity });
        }
    }

    /** @returns {Command[]} Those that the room is not known to have. */
    clear() {
        const lost = this.waiting;
        this.#entries = [];
        for (const { settle } of lost) {
            settle?.(false);
        }
        return lost.map(({ command }) => command);
    }
}
