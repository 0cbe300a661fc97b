// A player who lays one wall after another through any outage, as the protocol says a client should:
// it comes back with its token, and sends again whatever is above `welcome.seq`.
import assert from "node:assert/strict";
import WebSocket from "ws";
import { Client } from "./client.js";
import { waitUntil } from "./server.js";

const ROWS = 20;

export class WallBuilder {
    /** One for each connection that it has made. */
    clients = [];
    laid = 0;
    #url;
    #number;
    #timer;
    #isLaying = true;

    /** Each `number` has rows of its own in the room. */
    constructor(test, url, number) {
        this.#url = url;
        this.#number = number;
        this.#connect();
        this.#timer = setInterval(() => this.#work(), 40);
        test.after(() => this.leave());
    }

    get #client() {
        return this.clients.at(-1);
    }

    #connect() {
        const token = this.clients.findLast(({ welcome }) => welcome)?.welcome.token;
        this.socket = new WebSocket(this.#url, { handshakeTimeout: 2000 });
        const client = new Client(this.socket);
        this.socket.on("open", () => client.send({ type: "hello", protocol: 1, token }));
        this.clients.push(client);
    }

    #work() {
        const client = this.#client;
        if (client.closeCode !== null) {
            this.#connect();
        } else if (client.welcome) {
            const { width } = client.welcome.room;
            this.laid += this.#isLaying && this.laid < width * ROWS;
            while (client.seq < this.laid) {
                const [x, y] = [client.seq % width, Math.floor(client.seq / width)];
                const top = ROWS * this.#number;
                client.post({ type: "rect", material: "wall", x, y: top + y, w: 1, h: 1 });
            }
        }
    }

    /** The highest seq that one connection was told is saved. */
    static #savedBy(client) {
        const tick = client.messages.findLast(({ type }) => type === "saved")?.tick ?? -1;
        return client.acked.findLast((command) => command.tick <= tick)?.seq ?? 0;
    }

    get saved() {
        return Math.max(...this.clients.map(WallBuilder.#savedBy));
    }

    /** Every text message, of all its connections. */
    get messages() {
        return this.clients.flatMap(({ messages }) => messages);
    }

    /** Waits until a wall that it has yet to lay is saved. */
    progress() {
        const { laid } = this;
        return waitUntil("more to be saved", () => this.saved > laid);
    }

    /** Lays no more, and checks what it has been told all along. */
    async finish() {
        await this.progress();
        this.#isLaying = false;
        await waitUntil("all to be saved", () => this.saved === this.laid);
        let saved = 0;
        let acked = 0;
        for (const client of this.clients.filter(({ welcome }) => welcome)) {
            assert.ok(client.welcome.seq >= saved, "the room has lost what it called saved");
            assert.ok(!(client.failure instanceof assert.AssertionError), client.failure);
            // The welcome leaves out what a crash has lost, and counts what still waits for its tick.
            acked = Math.min(acked, client.welcome.seq);
            for (const { seq } of client.messages.filter(({ type }) => type === "ack")) {
                assert.ok(seq > acked, `seq ${seq} is acked after ${acked}`);
                acked = seq;
            }
            saved = Math.max(saved, WallBuilder.#savedBy(client));
        }
        return this.#client.frameFrom(this.#client.acked.at(-1).tick);
    }

    leave() {
        clearInterval(this.#timer);
        this.socket.terminate();
    }
}
