import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { join } from "../support/client.js";
import { scrape } from "../support/metrics.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer, temporaryFolder, waitUntil } from "../support/server.js";

const savingState = (client, what, matches) =>
    client.until(what, () => {
        const latest = client.messages.findLast(({ type }) => type === "saving");
        return latest && matches(latest);
    });

async function unloaded(server, name) {
    const describe = async () => (await server.request("GET", `/api/rooms/${name}`)).body;
    await waitUntil("the room to unload", async () => !(await describe()).loaded);
    return describe();
}

/** The kernel then fails every write past this size, for root too. */
const limitFiles = (server, bytes) =>
    execFileSync("prlimit", [`--pid=${server.pid}`, `--fsize=${bytes}:`]);

test("a restart keeps the world, the room's key, and a player's token, role and seq", async (t) => {
    const room = await openRoom(t, { title: "Übung" });
    const before = await room.join({ name: "Ada", key: room.key });
    const { tick } = await before.draw(rect("water", 0, 0, 50, 20));
    await room.server.restart();

    const after = await room.join({ token: before.welcome.token });
    const { player, name, role, seq } = after.welcome;
    assert.deepEqual([player, name, role, seq], [1, "Ada", "host", 1]);
    assert.equal(after.welcome.room.title, "Übung");
    assert.ok(after.tick >= tick);
    await room.assertReplays([before, after], await after.draw(rect("sand", 60, 0, 9, 9)));
    assert.equal((await room.join({ key: room.key })).welcome.player, 2);

    for (const file of readdirSync(room.server.dataFolder)) {
        const contents = readFileSync(`${room.server.dataFolder}/${file}`);
        assert.ok(!contents.includes(room.key) && !contents.includes(before.welcome.token), file);
    }
});

test("a key can be replaced while the disk fails, and the answer says that it is unsaved", async (t) => {
    const { server, name, key, join } = await openRoom(t);
    await join();
    const path = `/api/rooms/${name}/access`;
    limitFiles(server, 0);
    const { status, body } = await server.request("POST", path, {
        key,
        body: { new_host_key: true },
    });
    assert.equal(status, 202);
    assert.equal((await server.request("GET", path, { key })).status, 403);
    limitFiles(server, "unlimited");
    await server.restart();
    assert.equal((await server.request("GET", path, { key: body.host_key })).status, 200);
});

test("kill -9 in the midst of drawing loses nothing that was reported saved", async (t) => {
    const room = await openRoom(t, { height: 200 });
    // A kill can fall between a write and its acks, and the ticks of those commands are then
    // unknown. So they lay bricks, which look the same whenever they were laid, above falling sand.
    const brick = (seq) => rect("wall", seq % 97, Math.floor(seq / 97), 1, 1);
    const pours = new Map();
    let client = await room.join();
    for (let round = 0; round < 5; round++) {
        const painter = client;
        await painter.apply(rect("sand", 9 * round, 100, 30, 5));
        pours.set(painter.seq, painter.acked[0]);
        const laying = setInterval(() => painter.post(brick(painter.seq)), 5);
        try {
            await painter.next("saved");
            await setTimeout(round * 53);
            await room.server.kill();
            await painter.closed();
        } finally {
            clearInterval(laying);
        }
        await room.server.start();
        const saved = painter.messages.findLast(({ type }) => type === "saved");
        const { tick } = (await room.server.request("GET", `/api/rooms/${room.name}`)).body;
        assert.ok(tick >= saved.tick, `it resumed at ${tick}, before ${saved.tick}`);

        client = await room.join({ token: painter.welcome.token });
        const { seq } = client.welcome;
        for (const command of painter.acked) {
            assert.equal(command.seq <= seq, command.tick <= tick, `seq ${command.seq} of ${seq}`);
        }
        const held = (_, i) => pours.get(i + 1) ?? { ...brick(i), tick: 0 };
        const acked = Array.from({ length: seq }, held);
        assert.equal(client.count("wall"), seq - pours.size);
        await room.assertReplays([{ acked, released: [] }], client.frames[0]);
    }
});

test("an empty room gives up its thread, and comes back as it was left", async (t) => {
    const room = await openRoom(t);
    assert.equal((await unloaded(room.server, room.name)).tick, 0);
    const first = await room.join();
    await first.draw(rect("water", 0, 0, 50, 20));
    const threads = () => readdirSync(`/proc/${room.server.pid}/task`).length;
    const threadsInUse = threads();
    first.leave();
    const { tick } = await unloaded(room.server, room.name);
    await waitUntil("its thread to end", () => threads() < threadsInUse);

    const second = await room.join({ token: first.welcome.token });
    assert.ok(second.tick >= tick && second.welcome.seq === 1);
    await room.assertReplays([first], second.frames[0]);
});

test("a failing disk is announced, bounds play, and is caught up with", async (t) => {
    const server = await startServer({ test: t, args: ["--max-unsaved", "2s"] });
    const { name, host_key: key } = await server.createRoom({ width: 97, height: 61 });
    const client = await join(t, server.socketUrl(name));
    await client.saved(await client.apply(rect("wall", 0, 0, 1, 1)));

    limitFiles(server, 1);
    const tick = await client.apply(rect("wall", 1, 0, 1, 1));
    await savingState(client, "saving to stop", ({ ok }) => !ok);
    const health = await server.request("GET", "/healthz");
    assert.deepEqual([health.status, health.body.error.code], [503, "not_saving"]);
    const failing = await scrape(server);
    assert.equal(failing.sandtable_saving, 0);
    assert.ok(failing.sandtable_unsaved_batches > 0 && failing.sandtable_unsaved_bytes > 0);
    assert.equal((await server.request("POST", "/api/rooms")).status, 503);
    assert.equal((await server.request("DELETE", `/api/rooms/${name}`, { key })).status, 503);
    await savingState(await join(t, server.socketUrl(name)), "a newcomer to hear", ({ ok }) => !ok);

    await savingState(client, "the bound", ({ refusing }) => refusing);
    client.post(rect("wall", 2, 0, 1, 1));
    assert.equal((await client.next("error", "ack")).code, "not_saving");
    assert.ok(!client.messages.some((it) => it.type === "saved" && it.tick >= tick));

    limitFiles(server, "unlimited");
    await client.saved(tick);
    await savingState(client, "saving to resume", ({ ok }) => ok);
    assert.equal((await server.request("GET", "/healthz")).status, 200);
    await client.saved(await client.apply(rect("wall", 3, 0, 1, 1)));
    await server.kill();
    await server.start();
    assert.equal((await join(t, server.socketUrl(name))).count("wall"), 3);
});

test("a server that cannot save as it stops says so, and fails", async (t) => {
    const server = await startServer();
    const client = await join(t, server.socketUrl());
    limitFiles(server, 1);
    await client.apply(rect("wall", 0, 0, 1, 1));
    await assert.rejects(server.stop(), /ended with 1.*1 room could not be saved/s);
});

test("a deleted room stays deleted, and its name starts afresh", async (t) => {
    const { server, name, key, join: joinRoom } = await openRoom(t);
    await (await joinRoom()).draw(rect("wall", 0, 0, 5, 5));
    assert.equal((await server.request("DELETE", `/api/rooms/${name}`, { key })).status, 204);
    await server.kill();
    await server.start();
    assert.equal((await server.request("GET", `/api/rooms/${name}`)).status, 404);
    await server.createRoom({ name });
    const client = await joinRoom();
    assert.deepEqual([client.count("wall"), client.welcome.player], [0, 1]);
});

test("a second server on the same folder is refused", async (t) => {
    const { dataFolder } = await startServer({ test: t });
    assert.equal(statSync(dataFolder).mode & 0o077, 0);
    const second = await sandtable(["serve", "--listen", "127.0.0.1:0", "--data", dataFolder]);
    assert.deepEqual([second.status, second.stdout], [1, ""]);
    assert.ok(second.stderr.includes(`${dataFolder} is in use`), second.stderr);
});

test("a folder or a time that cannot be used is named", async () => {
    const text = "These are somebody's notes, and no database at all.";
    const folder = temporaryFolder({ "sandtable.db": text });
    for (const [flag, value, status, complaint] of [
        ["--data", folder, 1, /sandtable.db: file is not a database/],
        ["--data", `${folder}/sandtable.db/below`, 1, /cannot make the folder .*Not a directory/],
        ["--data", "", 2, /--data must name/],
        ["--keep-history", "12", 2, /such as 90s/],
        ["--max-unsaved", "0s", 2, /such as 90s/],
    ]) {
        const result = await sandtable(["serve", "--listen", "127.0.0.1:0", flag, value]);
        assert.equal(result.status, status, result.stderr);
        assert.match(result.stderr, complaint);
    }
    assert.equal(readFileSync(`${folder}/sandtable.db`, "utf8"), text);
});

test("a backup of a running server can be served, and replaces nothing", async (t) => {
    const room = await openRoom(t);
    const client = await room.join();
    await client.saved(await client.apply(rect("water", 0, 0, 50, 20)));
    const copy = `${temporaryFolder()}/backups/monday`;
    const args = ["backup", "--data", room.server.dataFolder, "--to", copy];
    assert.equal((await sandtable(args)).status, 0);
    assert.match((await sandtable(args)).stderr, /is there already/);
    await client.saved(await client.apply(rect("wall", 60, 0, 1, 1)));

    const restored = await startServer({ test: t, args: ["--data", copy] });
    const visitor = await join(t, restored.socketUrl(room.name));
    assert.deepEqual([visitor.count("water"), visitor.count("wall")], [1000, 0]);
});
