import assert from "node:assert/strict";
import { once } from "node:events";
import { test } from "node:test";
import WebSocket from "ws";
import { ask, outcome } from "../support/answers.js";
import { Client, join } from "../support/client.js";
import { openRoom, rect } from "../support/room.js";
import { startServer } from "../support/server.js";

/** "welcome", or the code of the refusal. */
async function knock(t, url, hello, localAddress = "127.0.0.1") {
    const socket = new WebSocket(url, { localAddress });
    const client = new Client(socket);
    t.after(() => client.leave());
    await once(socket, "open");
    client.send({ type: "hello", protocol: 1, mode: "off", ...hello });
    const answer = await client.until("an answer", () => client.messages[0]);
    return answer.code ?? answer.type;
}

const dot = (x) => rect("wall", x, 0, 1, 1);

test("players with one identity share a role, a budget and a ban, across a restart", async (t) => {
    const room = await openRoom(t);
    const identity = "the same browser";
    const host = await room.join({ key: room.key, identity });
    const [first, second] = [await room.join({ identity }), await room.join({ identity })];
    assert.equal(first.welcome.role, "painter", "an owner's role needs the key");
    const { player } = first.welcome;

    await ask(host, { type: "room", budget: 10, newcomers: "viewer", frozen: true });
    await ask(host, { type: "player", player, chosen: true });
    await second.apply(rect("wall", 0, 0, 6, 1));
    assert.equal(await outcome(first, rect("wall", 0, 1, 6, 1)), "over_budget");
    const third = await room.join({ identity });
    const { role, chosen, paint } = third.welcome;
    assert.deepEqual([role, chosen, paint], ["painter", true, 4]);
    assert.equal((await room.join({ identity: "some other browser" })).welcome.role, "viewer");

    await ask(host, { type: "ban", player, address: true });
    assert.deepEqual([await second.closed(), await third.closed()], [1008, 1008]);
    assert.equal((await ask(host, { type: "roster", banned: true })).total, 1);

    await room.server.restart();
    const url = room.server.socketUrl(room.name);
    const elsewhere = "127.0.0.2";
    assert.equal(await knock(t, url, { identity }, elsewhere), "banned");
    assert.equal(await knock(t, url, { token: second.welcome.token }, elsewhere), "banned");
    assert.equal(await knock(t, url, { identity: "some other browser" }), "welcome");
    assert.equal(await knock(t, url, { identity: "guessable" }), "bad_hello");
    await ask(await join(t, url, { key: room.key }), { type: "unban", player: player + 1 });
    assert.equal(await knock(t, url, { identity }), "welcome");
});

test("35 pupils behind one address all draw, and banning one spares the rest", async (t) => {
    const room = await openRoom(t);
    const url = room.server.socketUrl(room.name);
    const teacher = await room.join({ key: room.key });
    const pupils = await Promise.all(
        Array.from({ length: 35 }, (_, i) => room.join({ name: `Pupil ${i}`, mode: "off" })),
    );
    const drawRow = async (painters, y) => {
        const ticks = painters.map((it, x) => it.apply(rect("wall", x, y, 1, 1)));
        await teacher.frameFrom(Math.max(...(await Promise.all(ticks))));
    };
    await drawRow(pupils, 0);
    assert.equal(teacher.count("wall"), 35);

    const [vandal, ...rest] = pupils;
    await vandal.apply(rect("wood", 40, 20, 30, 30));
    const { players } = await ask(teacher, { type: "who", x: 50, y: 30 });
    assert.deepEqual(
        players.map((it) => it.name),
        ["Pupil 0"],
    );
    const { player } = players[0];
    await ask(teacher, { type: "ban", player });
    assert.equal(await vandal.closed(), 1008);
    assert.equal(vandal.messages.at(-1).code, "banned");
    assert.equal(await outcome(teacher, { type: "revert", player }), "done");

    await drawRow(rest, 1);
    assert.deepEqual([teacher.count("wall"), teacher.count("wood")], [2 * 34, 0]);
    assert.equal(await knock(t, url, { token: vandal.welcome.token }), "banned");
    assert.equal(await knock(t, url, { name: "Latecomer" }), "welcome");

    await ask(teacher, { type: "ban", player, address: true });
    await drawRow(rest, 2);
    assert.equal(teacher.count("wall"), 3 * 34);
    assert.equal(await knock(t, url, {}), "banned");
    assert.equal(await knock(t, url, {}, "127.0.0.2"), "welcome");
    assert.equal(await knock(t, url, { token: rest[0].welcome.token }), "welcome");
    assert.equal(await knock(t, url, { key: room.key }), "welcome");
    assert.equal(await knock(t, url, { key: room.key, role: "viewer" }), "welcome");
});

test("rules, roles, budgets, bans and who drew last across a restart", async (t) => {
    const room = await openRoom(t);
    const url = room.server.socketUrl(room.name);
    const before = [await room.join({ key: room.key })];
    for (const name of ["Chosen", "Deputy", "Vandal"]) {
        before.push(await room.join({ name }));
    }
    const [, chosen, deputy, vandal] = before.map((it) => it.welcome.player);
    const rules = {
        frozen: true,
        newcomers: "viewer",
        undo: false,
        barred: ["fire"],
        bodies: false,
        birds: false,
        heat: false,
        force: false,
        chat: true,
        controls: true,
        regions: [{ x: 0, y: 50, w: 97, h: 11 }],
        budget: 100,
        refill: 0,
    };
    await ask(before[0], { type: "room", ...rules });
    await ask(before[0], { type: "player", player: chosen, chosen: true });
    await ask(before[0], { type: "player", player: deputy, role: "host" });
    await ask(before[0], { type: "ban", player: vandal, address: true });
    assert.equal((await ask(before[1], rect("wall", 0, 0, 10, 3))).paint, 70);

    await room.server.restart();
    const back = (i) => room.join({ token: before[i].welcome.token });
    const [owner, painter, cohost] = [await back(0), await back(1), await back(2)];
    assert.deepEqual(painter.welcome.rules, rules);
    assert.deepEqual([painter.welcome.may_draw, painter.welcome.paint], [true, 70]);
    assert.deepEqual([owner.welcome.owner, cohost.welcome.owner], [true, false]);
    assert.equal(await outcome(painter, rect("fire", 0, 5, 1, 1)), "barred");
    const { players } = await ask(cohost, { type: "who", x: 5, y: 1 });
    assert.deepEqual(
        players.map((it) => [it.name, it.commands]),
        [["Chosen", 1]],
    );
    assert.equal(await knock(t, url, { token: before[3].welcome.token }), "banned");
    assert.equal(await knock(t, url, {}), "banned");
    await ask(owner, { type: "unban", player: vandal });
    assert.equal((await room.join()).welcome.role, "viewer");
    assert.equal(await outcome(await back(3), dot(0)), "frozen");
});

test("slow motion and single steps replay", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key });
    const grainRow = () => Math.floor(host.picture.findIndex((cell) => cell !== 0) / 97);
    await host.apply({ type: "set", paused: true });
    await host.draw(rect("sand", 5, 0, 1, 1));
    await host.frameFrom((await host.apply({ type: "set", steps: 3 })) + 10);
    assert.equal(grainRow(), 3);
    const tick = await host.apply({ type: "set", paused: false, slow: 4 });
    await room.assertReplays([host], await host.frameFrom(tick + 20));
});

test("the operator's limits on players refuse at once, and name the figure", async (t) => {
    const limits = { players: 3, commands: 1, paint: 7, undos: 1, resyncs: 1 };
    const args = Object.entries(limits).flatMap(([name, n]) => [`--max-${name}`, `${n}`]);
    const server = await startServer({ test: t, args });
    const { name, host_key: key } = await server.createRoom({ width: 97, height: 61 });
    const url = server.socketUrl(name);
    const [hasty, lavish, fickle] = [await join(t, url), await join(t, url), await join(t, url)];
    assert.equal(await knock(t, url, {}), "room_full");
    assert.equal(await knock(t, url, { key }), "welcome");

    const refusal = hasty.next("error");
    for (let i = 0; i < 100; i++) {
        hasty.post(rect("wall", 0, 0, 0, 0));
    }
    assert.match((await refusal).message, /1 commands a second/);
    await hasty.answered();
    assert.ok(hasty.acked.length >= 10, "a burst of ten seconds' worth passes");

    await lavish.apply(rect("wall", 0, 0, 97, 61));
    assert.match((await ask(lavish, dot(0))).message, /7 cells a second/);
    assert.equal(await outcome(lavish, { type: "undo" }), "done");
    assert.match((await ask(lavish, { type: "undo" })).message, /undo 1 a minute/);

    fickle.send({ type: "resync" });
    await fickle.until("a second keyframe", () => fickle.keyframes.length === 2);
    assert.equal(await outcome(fickle, { type: "resync" }), "too_fast");
    assert.equal(await outcome(fickle, { type: "stream", mode: "lockstep" }), "too_fast");
    await fickle.draw(dot(1));
});
