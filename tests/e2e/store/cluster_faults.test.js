// Three nodes under load, while they and their services die, freeze and restart.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import * as support from "../support/cluster.js";
import { openLink } from "../support/link.js";
import { Mason } from "../support/mason.js";
import { startServer, waitUntil } from "../support/server.js";

const { awaitHealth, replayed, startCluster, startHaproxy, startNats, startPostgres } = support;

let postgres;
let nats;
before(async () => {
    [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
});
after(() => Promise.all([postgres.stop(), nats.stop()]));

/** A room with a mason on each node, and one who comes through HAProxy. */
async function openSite(t) {
    const cluster = await startCluster(t, postgres, nats.url, ["--max-per-address", "0"]);
    const { nodes } = cluster;
    const front = await startHaproxy(t, nodes);
    await nodes[0].createRoom({ name: "site", width: 200, height: 80 });
    const masons = [...nodes, front].map((door, i) => new Mason(t, door.socketUrl("site"), i));
    const progress = (who = masons) => Promise.all(who.map((mason) => mason.progress()));
    await progress();
    const owner = cluster.ownerOf("site");
    return {
        nodes,
        masons,
        progress,
        owner,
        ownerNow: () => cluster.ownerOf("site"),
        elsewhere: masons.filter((_, i) => nodes[i] && nodes[i] !== owner),
        /** There is one history, which verifies and has every wall. */
        async assertWhole() {
            await Promise.all(masons.map((mason) => mason.finish()));
            const laid = masons.reduce((sum, mason) => sum + mason.laid, 0);
            for (const node of nodes) {
                assert.equal((await replayed(node, "site")).counts.wall, laid);
            }
        },
    };
}

const hearing = (masons, what, matches) =>
    waitUntil(what, () => masons.every(({ messages }) => messages.some(matches)));

test("after kill -9 of the owner, another runs the room with all that was saved", async (t) => {
    const site = await openSite(t);
    await site.owner.kill();
    await site.progress([...site.elsewhere, site.masons[3]]);
    assert.notEqual(site.ownerNow(), site.owner);
    assert.ok(site.elsewhere.every(({ clients }) => clients[0].closeCode === 1012));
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
    const masons = [new Mason(t, first.socketUrl("site"), 0)];
    await masons[0].progress();
    masons.push(new Mason(t, heir.socketUrl("site"), 1));
    await masons[1].progress();

    link.up.isCut = link.down.isCut = true;
    await waitUntil("the owner to give way", () => /room "site" was taken over/.test(first.log));
    await Promise.all(masons.map((mason) => mason.progress()));
    link.mend();
    await Promise.all(masons.map((mason) => mason.finish()));
    assert.equal((await replayed(heir, "site")).counts.wall, masons[0].laid + masons[1].laid);
    await first.kill();
});

test("the loss of NATS shows in /healthz and to players, and heals", async (t) => {
    const site = await openSite(t);
    await nats.stop();
    await awaitHealth(site.nodes, "relay_failed");
    await hearing(site.elsewhere, "word of it", ({ code }) => code === "relay_failed");
    await site.progress([site.masons[site.nodes.indexOf(site.owner)]]);
    await nats.start();
    await awaitHealth(site.nodes, "ok");
    await site.assertWhole();
});

test("a crash of PostgreSQL shows in /healthz and to players, who play on", async (t) => {
    const site = await openSite(t);
    await postgres.stop();
    await awaitHealth(site.nodes, "not_saving");
    await hearing(site.masons, "word of it", ({ type, ok }) => type === "saving" && !ok);
    const { laid, clients } = site.elsewhere[0];
    await waitUntil("play past a lease's length", () => clients[0].acked.length > laid + 100);
    await postgres.start();
    await awaitHealth(site.nodes, "ok");
    await site.assertWhole();
    assert.equal(site.ownerNow(), site.owner);
});

test("each node restarts in turn, and hands over all that it had acked", async (t) => {
    const site = await openSite(t);
    for (const node of [site.owner, ...site.nodes]) {
        await node.stop();
        await site.progress([site.masons[3]]);
        await node.start();
    }
    await site.assertWhole();
    for (const { clients } of site.masons) {
        const welcomed = clients.filter(({ welcome }) => welcome);
        assert.ok(welcomed.length > 1);
        welcomed.slice(1).forEach(({ welcome }, i) => {
            assert.ok(welcome.seq >= (welcomed[i].acked.at(-1)?.seq ?? 0));
        });
    }
});
