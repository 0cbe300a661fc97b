// PostgreSQL as one server's store, and moving a data folder into it.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { connect, join } from "../support/client.js";
import { PASSWORD, replayed, startPostgres } from "../support/cluster.js";
import { split } from "../support/groups.js";
import { rect } from "../support/room.js";
import { sandtable, startServer, temporaryFolder, waitUntil } from "../support/server.js";

let postgres;
before(async () => {
    postgres = await startPostgres();
});
after(() => postgres.stop());

const SMALL = { name: "small", width: 97, height: 61 };

for (const suite of ["store_store_test", "store_leases_test"]) {
    test(`${suite} passes against PostgreSQL`, async () => {
        const env = { ...process.env, SANDTABLE_TEST_STORE: postgres.newDatabase() };
        const program = `${process.env.SANDTABLE_BUILD}/tests/unit/${suite}`;
        const { stderr } = await promisify(execFile)(program, [], { env });
        assert.match(stderr, /PASSED/);
    });
}

test("--store alone is a server that keeps what it saved through kill -9", async (t) => {
    const server = await startServer({ test: t, args: ["--store", postgres.newDatabase()] });
    const link = readFileSync(`${server.dataFolder}/admin-link.txt`, "utf8");
    await server.createRoom(SMALL);
    const before = await join(t, server.socketUrl("small"), { name: "Зоя" });
    await before.saved(await before.apply(rect("wall", 0, 0, 10, 10)));
    await server.kill();
    await server.start();

    const again = await join(t, server.socketUrl("small"), { token: before.welcome.token });
    assert.deepEqual([again.welcome.name, again.welcome.seq, again.count("wall")], ["Зоя", 1, 100]);
    assert.equal((await replayed(server, "small")).counts.wall, 100);
    const key = link.trim().split("#key=")[1];
    assert.equal((await server.request("DELETE", "/api/rooms/small", { key })).status, 204);
    assert.equal(await again.closed(), 1001);
});

test("a room whose last snapshot is damaged opens as it was, and the log says so", async (t) => {
    const store = postgres.newDatabase();
    const server = await startServer({ test: t, args: ["--store", store] });
    await server.createRoom(SMALL);
    const before = await join(t, server.socketUrl("small"));
    await before.draw(rect("water", 0, 0, 10, 10));
    await server.restart();
    const saved = await replayed(server, "small");
    const damage = `UPDATE sandtable.snapshots SET packed = 'rot' WHERE tick = ${saved.tick}`;
    assert.equal(postgres.ask(store, damage), "UPDATE 1");

    assert.equal((await replayed(server, "small")).state_checksum, saved.state_checksum);
    const again = await join(t, server.socketUrl("small"));
    const { tick, checksum } = await again.draw(rect("wall", 50, 0, 3, 3));
    assert.equal(again.count("water"), 100);
    assert.equal((await replayed(server, "small", { to: tick })).checksum, checksum);
    assert.match(server.log, new RegExp(`warning.* snapshot for tick ${saved.tick} is damaged`));
});

test("a write from before a stop, which then fails, is not the last try", async (t) => {
    const store = postgres.newDatabase();
    const server = await startServer({ test: t, args: ["--store", store] });
    await server.createRoom(SMALL);
    const client = await join(t, server.socketUrl("small"));
    const sessions = (event) => `FROM pg_stat_activity WHERE wait_event = '${event}'`;
    const awaitSession = (event) =>
        waitUntil(event, () => postgres.ask(store, `SELECT pid ${sessions(event)}`) !== "");
    postgres.begin(store, "LOCK sandtable.pages; SELECT pg_sleep(60)");
    await awaitSession("PgSleep");
    await client.draw(rect("wall", 0, 0, 3, 3));
    await awaitSession("relation");

    const stopped = server.stop();
    await waitUntil("the stop", () => /stopping/.test(server.log));
    const end = (event) => `SELECT pg_terminate_backend(pid, 5000) ${sessions(event)};`;
    postgres.ask(store, end("relation") + end("PgSleep"));
    await stopped;
    await server.start();
    assert.equal((await join(t, server.socketUrl("small"))).count("wall"), 9);
});

test("two servers without NATS never run one room, and say what they lack", async (t) => {
    const args = ["--store", postgres.newDatabase()];
    const first = await startServer({ test: t, args });
    const second = await startServer({ test: t, args });
    await join(t, first.socketUrl());
    const client = await connect(t, second.socketUrl());
    client.send({ type: "hello", protocol: 1 });
    assert.equal(await client.closed(), 1013);
    assert.match(client.messages[0].message, /--nats/);
});

test("migrate copies rooms, histories, keys, bans and tokens, and only once", async (t) => {
    const old = await startServer({ test: t });
    const admin = readFileSync(`${old.dataFolder}/admin-link.txt`, "utf8").trim().split("=")[1];
    const { host_key: key } = await old.createRoom(SMALL);
    const host = await join(t, old.socketUrl("small"), { key });
    const vandal = await join(t, old.socketUrl("small"));
    await host.draw(rect("water", 0, 0, 50, 20));
    await vandal.draw(rect("sand", 60, 0, 20, 20));
    host.send({ type: "undo", seq: ++host.seq });
    await host.next("done");
    host.send({ type: "ban", player: vandal.welcome.player });
    await vandal.closed();
    const store = postgres.newDatabase();
    const args = ["migrate", "--data", old.dataFolder, "--store", store];
    assert.match((await sandtable(args)).stderr, /in use by another server/);
    await old.restart();
    const expected = await replayed(old, "small");
    await old.stop();

    const moved = await sandtable(args);
    assert.equal(moved.status, 0, moved.stderr);
    assert.match(moved.stdout, new RegExp(`room "small": ticks 0 to ${expected.tick} verified`));
    const second = await sandtable(args);
    assert.equal(second.status, 1);
    assert.match(second.stderr, /nothing was copied: that database has rooms/);

    const server = await startServer({ test: t, args: ["--store", store] });
    assert.equal((await replayed(server, "small")).state_checksum, expected.state_checksum);
    const url = server.socketUrl("small");
    assert.equal((await join(t, url, { key })).welcome.role, "host");
    assert.equal((await join(t, url, { key: admin })).welcome.role, "host");
    assert.equal((await join(t, url, { token: host.welcome.token })).welcome.seq, host.seq);
    const banned = await connect(t, url);
    banned.send({ type: "hello", protocol: 1, token: vandal.welcome.token });
    assert.equal((await banned.next("error")).code, "banned");
    await server.createRoom();
});

test("backup takes the rooms of $SANDTABLE_STORE, and migrate brings them back", async (t) => {
    const store = postgres.newDatabase();
    const env = { SANDTABLE_STORE: store };
    const unused = await sandtable(["backup", "--to", "new"], { env });
    assert.match(unused.stderr, /no server has used that database/);

    const server = await startServer({ test: t, args: ["--store", store] });
    const { host_key: key } = await server.createRoom(SMALL);
    const client = await join(t, server.socketUrl("small"));
    await client.saved(await client.apply(rect("water", 0, 0, 50, 20)));
    const [backup, moved] = [temporaryFolder(), temporaryFolder()];
    const copied = await sandtable(["backup", "--to", backup], { env });
    assert.match(copied.stdout, /2 rooms were copied from PostgreSQL/, copied.stderr);
    const migrate = () => sandtable(["migrate", "--store", store, "--to", moved]);
    assert.match((await migrate()).stderr, /running nodes/);
    await server.stop();
    assert.match((await migrate()).stdout, /room "small": .* verified/);

    for (const folder of [backup, moved]) {
        const restored = await startServer({ test: t, args: ["--data", folder] });
        const host = await join(t, restored.socketUrl("small"), { key });
        assert.deepEqual([host.welcome.role, host.count("water")], ["host", 1000]);
    }
    postgres.ask(store, "DELETE FROM sandtable.pages WHERE first_tick = 1");
    const checked = await sandtable(["check"], { env });
    assert.match(checked.stdout, /^room "small": its history is damaged/);
});

test("migrate names a room whose history is damaged, and copies nothing", async () => {
    const file = readFileSync(
        new URL("../../fixtures/databases/schema-1/sandtable.db", import.meta.url),
    );
    const store = postgres.newDatabase();
    const migrate = (contents) => {
        const data = temporaryFolder({ "sandtable.db": contents });
        return sandtable(["migrate", "--data", data, "--store", store]);
    };
    const gzipHeader = Buffer.from([0x1f, 0x8b, 8, 0, 0, 0, 0, 0]).toString("latin1");
    const damaged = file.toString("latin1").replaceAll(gzipHeader, "garbage!");
    const refused = await migrate(Buffer.from(damaged, "latin1"));
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /nothing was copied: room "main": .* is damaged/);
    assert.equal(postgres.ask(store, "SELECT count(*) FROM sandtable.rooms"), "0");
    assert.match((await migrate(file)).stdout, /room "golden": .* verified/);
});

test("a wrong URL gets its cause named, and never its password", async () => {
    const good = postgres.newDatabase();
    const nats = (url) => ["--store", good, "--nats", url];
    for (const [args, status, cause] of [
        [["--store", good.replace(PASSWORD, "hush")], 1, /password authentication failed/],
        [["--store", `${good}-missing`], 1, /does not exist/],
        [["--store", good.replace(PASSWORD, "hush%zz")], 2, /percent-encoded/],
        [["--store", good.replace(PASSWORD, "a@hush")], 2, /%40/],
        [["--store", good.replace(PASSWORD, "hush/a")], 2, /%2F/],
        [["--store", "mysql://me:hush@127.0.0.1/x"], 2, /postgres:\/\//],
        [[`--stoer=${good}`], 2, /unknown flag/],
        [[good], 2, /needs a flag/],
        [["--nats", "nats://me:hush@127.0.0.1:1"], 2, /needs --store/],
        [nats("nats://me:hush@127.0.0.1:1"), 1, /NATS, connecting/],
        [nats("nats://me:a,hush@127.0.0.1:1"), 2, /nats:\/\/ or tls:\/\//],
    ]) {
        const result = await sandtable(["serve", "--listen", "127.0.0.1:0", ...args]);
        assert.equal(result.status, status, result.stderr);
        assert.match(result.stderr, cause);
        assert.doesNotMatch(result.stdout + result.stderr, new RegExp(`hush|${PASSWORD}`));
    }
});

test("groups are still their room's after a salvage and a migration", async (t) => {
    const old = await startServer({ test: t });
    const { host_key: key } = await old.createRoom(SMALL);
    const groups = await split(old, "small", key, 2);
    await old.stop();
    const [salvaged, store] = [temporaryFolder(), postgres.newDatabase()];
    await sandtable(["salvage", "--data", old.dataFolder, "--to", salvaged]);
    assert.equal((await sandtable(["migrate", "--data", salvaged, "--store", store])).status, 0);
    const server = await startServer({ test: t, args: ["--store", store] });
    const { body } = await server.request("GET", "/api/rooms/small/groups", { key });
    assert.deepEqual(body, { groups });
});
