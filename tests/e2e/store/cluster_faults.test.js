// Three nodes under load, while they and their services die, freeze and restart.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as support from "../support/cluster.js";
import { openLink } from "../support/link.js";
import { startServer, waitUntil } from "../support/server.js";
import { WallBuilder } from "../support/wall_builder.js";

const { awaitHealth, replayed, startCluster, startHaproxy, startNats, startPostgres } = support;

let postgres;
let nats;
before(async () => {
    [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
});
after(() => Promise.all([postgres.stop(), nats.stop()]));

/** A room with a builder on each node, and one who comes through HAProxy. */
async function openSite(t) {
    const cluster = await startCluster(t, postgres, nats.url, ["--max-per-address", "0"]);
    const { nodes } = cluster;
    const front = await startHaproxy(t, nodes);
    await nodes[0].createRoom({ name: "site", width: 200, height: 80 });
    const builders = [...nodes, front].map(
        (server, i) => new WallBuilder(t, server.socketUrl("site"), i),
    );
    const progress = (who = builders) => Promise.all(who.map((builder) => builder.progress()));
    await progress();
    const owner = cluster.ownerOf("site");
    return {
        nodes,
        builders,
        progress,
        owner,
        ownerNow: () => cluster.ownerOf("site"),
        elsewhere: builders.filter((_, i) => nodes[i] && nodes[i] !== owner),
        /** There is one history, which verifies and has every wall. */
        async assertWhole() {
            await Promise.all(builders.map((builder) => builder.finish()));
            const laid = builders.reduce((sum, builder) => sum + builder.laid, 0);
            for (const node of nodes) {
                assert.equal((await replayed(node, "site")).counts.wall, laid);
            }
        },
    };
}

/** A slow node may have let earlier handshakes time out. */
const firstWelcomed = ({ clients }) => clients.find(({ welcome }) => welcome);

const hearing = (builders, what, matches) =>
    waitUntil(what, () => builders.every(({ messages }) => messages.some(matches)));

test("after kill -9 of the owner, another runs the room with all that was saved", async (t) => {
    const site = await openSite(t);
    await site.owner.kill();
    await site.progress([...site.elsewhere, site.builders[3]]);
    assert.notEqual(site.ownerNow(), site.owner);
    assert.ok(site.elsewhere.every((each) => firstWelcomed(each).closeCode === 1012));
    await site.owner.start();
    await site.assertWhole();
});

test("an owner frozen past its lease comes back to one history", async (t) => {
    const site = await openSite(t);
    site.owner.signal("SIGSTOP");
    try {
        await waitUntil("an heir", () => ![site.owner, undefined].includes(site.ownerNow()));
        await site.progress(site.elsewhere);
    } finally {
        site.owner.signal("SIGCONT");
    }
    await site.assertWhole();
    assert.match(site.owner.log, /room "site" was taken over/);
    assert.notEqual(site.ownerNow(), site.owner);
});

test("an owner cut off from PostgreSQL alone gives way to its heir, and serves on", async (t) => {
    const store = postgres.newDatabase();
    const link = await openLink(t, postgres);
    const detour = store.replace(`:${postgres.port}/`, `:${new URL(link.url).port}/`);
    const start = (url) => startServer({ test: t, args: ["--store", url, "--nats", nats.url] });
    const [first, heir] = [await start(detour), await start(store)];
    await first.createRoom({ name: "site", width: 200, height: 80 });
    const builders = [new WallBuilder(t, first.socketUrl("site"), 0)];
    await builders[0].progress();
    builders.push(new WallBuilder(t, heir.socketUrl("site"), 1));
    await builders[1].progress();

    link.up.isCut = link.down.isCut = true;
    await waitUntil("the owner to give way", () => /room "site" was taken over/.test(first.log));
    await Promise.all(builders.map((builder) => builder.progress()));
    link.mend();
    await Promise.all(builders.map((builder) => builder.finish()));
    assert.equal((await replayed(heir, "site")).counts.wall, builders[0].laid + builders[1].laid);
    await first.kill();
});

test("the loss of NATS shows in /healthz and to players, and heals", async (t) => {
    const site = await openSite(t);
    await nats.stop();
    await awaitHealth(site.nodes, "relay_failed");
    await hearing(site.elsewhere, "word of it", ({ code }) => code === "relay_failed");
    await site.progress([site.builders[site.nodes.indexOf(site.owner)]]);
    await nats.start();
    await awaitHealth(site.nodes, "ok");
    await site.assertWhole();
});

test("a crash of PostgreSQL shows in /healthz and to players, who play on", async (t) => {
    const site = await openSite(t);
    await postgres.stop();
    await awaitHealth(site.nodes, "not_saving");
    await hearing(site.builders, "word of it", ({ type, ok }) => type === "saving" && !ok);
    const { laid } = site.elsewhere[0];
    const client = firstWelcomed(site.elsewhere[0]);
    await waitUntil("play past a lease's length", () => client.acked.length > laid + 100);
    await postgres.start();
    await awaitHealth(site.nodes, "ok");
    await site.assertWhole();
    assert.equal(site.ownerNow(), site.owner);
});

test("each node restarts in turn, and hands over all that it had acked", async (t) => {
    const site = await openSite(t);
    for (const node of [site.owner, ...site.nodes]) {
        await node.stop();
        await site.progress([site.builders[3]]);
        await node.start();
    }
    await site.assertWhole();
    for (const { clients } of site.builders) {
        const welcomed = clients.filter(({ welcome }) => welcome);
        assert.ok(welcomed.length > 1);
        welcomed.slice(1).forEach(({ welcome }, i) => {
            assert.ok(welcome.seq >= (welcomed[i].acked.at(-1)?.seq ?? 0));
        });
    }
});
