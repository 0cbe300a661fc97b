import assert from "node:assert/strict";
import test from "node:test";
import { join } from "../support/client.js";
import { openRoom, rect } from "../support/room.js";
import { startServer } from "../support/server.js";

/** Sends an undo, revert or rewind, and returns the first frame that shows it once it is saved. */
async function restore(client, request) {
    const answered = client.next("done", "error");
    client.send({ ...request, seq: ++client.seq });
    const answer = await answered;
    assert.deepEqual([answer.type, answer.seq], ["done", client.seq], answer.message);
    await client.saved(answer.tick);
    return client.frameFrom(answer.tick);
}

test("undos equal `run` without their strokes, across a kill", async (t) => {
    const room = await openRoom(t);
    const [ada, bo] = [await room.join(), await room.join()];
    await ada.apply(rect("wood", 20, 40, 30, 10));
    await ada.apply(rect("fire", 20, 50, 30, 2, { stroke: 1 }));
    await bo.apply(rect("water", 30, 0, 10, 10));
    await ada.apply(rect("fire", 20, 38, 30, 2, { stroke: 1 }));
    await bo.apply(rect("sand", 25, 0, 20, 10));
    const [wood, ...fire] = ada.acked;
    const [water] = bo.acked;
    const only = (...acked) => [{ acked, released: [] }];
    await room.assertReplays(only(wood, ...fire, water), await restore(bo, { type: "undo" }));

    await room.server.kill();
    await room.server.start();
    const returned = await room.join({ token: ada.welcome.token });
    await room.assertReplays(only(wood, water), await restore(returned, { type: "undo" }));
    assert.equal(returned.count("wood"), 300);

    const host = await room.join({ key: room.key });
    const revert = { type: "revert", player: bo.welcome.player, tick: 0 };
    await room.assertReplays(only(wood), await restore(host, revert));
    await restore(host, { type: "rewind", tick: 0 });
    assert.equal(host.count("wood"), 0);
});

test("undo stays off after a restart", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key });
    assert.equal(host.welcome.room.undo, true);
    const announced = host.next("room");
    host.send({ type: "room", undo: false });
    assert.deepEqual(await announced, { type: "room", ...host.welcome.rules, undo: false });
    await room.server.restart();
    assert.equal((await room.join()).welcome.room.undo, false);
});

test("a room can be deleted while it rebuilds", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key });
    const tick = await host.apply(rect("water", 0, 0, 97, 30));
    // Rewinds are not rationed, so each answer brings another, and one is always under way.
    const rewind = () => host.send({ type: "rewind", tick, seq: ++host.seq });
    const answers = () => host.messages.filter(({ type }) => type === "done").length;
    const first = host.seq;
    const rewinding = host.until("the room to go", () => {
        while (host.seq - first < answers() + 40) {
            rewind();
        }
        return host.closeCode;
    });
    await host.next("done");
    const path = `/api/rooms/${room.name}`;
    assert.equal((await room.server.request("DELETE", path, { key: room.key })).status, 204);
    await rewinding;
    assert.equal(host.messages.at(-1).code, "room_deleted");
    assert.equal((await room.server.request("GET", "/healthz")).status, 200);
    await room.server.restart();
    assert.equal((await room.server.request("GET", path)).status, 404);
});

test("a revert past the kept history is refused, and not done by half", async (t) => {
    const server = await startServer({ test: t, args: ["--keep-history", "1s"] });
    const { name, host_key: key } = await server.createRoom({ width: 64, height: 64 });
    const host = await join(t, server.socketUrl(name), { key });
    const vandal = await join(t, server.socketUrl(name));
    const early = await vandal.apply(rect("wall", 0, 0, 1, 1));
    // History is cut at snapshots, and each undo makes one.
    let tick = early;
    for (const ticksLater of [0, 75]) {
        await host.frameFrom(tick + ticksLater);
        await host.apply(rect("wall", 9, 9, 1, 1));
        ({ tick } = await restore(host, { type: "undo" }));
    }
    const late = await vandal.apply(rect("wall", 1, 0, 1, 1));
    const revert = { type: "revert", player: vandal.welcome.player };
    host.send({ ...revert, tick: early, seq: ++host.seq });
    assert.equal((await host.next("done", "error")).code, "out_of_range");
    await restore(host, { ...revert, tick: late });
    assert.match(server.log, new RegExp(`"${name}" has dropped its history before tick \\d+`));
    assert.equal(host.count("wall"), 1);
});
