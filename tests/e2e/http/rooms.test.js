import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { connect, join } from "../support/client.js";
import { pngSize } from "../support/png.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer, waitUntil } from "../support/server.js";

function assertError({ status, body }, expectedStatus, cause = /./) {
    assert.equal(status, expectedStatus, JSON.stringify(body));
    assert.match(body.error.code, /^[a-z_]+$/);
    assert.match(body.error.message, cause);
}

async function roomNames(server) {
    const { body } = await server.request("GET", "/api/rooms");
    return body.rooms.map(({ name }) => name).sort();
}

test("a new server is healthy, and has the room main", async (t) => {
    const server = await startServer({ test: t });
    assert.deepEqual((await server.request("GET", "/healthz")).body, { status: "ok" });
    assert.deepEqual(await roomNames(server), ["main"]);
});

test("a room is made as asked, listed, and never shows its key again", async (t) => {
    const server = await startServer({ test: t });
    const asked = { name: "r-2", title: 'Café "<b>"', width: 33, height: 17, seed: 4294967295 };
    const { host_key: key } = await server.createRoom(asked);
    await join(t, server.socketUrl("r-2"));

    const describe = async () => (await server.request("GET", "/api/rooms/r-2")).body;
    await waitUntil("the head count", async () => (await describe()).players > 0);
    const room = await describe();
    assert.deepEqual(room, { ...room, ...asked, scene: "empty", players: 1 });
    assert.deepEqual(await roomNames(server), ["main", "r-2"]);
    const { body: list } = await server.request("GET", "/api/rooms");
    assert.ok(!JSON.stringify([room, list]).includes(key));
});

test("a room asked for with no keys gets a name, a key and the default size", async (t) => {
    const server = await startServer({ test: t });
    const [first, second] = [await server.createRoom(), await server.createRoom()];
    assert.match(first.name, /^[a-z0-9-]{1,40}$/);
    assert.deepEqual([first.width, first.height, first.title], [640, 360, first.name]);
    assert.notEqual(first.host_key, second.host_key);
});

test("of ten who ask for one name at once, nine get 409", async (t) => {
    const server = await startServer({ test: t });
    const ask = () => server.request("POST", "/api/rooms", { body: { name: "same" } });
    const answers = await Promise.all(Array.from({ length: 10 }, ask));
    const refused = answers.filter(({ status }) => status !== 201);
    assert.equal(refused.length, 9);
    for (const answer of refused) {
        assertError(answer, 409, /same/);
    }
});

test("a bad request for a room gets 400, names the cause, and makes none", async (t) => {
    const server = await startServer({ test: t });
    for (const [body, cause] of [
        ['{"name":', /JSON/],
        [{ name: "Big Room" }, /name/],
        [{ name: "" }, /name/],
        [{ name: "a".repeat(41) }, /name/],
        [{ title: "a".repeat(201) }, /title/],
        [{ width: 0 }, /width/],
        [{ height: 4097 }, /height.*4096/],
        [{ seed: 2 ** 32 }, /seed/],
        [{ widht: 100 }, /widht/],
        [{ scene: "nowhere" }, /nowhere/],
        [{ materials: { materials: [{ name: "goo", motion: "wobble" }] } }, /goo/],
    ]) {
        assertError(await server.request("POST", "/api/rooms", { body }), 400, cause);
    }
    assert.deepEqual(await roomNames(server), ["main"]);
});

test("what does not exist gets 404, and a wrong method 405", async (t) => {
    const server = await startServer({ test: t });
    for (const path of ["/api/rooms/lost", "/api/rooms/lost/image.png", "/api/lost"]) {
        assertError(await server.request("GET", path), 404);
    }
    assertError(await server.request("PUT", "/api/rooms", { body: {} }), 405);
});

test("a room has its own world and its own materials", async (t) => {
    const confetti = { name: "confetti", motion: "powder", colors: ["#ffffff"] };
    const room = await openRoom(t, { materials: { materials: [confetti] } });
    const [inside, outside] = [await room.join(), await join(t, room.server.socketUrl())];
    await inside.draw(rect("confetti", 0, 0, 6, 6));
    await inside.draw(rect("red_wall", 20, 0, 6, 6));
    assert.equal(inside.count("confetti"), 36);

    outside.post(rect("confetti", 0, 0, 6, 6));
    assert.equal((await outside.next("error", "ack")).code, "unknown_material");
    await outside.draw(rect("red_wall", 0, 0, 1, 1, { replace: true }));
    assert.equal(outside.count("red_wall"), 1);
});

test("only its host deletes a room, which sends everyone away and frees the name", async (t) => {
    const room = await openRoom(t);
    const { server, name } = room;
    const client = await room.join();
    const remove = (key) => server.request("DELETE", `/api/rooms/${name}`, { key });
    assertError(await remove(), 401);
    assertError(await remove((await server.createRoom()).host_key), 403);
    await client.draw(rect("wall", 0, 0, 5, 5));

    assert.equal((await remove(room.key)).status, 204);
    assert.equal(await client.closed(), 1001);
    assert.equal(client.messages.at(-1).code, "room_deleted");
    assertError(await server.request("GET", `/api/rooms/${name}`), 404);

    await server.createRoom({ name });
    assert.equal((await room.join()).count("wall"), 0);
    assertError(await remove(room.key), 403);
});

test("a hello that comes while its room is being deleted is answered", async (t) => {
    const room = await openRoom(t, { width: 2048, height: 2048, args: ["--max-wait", "1m"] });
    const clients = await Promise.all(Array.from({ length: 40 }, room.connect));
    const painter = await room.join({ mode: "off" });
    // Slow ticks make the deletion last, and the hellos are spread across it.
    await painter.apply(rect("water", 0, 0, 2048, 2048, { density: 50 }));
    const deleted = room.server.request("DELETE", `/api/rooms/${room.name}`, { key: room.key });
    for (const client of clients) {
        client.send({ type: "hello", protocol: 1, mode: "off" });
        await setTimeout(1);
    }
    assert.equal((await deleted).status, 204);
    for (const client of clients) {
        assert.equal(await client.closed(), 1001);
    }
});

test("a server that can have no more threads loads no more rooms, and serves the rest", async (t) => {
    const room = await openRoom(t);
    await room.join({ mode: "off" });
    // No thread can have so big a stack. Unlike a limit on their number, this also binds root.
    execFileSync("prlimit", [`--pid=${room.server.pid}`, `--stack=${2 ** 50}:`]);
    assertError(await room.server.request("GET", "/api/rooms/main/image.png"), 503, /thread/);
    const refused = await connect(t, room.server.socketUrl());
    refused.send({ type: "hello", protocol: 1 });
    assert.equal(await refused.closed(), 1013);
    const client = await room.join();
    await client.draw(rect("wall", 0, 0, 5, 5));
    assert.equal(client.count("wall"), 25);
});

test("image.png is the picture that `run --png` writes", async (t) => {
    const room = await openRoom(t);
    const wall = rect("wall", 10, 20, 30, 5);
    await (await room.join()).draw(wall);
    const { headers, body } = await room.server.request("GET", `/api/rooms/${room.name}/image.png`);
    assert.equal(headers.get("content-type"), "image/png");
    assert.deepEqual(pngSize(body), [97, 61]);

    const { folder } = await sandtable(
        "run --ticks 0 --size 97x61 --seed 7 --script wall.jsonl --png wall.png".split(" "),
        { files: { "wall.jsonl": JSON.stringify(wall) } },
    );
    assert.ok(body.equals(readFileSync(`${folder}/wall.png`)));
});
