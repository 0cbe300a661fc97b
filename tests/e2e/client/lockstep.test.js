// The WebAssembly that the server serves follows that server's own turns.
import assert from "node:assert/strict";
import { once } from "node:events";
import test from "node:test";
import { inflateRawSync } from "node:zlib";
import WebSocket from "ws";
import { Client } from "../support/client.js";
import { DELTA, KEYFRAME, parseHeader, SNAPSHOT, TURN } from "../support/frames.js";
import { openRoom, rect } from "../support/room.js";
import { inTime } from "../support/server.js";

const hex = (checksum) => BigInt.asUintN(64, checksum).toString(16).padStart(16, "0");

/** Follows either stream as the page does, and keeps the picture's checksum at each frame. */
class Follower {
    frames = [];
    #core;

    constructor(core) {
        this.#core = core;
    }

    #text(address) {
        const bytes = Buffer.from(this.#core.memory.buffer, address);
        return bytes.toString("utf8", 0, bytes.indexOf(0));
    }

    #check(isDone) {
        assert.ok(isDone, this.#text(this.#core.failure()));
    }

    take(bytes) {
        const { kind, tick, span, checksum, isDeflated, body } = parseHeader(bytes);
        const last = this.frames.at(-1)?.tick ?? 0;
        assert.ok(tick >= last, `the ticks went back from ${last} to ${tick}`);
        if (kind === KEYFRAME || kind === DELTA) {
            this.frames.push({ kind, tick, checksum });
            return;
        }
        const core = this.#core;
        const inflated = isDeflated ? inflateRawSync(body) : body;
        const address = core.input(inflated.length);
        new Uint8Array(core.memory.buffer).set(inflated, address);
        const state = BigInt(`0x${checksum}`);
        if (kind === SNAPSHOT) {
            assert.equal(span, 0);
            this.#check(core.load_snapshot(BigInt(tick), state));
        } else {
            this.#check(core.begin_turn(BigInt(tick), BigInt(span), state));
        }
        while (core.tick() < tick) {
            this.#check(core.step());
        }
        this.frames.push({ kind, tick, checksum: hex(core.checksum()) });
    }

    get cursors() {
        const core = this.#core;
        return Array.from({ length: core.cursor_count() }, (_, i) => ({
            player: core.cursor_player(i),
            x: core.cursor_x(i),
            y: core.cursor_y(i),
            name: this.#text(core.cursor_name(i)),
        }));
    }
}

async function follow(t, room) {
    const module = await fetch(new URL("static/lockstep.wasm", room.server.url));
    const { instance } = await WebAssembly.instantiate(await module.arrayBuffer());
    instance.exports._initialize();
    const follower = new Follower(instance.exports);
    const socket = new WebSocket(room.server.socketUrl(room.name));
    const client = new Client(socket, (bytes) => follower.take(bytes));
    t.after(() => client.leave());
    await inTime(once(socket, "open"), "the socket to open");
    client.send({ type: "hello", protocol: 1, mode: "lockstep" });
    const frame = (kind, from) =>
        client.until(`a frame of kind ${kind}`, () =>
            follower.frames.find((it) => it.kind === kind && it.tick >= from),
        );
    await frame(SNAPSHOT, 0);
    return { client, follower, frame };
}

test("a follower keeps to `run` across commands, an undo and switches of mode", async (t) => {
    const room = await openRoom(t, { scene: "flock", width: 160, height: 120 });
    const replays = (acked, frame) =>
        room.assertReplays([{ acked, released: [] }], frame, { scene: "flock" });
    const ada = await room.join();
    const { client, follower, frame } = await follow(t, room);
    await ada.apply({ type: "rope", from: [10, 10], to: [80, 10], nodes: 10, pinned: "start" });
    for (let x = 10; x < 60; x += 10) {
        const points = [x, x + 10].map((across) => [across, 5]);
        await ada.apply({ type: "brush", material: "sand", radius: 3, points });
    }
    const kept = [...ada.acked];
    const poured = await ada.apply(rect("water", 20, 0, 40, 10));
    await replays(ada.acked, await frame(TURN, poured + 10));

    ada.send({ type: "undo", seq: ++ada.seq });
    const undone = (await ada.next("done")).tick;
    assert.equal((await frame(SNAPSHOT, undone)).tick, undone);
    await replays(kept, await frame(TURN, undone + 10));

    const last = () => follower.frames.at(-1).tick;
    for (const [mode, kind] of [
        ["delta", DELTA],
        ["lockstep", TURN],
        ["delta", DELTA],
        ["lockstep", TURN],
    ]) {
        client.send({ type: "stream", mode });
        const drawn = await ada.apply(rect("oil", 5 * kept.length, 0, 5, 5));
        kept.push(ada.acked.at(-1));
        await replays(kept, await frame(kind, Math.max(drawn, last()) + 1));
    }
});

test("both streams name a cursor, also to one who comes later", async (t) => {
    const room = await openRoom(t);
    const [ada, bo] = [await room.join({ name: "<b>Ada" }), await room.join()];
    ada.keepPointing(96, 7);
    const expected = [{ player: ada.welcome.player, x: 96, y: 7, name: "<b>Ada" }];
    await bo.until("a cursor", () => bo.cursors.length > 0);
    assert.deepEqual(bo.cursors, expected);
    const { client, follower } = await follow(t, room);
    await client.until("a cursor", () => follower.cursors.length > 0);
    assert.deepEqual(follower.cursors, expected);
    ada.leave();
    await bo.until("no cursor", () => bo.cursors.length === 0);
    await client.until("no cursor", () => follower.cursors.length === 0);
});

test("a mismatch heals with a snapshot, and is logged on one line and counted", async (t) => {
    const room = await openRoom(t);
    const { client, follower } = await follow(t, room);
    const snapshots = () => follower.frames.filter(({ kind }) => kind === SNAPSHOT).length;
    for (let i = 0; i < 50; i++) {
        client.send({ type: "resync", mismatch: { tick: 12 + i, browser: "Lynx\nerror: no" } });
    }
    await client.until("a snapshot", () => snapshots() > 1);
    const lines = () => room.server.log.split("\n").filter((line) => line.includes("mismatch"));
    await client.until("a line in the log", () => lines().length > 0);
    assert.match(lines()[0], /mismatch at tick 12 \(1 since .*browser: Lynx\\x0aerror: no$/);
    assert.ok(lines().length < 10, "the log is flooded");

    await client.until("a second line", () => {
        client.send({ type: "resync", mismatch: { tick: "soon", browser: 5 } });
        return lines().at(-1).endsWith("browser: unknown");
    });
    assert.ok(Number(/\((\d+) since/.exec(lines().at(-1))[1]) > 50);
});

test("the welcome's build stays the same across a restart", async (t) => {
    const room = await openRoom(t);
    const { build } = (await room.join()).welcome;
    assert.match(build, /^(?!0{16})[0-9a-f]{16}$/);
    await room.server.restart();
    assert.equal((await room.join()).welcome.build, build);
});
