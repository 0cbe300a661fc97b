// Instruments under a room's rules and in its history, and lesson files.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, outcome } from "../support/answers.js";
import { openRoom, rect } from "../support/room.js";

const COUNTER = { type: "counter", material: "wall", x: 0, y: 0, w: 20, h: 20 };

/** The values of the first instrument, as a client that follows the protocol has them. */
function valuesOf({ messages }) {
    let values = [];
    for (const { from, instruments } of messages.filter(({ type }) => type === "readings")) {
        values = instruments[0] ? [...values.slice(0, from), ...instruments[0].values] : [];
    }
    return values;
}

const sees = (client, values) =>
    client.until(`the readings ${values}`, () => valuesOf(client).join() === values.join());

async function openPaused(t, options) {
    const room = await openRoom(t, options);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    await host.apply({ type: "set", paused: true });
    return { room, host, painter };
}

test("the chart follows an undo, a rewind and a restart, and a newcomer gets all of it", async (t) => {
    const { room, host, painter } = await openPaused(t);
    await host.apply(COUNTER);
    await host.apply({ type: "set", steps: 30 });
    await sees(painter, [0, 0]);
    const { tick } = await ask(painter, rect("wall", 0, 0, 5, 1, { stroke: 1 }));
    await host.apply({ type: "set", steps: 30 });
    await sees(painter, [0, 0, 5]);
    await ask(painter, { type: "undo" });
    await sees(painter, [0, 0, 0]);
    await ask(host, { type: "rewind", tick });
    await sees(painter, [0, 0]);
    await room.server.restart();
    const newcomer = await room.join({ mode: "off" });
    await sees(newcomer, [0, 0]);
    await ask(newcomer, { type: "remove_instrument", instrument: 1 });
    await sees(newcomer, []);
});

test("a region protects an instrument, a barred material may be counted, and the question is a host's", async (t) => {
    const { host, painter } = await openPaused(t);
    await ask(host, { type: "room", barred: ["wall"], regions: [{ x: 19, y: 19, w: 2, h: 2 }] });
    await host.apply(COUNTER);
    for (const type of ["rename_instrument", "remove_instrument", "clear_readings"]) {
        assert.equal(await outcome(painter, { type, instrument: 1, name: "x" }), "protected", type);
    }
    assert.equal(await outcome(painter, { ...COUNTER, x: 40 }), "ack");
    assert.equal(await outcome(painter, { type: "remove_instrument", instrument: 2 }), "ack");
    assert.equal(await outcome(painter, { ...COUNTER, x: 40, name: "a\nb" }), "out_of_range");
    assert.equal(await outcome(painter, { type: "question", text: "Why?" }), "forbidden");
});

test("a lesson file has a room's materials and rules, but neither its readings nor its freeze", async (t) => {
    const goo = { name: "goo", motion: "solid", colors: ["#123456"] };
    const materials = { base: "standard", materials: [goo] };
    const { room, host } = await openPaused(t, { title: "Goo", materials });
    await host.apply(rect("goo", 0, 0, 3, 3));
    await host.apply({ ...COUNTER, material: "goo" });
    await host.apply({ type: "set", steps: 1 });
    await sees(host, [9]);
    await ask(host, { type: "room", barred: ["goo"], undo: false, budget: 99, frozen: true });
    const path = `/api/rooms/${room.name}/lesson`;
    assert.equal((await room.server.request("GET", path)).status, 401);
    const { body: file } = await room.server.request("GET", path, { key: room.key });

    await room.server.request("DELETE", `/api/rooms/${room.name}`, { key: room.key });
    const open = (body) => room.server.request("POST", `/api/forks?name=${room.name}`, { body });
    const damaged = Buffer.from(file);
    damaged[60] ^= 1;
    assert.equal((await open(damaged)).body.error.code, "damaged");
    assert.equal((await open(file.subarray(0, -1))).body.error.code, "cut_short");
    assert.equal((await open(file)).body.title, "Goo");
    const pupil = await room.join();
    const { barred, undo, budget, frozen } = pupil.welcome.rules;
    assert.deepEqual([barred, undo, budget, frozen], [["goo"], false, 99, false]);
    const { instruments } = await pupil.until("readings", () =>
        pupil.messages.find(({ type }) => type === "readings"),
    );
    assert.deepEqual([instruments[0].now, instruments[0].values], [9, []]);
});
