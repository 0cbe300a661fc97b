// Changing a live room's materials, and what crosses such a change.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { NO_ADDRESS_LIMITS } from "../../bench/served/load.js";
import { ask, outcome } from "../support/answers.js";
import { join } from "../support/client.js";
import { replayed } from "../support/cluster.js";
import { loadUntil } from "../support/crowd.js";
import { openRoom, rect } from "../support/room.js";
import { startServer, temporaryFolder } from "../support/server.js";

const CHOCOLATE = {
    base: "standard",
    materials: [
        {
            name: "chocolate",
            colors: ["#5a3218"],
            motion: "solid",
            when_above: { temperature: 35, becomes: "molten_chocolate" },
        },
        // A speed of its own moves the id of every powder and solid.
        {
            name: "molten_chocolate",
            colors: ["#6b3d1e"],
            motion: "liquid",
            density: 9000,
            speed: 90,
        },
    ],
};

const pathOf = ({ name }) => `/api/rooms/${name}/materials`;
const put = (room, body, query = "") =>
    room.server.request("PUT", pathOf(room) + query, { body, key: room.key });
const packOf = async (room) => (await room.server.request("GET", pathOf(room))).body;
const idOf = (client, name) => client.welcome.materials.find((it) => it.name === name)?.id;

async function change(room, pack) {
    const { status, body } = await put(room, pack);
    assert.equal(status, 200, JSON.stringify(body));
    return body;
}

/** The name of each cell's material. */
function namesIn(client) {
    const names = new Map(client.welcome.materials.map(({ id, name }) => [id, name]));
    return Array.from(client.picture, (id) => names.get(id)).join();
}

async function comeBack(room, client, hello) {
    assert.equal(await client.closed(), 1012);
    assert.equal(client.messages.at(-1).code, "new_materials");
    return room.join({ token: client.welcome.token, ...hello });
}

test("the built-in packs are served, and may be cached", async (t) => {
    const server = await startServer({ test: t });
    for (const name of ["standard", "classic"]) {
        const { body, headers } = await server.request("GET", `/api/packs/${name}`);
        const hasCopper = body.materials.some((it) => it.name === "copper");
        assert.equal(hasCopper, name === "standard");
        const held = { headers: { "If-None-Match": headers.get("etag") } };
        assert.equal((await server.request("GET", `/api/packs/${name}`, held)).status, 304);
    }
    assert.equal((await server.request("GET", "/api/packs/other")).status, 404);
});

test("new materials reach both streams, and cells and bars keep their names", async (t) => {
    const room = await openRoom(t, { args: NO_ADDRESS_LIMITS });
    assert.deepEqual(await packOf(room), { base: "standard", materials: [] });
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    await ask(host, { type: "room", barred: ["stone"] });
    await host.draw(rect("wood", 0, 51, 20, 10));
    const turns = await room.connect({ takeFrame: () => {} });
    turns.send({ type: "hello", protocol: 1, mode: "lockstep" });
    await turns.next("welcome");

    // These wait their turns, a tenth of a second apart.
    for (let x = 30; x < 90; x++) {
        painter.post(rect("brick", x, 60, 1, 1, { gap: 6 }));
    }
    await painter.next("ack");
    const answer = await change(room, CHOCOLATE);
    assert.deepEqual([answer.changed, answer.replaced], [true, []]);
    assert.equal(await turns.closed(), 1012);
    const back = await comeBack(room, painter);
    assert.ok(painter.frames.every(({ tick }) => tick < answer.tick));
    assert.ok(back.frames[0].tick >= answer.tick);
    assert.notEqual(idOf(back, "wood"), idOf(painter, "wood"));
    assert.equal(back.welcome.seq, painter.acked.length, "the rest is to be sent again");
    assert.deepEqual(back.welcome.rules.barred, ["stone"]);
    await back.draw(rect("chocolate", 0, 41, 5, 10));
    assert.deepEqual(
        ["wood", "brick", "chocolate", "empty"].map((name) => back.count(name)),
        [200, back.welcome.seq, 50, 97 * 61 - 250 - back.welcome.seq],
    );
    await back.apply({ type: "heat", points: [[2, 45]], radius: 3, amount: 60 });
    await back.until("it to melt", () => back.count("molten_chocolate") > 0);
    const crowd = { room: room.name, painters: 1, viewers: 1, verifiers: 1, mode: "lockstep" };
    await loadUntil([room.server], crowd, ({ verified }) => verified > 0);

    assert.deepEqual(await packOf(room), CHOCOLATE);
    assert.equal((await change(room, CHOCOLATE)).changed, false);
    assert.equal((await change(room, { ...CHOCOLATE, description: "Sweet" })).changed, true);
    await back.draw(rect("wall", 96, 0, 1, 1));
    await replayed(room.server, room.name);
});

test("undo, rewind, forks, a restart and a replay cross a change", async (t) => {
    const room = await openRoom(t);
    const first = await room.join({ key: room.key });
    await ask(first, { type: "room", barred: ["stone"] });
    await first.apply(rect("glass", 0, 51, 10, 10));
    const before = await first.apply(rect("wood", 20, 51, 10, 10));
    const { tick } = await change(room, CHOCOLATE);
    const host = await comeBack(room, first);
    const painter = await room.join();
    await painter.apply(rect("chocolate", 40, 51, 10, 10));
    await host.apply(rect("chocolate", 60, 51, 10, 10));
    const counts = (client) => ["glass", "wood", "chocolate"].map((name) => client.count(name));
    for (const left of [
        [100, 100, 100],
        [100, 0, 100],
    ]) {
        await host.frameFrom((await ask(host, { type: "undo" })).tick);
        assert.deepEqual(counts(host), left);
    }
    const after = host.tick;

    const fork = async (body) => {
        const path = `/api/rooms/${room.name}/fork`;
        const { name } = (await room.server.request("POST", path, { body })).body;
        const visitor = await join(t, room.server.socketUrl(name));
        assert.deepEqual(visitor.welcome.rules.barred, ["stone"]);
        return packOf({ ...room, name });
    };
    assert.deepEqual((await fork({ tick: tick - 1, rules: true })).materials, []);
    assert.deepEqual(await fork({ tick, rules: true }), CHOCOLATE);

    assert.equal(await outcome(host, { type: "rewind", tick: before }), "done");
    const rewound = await comeBack(room, host);
    assert.equal(idOf(rewound, "chocolate"), undefined);
    assert.deepEqual([rewound.count("wood"), rewound.welcome.rules.barred], [100, ["stone"]]);
    assert.deepEqual((await packOf(room)).materials, []);
    await rewound.saved(await rewound.apply(rect("wall", 0, 0, 1, 1)));
    await ask(rewound, { type: "rewind", tick: after });

    await room.server.restart();
    const later = await join(t, room.server.socketUrl(room.name));
    assert.deepEqual([counts(later), later.welcome.rules.barred], [[100, 0, 100], ["stone"]]);
    assert.deepEqual(await packOf(room), CHOCOLATE);
    await replayed(room.server, room.name);
});

test("the answer tells what a change does away with, and a preview only tells", async (t) => {
    const gold = { name: "stone", variants: { gold_stone: "#fd0" } };
    const materials = { ...CHOCOLATE, materials: [...CHOCOLATE.materials, gold] };
    const room = await openRoom(t, { materials });
    const host = await room.join({ key: room.key });
    await host.apply(rect("chocolate", 0, 51, 10, 10));
    await host.draw(rect("gold_stone", 20, 56, 5, 5));
    const replaced = [
        { material: "gold_stone", cells: 25, by: "stone" },
        { material: "chocolate", cells: 100, by: "empty" },
    ];
    const preview = await put(room, { base: "standard" }, "?preview=true");
    assert.deepEqual(preview.body.replaced, replaced);
    assert.deepEqual(await packOf(room), materials);

    const { dropped, pack } = (await put(room, { base: "classic" }, "?preview=true")).body;
    assert.deepEqual(
        dropped.map(({ material, key }) => [material, key]),
        [["chocolate", "when_above"]],
    );
    assert.equal(pack.materials.length, 3);

    assert.deepEqual((await change(room, { base: "standard" })).replaced, replaced);
    assert.equal((await comeBack(room, host)).count("stone"), 25);
});

test("a mistake is refused with its place, and only a host may try", async (t) => {
    const room = await openRoom(t);
    const fudge = { name: "fudge", colors: ["#531"], motion: "solid" };
    const touching = (more) => ({ reactions: [{ touches: "sand", becomes: "water" }, more] });
    for (const [mistake, path] of [
        [{ name: "hot fudge" }, ["name"]],
        [{ colors: ["#531", "brown"] }, ["colors", 1]],
        [{ motion: undefined }, ["motion"]],
        [{ motion: "runny" }, ["motion"]],
        [{ density: -1 }, ["density"]],
        [{ densty: 1 }, ["densty"]],
        [{ leaves: "tofee" }, ["leaves"]],
        [{ when_above: { temperature: 9000, becomes: "water" } }, ["when_above", "temperature"]],
        [{ when_below: { temperature: 0, becomes: "ise" } }, ["when_below", "becomes"]],
        [touching({ touches: "#hoot", becomes: "ash" }), ["reactions", 1, "touches"]],
        [touching({ touches: "oil", becomes: "ash", chance: 0 }), ["reactions", 1, "chance"]],
    ]) {
        const material = { ...fudge, ...mistake };
        const { status, body } = await put(room, { base: "standard", materials: [material] });
        const { message, ...place } = body.error;
        assert.equal(status, 400);
        const expected = { code: "bad_pack", material: material.name, key: path[0], path };
        assert.deepEqual(place, expected, message);
    }
    assert.equal((await put(room, { base: "modern" })).body.error.key, "base");
    assert.equal((await put(room, "{")).body.error.code, "bad_json");
    assert.equal((await put({ ...room, key: undefined }, CHOCOLATE)).status, 401);
    assert.equal((await put({ ...room, key: "guess" }, CHOCOLATE)).status, 403);
    assert.deepEqual((await packOf(room)).materials, []);
    assert.equal((await put(room, `\uFEFF{"Base":"Classic"}\r\n`)).body.pack.base, "classic");
});

test("a room that the release stored is upgraded, and goes back", async (t) => {
    const fixture = (file) =>
        readFileSync(new URL(`../../fixtures/databases/9eb9f7b-sqlite/${file}`, import.meta.url));
    const { secrets, contents } = JSON.parse(fixture("expected.json"));
    const data = temporaryFolder({ "sandtable.db": fixture("sandtable.db") });
    const server = await startServer({ test: t, args: ["--data", data] });
    const key = secrets.rooms.golden.host_key;
    const url = server.socketUrl("golden");
    const room = { server, name: "golden", key, join: (hello) => join(t, url, hello) };
    const classic = await room.join({ key });
    await classic.apply({ type: "set", paused: true });
    const still = await classic.draw(rect("tar", 0, 0, 9, 9));
    const refusal = await ask(classic, { type: "blast", x: 9, y: 9, radius: 9 });
    assert.match(refusal.message, /PUT \{"base":"standard"\} to \/api\/rooms/);
    const pack = await packOf(room);
    assert.equal(pack.base, "classic");
    assert.equal(
        pack.materials.map(({ name }) => name).join(" "),
        "sand wall oil pollen shot tar fumes moss tar_spout",
    );
    assert.equal((await change(room, pack)).changed, false);

    const { replaced, dropped } = await change(room, { base: "standard" });
    assert.deepEqual([replaced, dropped], [[], []]);
    const upgraded = await comeBack(room, classic, { key });
    assert.equal(upgraded.welcome.rules_version, 2);
    assert.equal(namesIn(upgraded), namesIn(classic));
    assert.deepEqual(upgraded.figures.nodes, classic.figures.nodes);
    assert.deepEqual(upgraded.welcome.rules.barred, ["tar", "fire"]);
    assert.deepEqual(await packOf(room), { ...pack, base: "standard" });
    await upgraded.apply({ type: "set", ambient: 30 });

    await change(room, { base: "classic" });
    const again = await comeBack(room, upgraded, { key });
    assert.deepEqual(again.welcome.materials, classic.welcome.materials);
    assert.equal(again.frames[0].checksum, still.checksum);

    await change(room, { base: "standard" });
    const last = await comeBack(room, again, { key });
    await last.apply({ type: "set", ambient: 30, wind: 7 });
    await ask(last, { type: "rewind", tick: still.tick, keep: "settings" });
    const { welcome } = await comeBack(room, last, { key });
    assert.deepEqual([welcome.rules_version, welcome.settings.wind], [1, 7]);
    await replayed(server, "golden");
    const { tick, state_checksum } = contents.golden.history;
    assert.equal((await replayed(server, "golden", { to: tick })).state_checksum, state_checksum);
});
