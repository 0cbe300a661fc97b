// Nodes whose PostgreSQL fails over to a standby that lags.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { join } from "../support/client.js";
import { awaitHealth, replayed, startNats, startPostgres } from "../support/cluster.js";
import { rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";
import { WallBuilder } from "../support/wall_builder.js";

let primary;
let standby;
let nats;
before(async () => {
    [primary, nats] = await Promise.all([startPostgres(), startNats()]);
});
after(() => Promise.all([primary.stop(), standby?.stop(), nats.stop()]));

const SIZE = { width: 200, height: 80 };

test("after a failover to a standby that lags, rooms carry on with whole histories", async (t) => {
    const store = primary.newDatabase();
    standby = await primary.startStandby();
    const replica = store.replace(`:${primary.port}/`, `:${standby.port}/`);
    // The standby comes first, and is passed over until it is promoted.
    const both = store.replace("@", `@127.0.0.1:${standby.port},`);
    const args = ["--store", both, "--nats", nats.url, "--max-per-address", "0"];
    const nodes = await Promise.all([0, 1].map(() => startServer({ test: t, args })));
    const make = async (name) => (await nodes[0].createRoom({ name, ...SIZE })).host_key;
    const access = (node, name, key, body) =>
        node.request(body ? "POST" : "GET", `/api/rooms/${name}/access`, { key, body });
    const rotate = async (name, key) =>
        (await access(nodes[0], name, key, { new_host_key: true })).body.host_key;
    const stored = (url, column, name) =>
        primary.ask(url, `SELECT ${column} FROM sandtable.rooms WHERE name = '${name}'`);

    const old = { site: await make("site"), idle: await make("idle"), again: await make("again") };
    const builders = nodes.map((node, i) => new WallBuilder(t, node.socketUrl("site"), i));
    await Promise.all(builders.map((builder) => builder.progress()));
    const early = await replayed(nodes[0], "site");
    const leaver = await join(t, nodes[0].socketUrl("idle"));
    await leaver.saved(await leaver.apply(rect("wall", 0, 0, 2, 2)));
    const position = primary.ask(store, "SELECT pg_current_wal_lsn()");
    const hasReplayed = `SELECT pg_last_wal_replay_lsn() >= '${position}'`;
    await waitUntil("the standby to catch up", () => primary.ask(replica, hasReplayed) === "t");
    primary.ask(replica, "ALTER SYSTEM SET primary_conninfo = ''");
    primary.ask(replica, "SELECT pg_reload_conf()");
    const receivers = "SELECT count(*) FROM pg_stat_wal_receiver";
    await waitUntil("the standby to lag", () => primary.ask(replica, receivers) === "0");

    // All of this is saved, and never reaches the standby.
    const keys = { site: await rotate("site", old.site), idle: await rotate("idle", old.idle) };
    await leaver.leave();
    const guest = await join(t, nodes[1].socketUrl("site"), { name: "Guest" });
    await guest.saved(await guest.apply(rect("wall", 0, 70, 5, 5)));
    await guest.leave();
    await make("unused");
    await nodes[0].request("DELETE", "/api/rooms/again", { key: old.again });
    keys.again = await make("again");
    const newcomer = new WallBuilder(t, nodes[1].socketUrl("again"), 0);
    await newcomer.progress();
    await waitUntil("a room's release", () => stored(store, "owner", "idle") === "");
    assert.ok(+stored(replica, "last_tick", "site") < +stored(store, "last_tick", "site"));
    assert.notEqual(stored(replica, "owner", "idle"), "");
    assert.notEqual(stored(replica, "id", "again"), stored(store, "id", "again"));

    await primary.stop();
    assert.equal(primary.ask(replica, "SELECT pg_promote()"), "t");
    await awaitHealth(nodes, "ok");
    await Promise.all([...builders, newcomer].map((builder) => builder.finish()));
    const walls = { site: builders[0].laid + builders[1].laid + 25, again: newcomer.laid, idle: 4 };

    await t.test("nobody is disconnected, and the log tells what was lost", async () => {
        assert.ok([...builders, newcomer].every(({ clients }) => clients.length === 1));
        assert.match(nodes[0].log + nodes[1].log, /warning.* lost some of room "site"/);
        for (const node of nodes) {
            await waitUntil("word of it", () => /lost all of room "unused"/.test(node.log));
        }
        await make("unused");
    });

    await t.test("every node gives the history, from before the lag to now", async () => {
        for (const node of nodes) {
            assert.equal((await replayed(node, "site")).counts.wall, walls.site);
            assert.equal((await replayed(node, "again")).counts.wall, walls.again);
        }
        const again = await replayed(nodes[1], "site", { to: early.tick });
        assert.equal(again.state_checksum, early.state_checksum);
    });

    await t.test(
        "a room whose release was lost opens on another node, and undo works",
        async () => {
            assert.equal((await join(t, nodes[1].socketUrl("idle"))).count("wall"), walls.idle);
            const painter = await join(t, nodes[1].socketUrl("site"));
            await painter.draw(rect("wall", 100, 70, 5, 5));
            painter.send({ type: "undo", seq: ++painter.seq });
            await painter.saved((await painter.next("done")).tick);
        },
    );

    await t.test("the store alone has the worlds, the keys and the players", async () => {
        await Promise.all(nodes.map((node) => node.stop()));
        const heir = await startServer({ test: t, args });
        for (const name of ["site", "again", "idle"]) {
            assert.equal((await join(t, heir.socketUrl(name))).count("wall"), walls[name]);
            assert.equal((await access(heir, name, keys[name])).status, 200);
            assert.notEqual((await access(heir, name, old[name])).status, 200);
        }
        const { welcome } = await join(t, heir.socketUrl("site"), { token: guest.welcome.token });
        assert.deepEqual([welcome.name, welcome.seq], ["Guest", 1]);
        await heir.stop();
    });
});
