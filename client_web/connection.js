// The room's WebSocket: says hello, numbers commands, and comes back by itself after a drop.

/** @import { Identity } from "./identity.js" */
/** @import { ClientMessage, Refusal, ServerMessage } from "./messages.js" */

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} onMessage
 * @property {(frame: Uint8Array<ArrayBuffer>) => void} onFrame
 * @property {(cause: Refusal | undefined, willRetry: boolean) => void} onDrop
 */

const PROTOCOL = 1;
const FINAL_CLOSE_CODES = [1000, 1001, 1008];
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
// Even a still room sends a frame a second, so silence means a dead link.
const FIRST_SILENCE_MS = 5000;
const LONGEST_SILENCE_MS = 80_000;

export class Connection {
    #url;
    #identity;
    #listener;
    /** @type {WebSocket | undefined} */
    #socket;
    #welcomed = false;
    #seq = 0;
    #retryMs = FIRST_RETRY_MS;
    #silenceMs = FIRST_SILENCE_MS;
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
        this.close();
        const socket = new WebSocket(this.#url);
        socket.binaryType = "arraybuffer";
        socket.onopen = () => {
            const { name, key, token } = this.#identity;
            const hello = { type: "hello", protocol: PROTOCOL, mode: "delta", name, key, token };
            socket.send(JSON.stringify(hello));
        };
        socket.onmessage = ({ data }) => this.#receive(data);
        socket.onclose = ({ code }) => this.#drop(code);
        this.#socket = socket;
        this.#watchForSilence();
    }

    /**
     * Does nothing while disconnected: a stroke that landed seconds late would only surprise.
     * @param {ClientMessage} message
     */
    send(message) {
        if (this.#welcomed) {
            this.#socket?.send(JSON.stringify(message));
        }
    }

    /**
     * @param {ClientMessage} command
     * @returns {number | undefined} Its seq, if it was sent.
     */
    command(command) {
        this.send({ ...command, seq: ++this.#seq });
        return this.#welcomed ? this.#seq : undefined;
    }

    /**
     * Gives a sender for one stroke's commands. The stroke takes the number of its first, which no
     * other of this player's has, even from before a reload.
     * @returns {(command: ClientMessage) => void}
     */
    beginStroke() {
        /** @type {number | undefined} */
        let stroke;
        return (command) => {
            stroke ??= this.#seq + 1;
            this.command({ ...command, stroke });
        };
    }

    /** @param {string | ArrayBuffer} data */
    #receive(data) {
        this.#watchForSilence();
        if (typeof data !== "string") {
            this.#refusal = undefined;
            this.#retryMs = FIRST_RETRY_MS;
            this.#listener.onFrame(new Uint8Array(data));
            return;
        }
        /** @type {ServerMessage} */
        const message = JSON.parse(data);
        this.#refusal = message.type === "error" ? message : undefined;
        if (message.type === "welcome") {
            this.#welcomed = true;
            this.#identity.token = message.token;
            this.#seq = Math.max(this.#seq, message.seq);
        }
        if (this.#welcomed) {
            this.#listener.onMessage(message);
        }
    }

    #watchForSilence() {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => {
            // It may instead be a big keyframe on a slow link, which must get through in the end.
            this.#silenceMs = Math.min(2 * this.#silenceMs, LONGEST_SILENCE_MS);
            this.#drop(0);
        }, this.#silenceMs);
    }

    /** @param {number} closeCode */
    #drop(closeCode) {
        const cause = this.#refusal;
        // A proxy may close with any code, so only the server's own word is final.
        const willRetry = !(cause && FINAL_CLOSE_CODES.includes(closeCode));
        this.close();
        if (willRetry) {
            // The jitter keeps a whole audience from returning in the same instant.
            this.#timer = setTimeout(() => this.open(), this.#retryMs * (0.5 + Math.random() / 2));
            this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
        }
        this.#listener.onDrop(cause, willRetry);
    }

    /** Ends the connection, and any retrying, without telling the listener. */
    close() {
        clearTimeout(this.#timer);
        this.#welcomed = false;
        this.#refusal = undefined;
        if (!this.#socket) {
            return;
        }
        this.#socket.onmessage = null;
        this.#socket.onclose = null;
        this.#socket.close();
        this.#socket = undefined;
    }
}
