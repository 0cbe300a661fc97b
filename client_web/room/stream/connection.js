// The room's WebSocket: says hello, comes back by itself after a drop, and then sends again the
// commands and the host's actions that the room lacks.

import {
    CLOSE_GONE,
    CLOSE_NORMAL,
    CLOSE_REFUSED,
    PROTOCOL_VERSION,
} from "../../shared/constants.js";
import { Outbox } from "./outbox.js";

/** @import { ClientMessage, Mode, Refusal, ServerMessage, Welcome } from "../../shared/messages.js" */
/**
 * The page is not in the room yet, has too much waiting, left while these waited, or has left.
 * @typedef {"early" | "full" | "abandoned" | "out"} Loss
 */
/** @typedef {{ name: string, role?: string, key?: string, invite?: string, token?: string, secret?: string }} Identity */

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(frame: Uint8Array<ArrayBuffer>) => void} onFrame
 * @property {(isQuiet: boolean) => void} onQuiet The link may be dead, or has turned out not to be.
 * @property {(cause: Refusal | undefined, willRetry: boolean) => void} onDrop
 * @property {() => void} onWaiting What waits for the room may have changed.
 * @property {(lost: ClientMessage[], why: Loss) => void} onLoss These will never be sent.
 */

const FINAL_CLOSE_CODES = [CLOSE_NORMAL, CLOSE_GONE, CLOSE_REFUSED];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// Even a still room sends a frame a second, so silence means a dead link.
const QUIET_MS = 3000;
const FIRST_SILENCE_LIMIT_MS = 2000;
const LONGEST_SILENCE_LIMIT_MS = 80_000;
const HELD_BACK_MS = 50;

export class Connection {
    /** @type {string | undefined} The key or invite that the last hello carried. */
    key;
    #url;
    #identity;
    #listener;
    #outbox = new Outbox();
    /** @type {WebSocket | undefined} */
    #socket;
    /** @type {Mode} */
    #mode = "delta";
    /** @type {Mode} */
    #helloMode = "delta";
    #windowBytes = 0;
    #welcomed = false;
    /** @type {Loss | undefined} None from the first welcome until the end, through any drops. */
    #whyClosed = "early";
    #flushTimer = 0;
    #hasHadFrame = false;
    #isQuiet = false;
    #retryMs = FIRST_RETRY_MS;
    /** How long a quiet link is given before another is tried. */
    #silenceLimitMs = FIRST_SILENCE_LIMIT_MS;
    /** Until the next retry, or the next step of a silence. 0 when nothing is expected. */
    #timer = 0;
    /** @type {Refusal | undefined} The error that came last, if nothing has come since. */
    #refusal;

    /**
     * @param {URL} url
     * @param {Identity} identity
     * @param {Listener} listener
     */
    constructor(url, identity, listener) {
        this.#url = url;
        this.#identity = identity;
        this.#listener = listener;
    }

    /** Connects, in place of any earlier connection. */
    open() {
        this.#closeSocket();
        const socket = new WebSocket(this.#url);
        socket.binaryType = "arraybuffer";
        socket.onopen = () => this.#sendHello();
        socket.onmessage = ({ data }) => this.#receive(data);
        socket.onclose = ({ code }) => this.#drop(code);
        this.#socket = socket;
        this.#watchForSilence();
    }

    /** Ends the connection, and any retrying, without telling the listener. */
    close() {
        this.#closeSocket();
    }

    /** The same for good: what still waits is lost. */
    leave() {
        this.close();
        this.#whyClosed = "out";
        this.#abandon();
    }

    /** What the room is not known to have, oldest first. */
    get waiting() {
        return this.#outbox.waiting;
    }

    /**
     * Chooses the stream, for this connection and for those that follow.
     * @param {Mode} mode
     */
    setMode(mode) {
        if (mode === this.#mode) {
            return;
        }
        this.#mode = mode;
        if (this.#welcomed) {
            this.send({ type: "stream", mode });
            this.#expectFrames();
        }
    }

    /**
     * Limits the frames on the way, for this connection and for those that follow.
     * @param {number} bytes 0 for no limit.
     */
    setWindow(bytes) {
        if (bytes !== this.#windowBytes) {
            this.#windowBytes = bytes;
            this.#sendWindow();
        }
    }

    /**
     * For what matters only now: it does nothing while disconnected.
     * @param {ClientMessage} message
     */
    send(message) {
        if (this.#welcomed) {
            this.#socket?.send(JSON.stringify(message));
        }
    }

    /**
     * Sends it now, or when the connection is back.
     * @param {ClientMessage} message
     * @returns {number | undefined} Its seq, unless it is lost.
     */
    command(message) {
        return this.#post(message, { mayJoin: this.#welcomed });
    }

    /**
     * For a host's action, which is sent again until it is answered, and so must be safe to repeat.
     * @param {ClientMessage} message
     * @returns {Promise<boolean>} Whether the room did it. If not, the listener is told why.
     */
    act(message) {
        return new Promise((settle) => {
            if (this.#post(message, { settle }) === undefined) {
                settle(false);
            }
        });
    }

    /**
     * Gives a sender for one stroke's commands. The stroke takes the number of its first, which no
     * other of this player's has, even from before a reload.
     * @returns {(command: ClientMessage) => number | undefined} As command().
     */
    beginStroke() {
        /** @type {number | undefined} */
        let stroke;
        return (command) => {
            stroke ??= this.#outbox.seq + 1;
            return this.command({ ...command, stroke });
        };
    }

    /**
     * @param {ClientMessage} message
     * @param {Parameters<Outbox["add"]>[2]} options
     */
    #post(message, options) {
        const seq = this.#whyClosed
            ? undefined
            : this.#outbox.add(message, performance.now(), options);
        if (seq === undefined) {
            this.#listener.onLoss([message], this.#whyClosed ?? "full");
        } else {
            this.#flush();
            this.#listener.onWaiting();
        }
        return seq;
    }

    #flush() {
        clearTimeout(this.#flushTimer);
        if (!this.#welcomed) {
            return;
        }
        for (const command of this.#outbox.takeDue(performance.now())) {
            this.send(command);
            if (this.#timer === 0) {
                this.#watchForSilence();
            }
        }
        if (this.#outbox.hasUnsent) {
            this.#flushTimer = setTimeout(() => this.#flush(), HELD_BACK_MS);
        }
    }

    #abandon() {
        const lost = this.#outbox.clear();
        if (lost.length > 0) {
            this.#listener.onLoss(lost, "abandoned");
            this.#listener.onWaiting();
        }
    }

    #sendHello() {
        const { name, role, token, secret, invite, key = invite } = this.#identity;
        this.key = key;
        if (!token) {
            // As somebody new, it could not learn which of them the room has.
            this.#abandon();
        }
        this.#helloMode = this.#mode;
        const hello = {
            type: "hello",
            protocol: PROTOCOL_VERSION,
            mode: this.#mode,
            name,
            key,
            token,
        };
        this.#socket?.send(JSON.stringify({ ...hello, role, identity: secret }));
        this.#sendWindow();
    }

    /** It does not wait for the welcome, by when a slow link could be full. */
    #sendWindow() {
        if (this.#socket?.readyState === WebSocket.OPEN) {
            this.#socket.send(JSON.stringify({ type: "window", bytes: this.#windowBytes }));
        }
    }

    /** @param {string | ArrayBuffer} data */
    #receive(data) {
        this.#expectFrames();
        if (this.#isQuiet) {
            this.#isQuiet = false;
            this.#listener.onQuiet(false);
        }
        if (typeof data !== "string") {
            this.#refusal = undefined;
            this.#hasHadFrame = true;
            this.#retryMs = FIRST_RETRY_MS;
            this.#listener.onFrame(new Uint8Array(data));
            return;
        }
        /** @type {ServerMessage} */
        const message = JSON.parse(data);
        this.#refusal = message.type === "error" ? message : undefined;
        this.#outbox.handle(message);
        if (message.type === "welcome") {
            this.#resume(message);
        }
        if (this.#welcomed) {
            this.#listener.onMessage(message);
            this.#listener.onWaiting();
        }
    }

    /** @param {Welcome} welcome */
    #resume({ token }) {
        this.#welcomed = true;
        this.#whyClosed = undefined;
        this.#identity.token = token;
        if (this.#mode !== this.#helloMode) {
            this.send({ type: "stream", mode: this.#mode });
        }
        this.#flush();
    }

    #expectFrames() {
        if (this.#mode === "off") {
            clearTimeout(this.#timer);
            this.#timer = 0;
        } else {
            this.#watchForSilence();
        }
    }

    #watchForSilence() {
        this.#after(QUIET_MS, () => {
            this.#isQuiet = true;
            this.#after(this.#silenceLimitMs, () => this.#giveUp());
            this.#listener.onQuiet(true);
        });
    }

    #giveUp() {
        if (this.#welcomed && !this.#hasHadFrame) {
            // It may be a big keyframe on a slow link, which must get through in the end.
            this.#silenceLimitMs = Math.min(3 * this.#silenceLimitMs, LONGEST_SILENCE_LIMIT_MS);
        }
        this.#drop(0);
    }

    /** @param {number} closeCode */
    #drop(closeCode) {
        const cause = this.#refusal;
        // A proxy may close with any code, so only the server's own word is final.
        const willRetry = !(cause && FINAL_CLOSE_CODES.includes(closeCode));
        if (willRetry) {
            this.#closeSocket();
            // The jitter keeps a whole audience from returning in the same instant.
            this.#after(this.#retryMs * (0.5 + Math.random() / 2), () => this.open());
            this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
        } else if (cause?.code === "bad_key") {
            this.close(); // the same player may come back without the key
        } else {
            this.leave();
        }
        this.#listener.onDrop(cause, willRetry);
    }

    /**
     * @param {number} delayMs
     * @param {() => void} act
     */
    #after(delayMs, act) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(act, delayMs);
    }

    #closeSocket() {
        clearTimeout(this.#timer);
        this.#welcomed = this.#hasHadFrame = this.#isQuiet = false;
        this.#refusal = undefined;
        if (this.#socket) {
            this.#socket.onmessage = this.#socket.onclose = null;
            this.#socket.close();
            this.#socket = undefined;
        }
    }
}
