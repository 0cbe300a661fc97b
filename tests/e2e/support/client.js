// A client written from docs/protocol.md alone. Where a real one would ask for a resync, this one
// fails the test: over loopback, only the server can be at fault.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import WebSocket from "ws";
import {
    applyCursors,
    applyFigures,
    applyFrame,
    checksumOf,
    KEYFRAME,
    NO_FIGURES,
    parseFrame,
} from "./frames.js";
import { inTime } from "./server.js";

const USES_HAND = ["grab", "drag", "release"];

export class Client {
    /** Every text message so far. */
    messages = [];
    /** Every frame so far, each verified: { kind, tick, span, checksum, size }. */
    frames = [];
    /** The commands that the server has acked, each with its `tick` and `player`. */
    acked = [];
    /** The releases that the room has made for players who left, in the same form. */
    released = [];
    welcome = null;
    picture = null;
    figures = NO_FIGURES;
    cursors = [];
    tick = -1;
    seq = 0;
    closeCode = null;

    #socket;
    #waiting = [];
    #failure = null;
    #changes = new EventEmitter().setMaxListeners(0);

    /** `takeFrame`, if it is given, gets the binary messages instead. */
    constructor(socket, takeFrame = (bytes) => this.#receiveFrame(bytes)) {
        this.#socket = socket;
        socket.on("message", (data, isBinary) => {
            try {
                if (isBinary) {
                    takeFrame(data);
                } else {
                    this.#receiveMessage(JSON.parse(data));
                }
            } catch (error) {
                this.#failure ??= error;
            }
            this.#changes.emit("change");
        });
        socket.on("error", (error) => {
            this.#failure ??= error;
        });
        socket.on("close", (code) => {
            this.closeCode = code;
            this.#changes.emit("change");
        });
    }

    #receiveMessage(message) {
        this.messages.push(message);
        if (message.type === "welcome") {
            this.welcome = message;
            this.seq = message.seq;
        } else if (message.type === "ack") {
            const { player } = this.welcome;
            while (this.#waiting[0]?.seq <= message.seq) {
                const command = this.#waiting.shift();
                const hand = USES_HAND.includes(command.type) && { hand: message.hand };
                this.acked.push({ ...command, ...hand, tick: message.tick, player });
            }
        } else if (message.type === "released") {
            const { player, hand, tick } = message;
            this.released.push({
                type: "release",
                hand,
                tick,
                player,
                seq: Number.MAX_SAFE_INTEGER,
            });
        } else if (message.type === "error") {
            this.#waiting = this.#waiting.filter(({ seq }) => seq !== message.seq);
        }
    }

    #receiveFrame(bytes) {
        assert.ok(this.welcome, "a frame came before the welcome");
        const frame = parseFrame(bytes);
        if (frame === null) {
            return;
        }
        const { width, height } = this.welcome.room;
        const { kind, tick, span, checksum } = frame;
        if (kind === KEYFRAME) {
            assert.equal(span, 0, "a keyframe has a span");
            assert.ok(tick >= this.tick, `a keyframe went back from tick ${this.tick} to ${tick}`);
            this.picture = Buffer.alloc(width * height);
            this.figures = NO_FIGURES;
            this.cursors = [];
        } else {
            assert.ok(span > 0, "a delta repeats its tick");
            assert.equal(tick - span, this.tick, "a delta does not build on the last frame");
        }
        this.picture = applyFrame(frame, this.picture, width);
        assert.equal(checksumOf(this.picture), checksum, `the checksum of tick ${tick} is wrong`);
        this.figures = applyFigures(frame, this.figures);
        this.cursors = applyCursors(frame, this.cursors);
        this.tick = tick;
        this.frames.push({ kind, tick, span, checksum, size: bytes.length });
    }

    /** The first thing that was wrong, if any. */
    get failure() {
        return this.#failure;
    }

    get keyframes() {
        return this.frames.filter(({ kind }) => kind === KEYFRAME);
    }

    /** How many cells of the picture hold this material. */
    count(name) {
        const { id } = this.welcome.materials.find((material) => material.name === name);
        return this.picture.reduce((sum, cell) => sum + (cell === id), 0);
    }

    /** The first truthy result of `find`, which is tried after everything that arrives. */
    until(what, find) {
        const search = async () => {
            for (;;) {
                if (this.#failure) {
                    throw this.#failure;
                }
                const found = find();
                if (found) {
                    return found;
                }
                assert.equal(this.closeCode, null, `closed with ${this.closeCode} before ${what}`);
                await once(this.#changes, "change");
            }
        };
        return inTime(search(), what);
    }

    /** The first message of one of these types to arrive from now on. */
    next(...types) {
        const start = this.messages.length;
        return this.until(types.join(" or "), () =>
            this.messages.slice(start).find(({ type }) => types.includes(type)),
        );
    }

    /** The first frame at or after `tick`. */
    frameFrom(tick) {
        return this.until(`tick ${tick}`, () => this.frames.find((frame) => frame.tick >= tick));
    }

    /** The close code, once there is one. */
    closed() {
        return this.until("the connection to close", () => this.closeCode);
    }

    /** Sends an object as JSON, or a string or Buffer as it is, in a text message. */
    send(message) {
        const isRaw = typeof message === "string" || Buffer.isBuffer(message);
        this.#socket.send(isRaw ? message : JSON.stringify(message), { binary: false });
    }

    /** Sends a world command with the next seq, and returns that seq. */
    post(command) {
        const numbered = { ...command, seq: ++this.seq };
        this.#waiting.push(numbered);
        this.send(numbered);
        return numbered.seq;
    }

    /** Sends a world command, and returns the tick at which it took effect. */
    async apply(command) {
        const seq = this.post(command);
        const answer = await this.until(`an answer to seq ${seq}`, () =>
            this.messages.find((message) =>
                message.type === "ack" ? message.seq >= seq : message.seq === seq,
            ),
        );
        assert.equal(answer.type, "ack", answer.message);
        return answer.tick;
    }

    /** Applies a world command, and returns the first frame that shows it. */
    async draw(command) {
        return this.frameFrom(await this.apply(command));
    }

    /** Waits until every command has its ack or error. */
    answered() {
        return this.until("every command's answer", () => this.#waiting.length === 0);
    }

    /** Points at a cell for as long as it is connected, since a cursor at rest soon goes. */
    keepPointing(x, y) {
        const point = () => this.send({ type: "cursor", x, y });
        const timer = setInterval(point, 250).unref();
        this.#socket.on("close", () => clearInterval(timer));
        point();
    }

    /** Waits until the room has saved this tick. */
    saved(tick) {
        return this.until(`tick ${tick} to be saved`, () =>
            this.messages.find((it) => it.type === "saved" && it.tick >= tick),
        );
    }

    stopReading() {
        this.#socket.pause();
    }

    resumeReading() {
        this.#socket.resume();
    }

    /** Drops the connection, and throws if anything that came over it was wrong. */
    leave() {
        this.#socket.terminate();
        if (this.#failure) {
            throw this.#failure;
        }
    }
}

/** Opens a room's socket and says nothing. The client leaves when `test` ends. */
export async function connect(test, url, { takeFrame } = {}) {
    // A test then sees every message by itself, also when a stall has let many pile up.
    const socket = new WebSocket(url, { allowSynchronousEvents: false });
    const client = new Client(socket, takeFrame);
    test.after(() => client.leave());
    await inTime(once(socket, "open"), "the socket to open");
    return client;
}

/** Connects, says hello with these extra keys, and waits for the welcome and the first keyframe. */
export async function join(test, url, hello = {}) {
    const client = await connect(test, url);
    client.send({ type: "hello", protocol: 1, ...hello });
    await client.until("the welcome", () => client.welcome);
    if (hello.mode !== "off") {
        await client.frameFrom(0);
    }
    return client;
}

/** What the clients have had acked up to `tick`, in the order in which the room applied it. */
export function scriptOf(clients, tick) {
    return clients
        .flatMap((client, i) => [...client.acked, ...(i === 0 ? client.released : [])])
        .filter((command) => command.tick <= tick)
        .sort((a, b) => a.tick - b.tick || a.player - b.player || a.seq - b.seq)
        .map(({ player: _, ...command }) => command);
}
