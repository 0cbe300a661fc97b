// Three nodes while all is well, and while NATS loses packets.
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer, connect as dial } from "node:net";
import { after, before, test } from "node:test";
import { NO_ADDRESS_LIMITS } from "../../bench/served/load.js";
import { connect, join, scriptOf } from "../support/client.js";
import * as support from "../support/cluster.js";
import { loadUntil } from "../support/crowd.js";
import { makeCertificate } from "../support/daemon.js";
import { split, verifyRecordings } from "../support/groups.js";
import { scrape } from "../support/metrics.js";
import { rect } from "../support/room.js";
import { run, sandtable, startServer, waitUntil } from "../support/server.js";
import { WallBuilder } from "../support/wall_builder.js";

const { loadedRooms, PASSWORD, replayed, startCluster, startNats, startPostgres } = support;
const SMALL = { name: "small", width: 97, height: 61, seed: 7 };

let postgres;
let nats;
before(async () => {
    [postgres, nats] = await Promise.all([startPostgres(), startNats("max_payload: 64KB")]);
});
after(() => Promise.all([postgres.stop(), nats.stop()]));

const joinAll = (t, nodes, room, hello) =>
    Promise.all(nodes.map((node) => join(t, node.socketUrl(room), hello)));

async function refusal(t, url, hello) {
    const client = await connect(t, url);
    client.send({ type: "hello", protocol: 1, ...hello });
    return (await client.next("error")).code;
}

test("clients who come to three nodes at once draw in one room, as `run` would", async (t) => {
    const { nodes } = await startCluster(t, postgres, nats.url, NO_ADDRESS_LIMITS);
    const { host_key: key } = await nodes[0].createRoom(SMALL);
    const painters = await joinAll(t, nodes, "small");
    assert.deepEqual((await Promise.all(nodes.map(loadedRooms))).sort(), [0, 0, 1]);
    for (let round = 0; round < 10; round++) {
        const pour = (painter, i) =>
            painter.apply(rect(["sand", "water", "oil"][i], 30 * i + round, 0, 5, 5));
        await Promise.all(painters.map(pour));
    }
    const frame = await painters[0].draw(rect("wall", 0, 30, 9, 1));
    for (const painter of painters) {
        assert.deepEqual(await painter.frameFrom(frame.tick), frame);
    }
    const commands = scriptOf(painters, frame.tick);
    const report = await run({ size: "97x61", seed: 7, ticks: frame.tick, commands });
    assert.equal(report.checksum, frame.checksum);

    const host = await join(t, nodes[1].socketUrl("small"), { key });
    const hearing = painters.map((painter) => painter.next("said"));
    host.send({ type: "say", text: "Well done" });
    for (const said of await Promise.all(hearing)) {
        assert.equal(said.text, "Well done");
    }

    await nodes[1].createRoom({ name: "turns" });
    const crowd = { room: "turns", painters: 3, viewers: 6, verifiers: 6 };
    await loadUntil(nodes, { ...crowd, mode: "lockstep" }, ({ verified }) => verified > 0);
});

test("materials change through any node, and outlive the room's owner", async (t) => {
    const { nodes, ownerOf } = await startCluster(t, postgres, nats.url);
    const { host_key: key } = await nodes[0].createRoom({ ...SMALL, materials: { materials: [] } });
    const clients = await joinAll(t, nodes, "small");
    await clients[0].apply(rect("wood", 0, 51, 10, 10));
    const owner = ownerOf("small");
    const others = nodes.filter((node) => node !== owner);
    const fudge = { name: "fudge", colors: ["#531"], motion: "solid" };
    const body = { base: "standard", materials: [fudge] };
    const path = "/api/rooms/small/materials";
    assert.equal((await others[0].request("PUT", path, { body, key })).status, 200);
    assert.deepEqual(await Promise.all(clients.map((it) => it.closed())), [1012, 1012, 1012]);
    assert.deepEqual((await others[1].request("GET", path)).body, body);

    await owner.stop();
    const back = await join(t, others[0].socketUrl("small"));
    await back.draw(rect("fudge", 20, 51, 5, 10));
    assert.deepEqual([back.count("wood"), back.count("fudge")], [100, 50]);
    assert.deepEqual((await others[1].request("GET", path)).body, body);
    await replayed(others[1], "small");
});

test("a 4096x4096 room crosses NATS in fragments, in both streams", async (t) => {
    const { nodes } = await startCluster(t, postgres, nats.url, NO_ADDRESS_LIMITS);
    const { host_key: key } = await nodes[0].createRoom({ name: "big", width: 4096, height: 4096 });
    const host = await join(t, nodes[0].socketUrl("big"), { key, mode: "off" });
    await host.apply(rect("stone", 0, 3072, 4096, 1024, { density: 50 }));
    await host.apply({ type: "set", paused: true });
    const guests = await joinAll(t, nodes.slice(1), "big");
    assert.ok(guests[0].keyframes[0].size > 5 * 65536);
    const frame = await guests[0].draw(rect("wall", 0, 0, 100, 100));
    assert.equal((await guests[1].frameFrom(frame.tick)).checksum, frame.checksum);
    for (const guest of guests) {
        guest.leave();
    }

    await host.apply({ type: "set", paused: false });
    const crowd = { room: "big", painters: 1, viewers: 2, verifiers: 2, mode: "lockstep" };
    await loadUntil(nodes, crowd, ({ verified }) => verified > 0);
});

test("keys, invites, bans, undo, pictures, recordings and the lobby work from any node", async (t) => {
    const { nodes, ownerOf } = await startCluster(t, postgres, nats.url);
    const [one, two, three] = nodes;
    const links = nodes.map((node) => `${node.dataFolder}/admin-link.txt`).filter(existsSync);
    assert.equal(links.length, 1);
    const admin = readFileSync(links[0], "utf8").trim().split("#key=")[1];
    const made = await one.createRoom({ ...SMALL, visibility: "invite" });
    const { host_key: key, invite_key: invite } = made;
    assert.equal((await two.request("POST", "/api/rooms", { body: SMALL })).status, 409);
    assert.equal((await three.request("GET", "/api/rooms/small")).status, 401);
    assert.equal(await refusal(t, two.socketUrl("small"), {}), "key_needed");

    const guest = await join(t, two.socketUrl("small"), { key: invite });
    const host = await join(t, three.socketUrl("small"), { key });
    assert.equal(ownerOf("small"), two);
    await guest.draw(rect("wall", 0, 0, 10, 10));
    await host.draw(rect("wall", 20, 0, 10, 1));
    host.send({ type: "undo", seq: ++host.seq });
    await guest.frameFrom((await host.next("done")).tick);
    assert.equal(guest.count("wall"), 100);

    const { tick, checksum } = await host.draw(rect("wall", 50, 50, 1, 1));
    assert.equal((await replayed(one, "small", { to: tick, key })).checksum, checksum);
    for (const path of ["image.png", "thumbnail.png"]) {
        const get = (node) => node.request("GET", `/api/rooms/small/${path}`, { key });
        const [far, near] = [await get(one), await get(two)];
        assert.deepEqual([far.status, far.headers.get("content-type")], [200, "image/png"]);
        assert.deepEqual(far.body, near.body);
    }
    const fork = await one.request("POST", "/api/rooms/small/fork", { key, body: { name: "b" } });
    const forked = await join(t, three.socketUrl("b"), { key: fork.body.host_key });
    assert.equal(forked.count("wall"), 101);
    await waitUntil("the lobby to count both", async () => {
        const { rooms } = (await one.request("GET", "/api/lobby", { key: admin })).body;
        return rooms[0].name === "small" && rooms[0].players === 2 && rooms[0].loaded;
    });

    host.send({ type: "ban", player: guest.welcome.player });
    await guest.closed();
    const banned = { key: invite, token: guest.welcome.token };
    assert.equal(await refusal(t, one.socketUrl("small"), banned), "banned");

    const body = { new_host_key: true };
    const changed = await one.request("POST", "/api/rooms/small/access", { key, body });
    assert.equal(changed.status, 200);
    for (const node of nodes) {
        assert.equal((await node.request("GET", "/api/rooms/small", { key })).status, 403);
    }
    const last = await join(t, three.socketUrl("small"), { key: changed.body.host_key });
    assert.equal((await one.request("DELETE", "/api/rooms/small", { key: admin })).status, 204);
    assert.equal(await last.closed(), 1001);
    assert.equal((await two.request("GET", "/api/rooms/small")).status, 404);
    await two.createRoom(SMALL);
    assert.equal((await join(t, one.socketUrl("small"))).count("wall"), 0);
});

test("behind HAProxy rooms spread over the nodes, and an empty one is let go", async (t) => {
    const { nodes, ownerOf } = await startCluster(t, postgres, nats.url);
    const front = await support.startHaproxy(t, nodes);
    const clients = [];
    for (let i = 0; i < 6; i++) {
        const { name } = await nodes[0].createRoom({ ...SMALL, name: `room-${i}` });
        clients.push(await join(t, front.socketUrl(name)));
    }
    assert.ok((await Promise.all(nodes.map(loadedRooms))).every((count) => count > 0));
    await waitUntil("a count of nodes", async () => (await scrape(nodes[0])).sandtable_nodes === 3);
    await clients[0].draw(rect("wall", 0, 0, 3, 3));
    const first = ownerOf("room-0");
    clients[0].leave();
    await waitUntil("the room to be let go", () => !ownerOf("room-0"));
    const next = nodes.find((node) => node !== first);
    assert.equal((await join(t, next.socketUrl("room-0"))).count("wall"), 9);
});

/** Stands before NATS, and loses the next packet on its way to the node that `lose()` picks. */
async function lossyNats(t) {
    let isWanted;
    const proxy = createServer((near) => {
        const far = dial(nats.port, "127.0.0.1");
        let text = "";
        near.pipe(far);
        far.setEncoding("latin1").on("data", (more) => {
            text += more;
            for (let line = /^.*\r\n/.exec(text); line; line = /^.*\r\n/.exec(text)) {
                const payload = /^MSG .* (\d+)\r/.exec(line[0]);
                const size = line[0].length + (payload ? Number(payload[1]) + 2 : 0);
                if (text.length < size) {
                    return;
                }
                if (payload && isWanted?.(text.slice(0, size))) {
                    isWanted = undefined;
                } else {
                    near.write(text.slice(0, size), "latin1");
                }
                text = text.slice(size);
            }
        });
        near.on("error", () => far.destroy());
        far.on("error", () => near.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    proxy.unref();
    t.after(() => proxy.close());
    return {
        url: nats.url.replace(/\d+$/, proxy.address().port),
        lose(picks) {
            isWanted = picks;
            return waitUntil("a packet to lose", () => !isWanted);
        },
    };
}

test("a lost frame heals with a keyframe, and a lost command or ack is reported", async (t) => {
    const [toOwner, toOther] = [await lossyNats(t), await lossyNats(t)];
    const { nodes } = await startCluster(t, postgres, [toOwner.url, toOther.url, nats.url]);
    await nodes[0].createRoom(SMALL);
    const anchor = await join(t, nodes[0].socketUrl("small"));
    const viewer = await join(t, nodes[1].socketUrl("small"));
    const checksumBytes = (frame) =>
        Buffer.from(frame.checksum, "hex").reverse().toString("latin1");
    const still = checksumBytes(await anchor.draw(rect("wall", 0, 60, 97, 1)));
    await toOther.lose((packet) => packet.includes(still) && !packet.includes('"type"'));
    await viewer.until("a second keyframe", () => viewer.keyframes.length > 1);
    assert.equal(viewer.count("wall"), 97);
    viewer.leave();

    const builder = new WallBuilder(t, nodes[1].socketUrl("small"), 0);
    for (const [link, part] of [
        [toOwner, '"rect"'],
        [toOther, '"ack"'],
    ]) {
        await builder.progress();
        const client = builder.clients.at(-1);
        await link.lose((packet) => packet.includes(part));
        assert.equal(await client.closed(), 1012);
        assert.equal(client.messages.at(-1).code, "relay_failed");
    }
    await anchor.frameFrom((await builder.finish()).tick);
    assert.equal(anchor.count("wall"), 97 + builder.laid);
});

test("the admin's key opens a room past a node's limit on cells", async (t) => {
    const args = ["--max-cells", "1", "--admin-key", "admin"];
    const { nodes } = await startCluster(t, postgres, nats.url, args);
    const visitor = await connect(t, nodes[0].socketUrl());
    visitor.send({ type: "hello", protocol: 1 });
    assert.deepEqual([await visitor.closed(), visitor.messages[0].code], [1013, "server_full"]);
    await join(t, nodes[0].socketUrl(), { key: "admin", mode: "off" });
});

test("a password may hold what a URL must escape", async (t) => {
    const strict = await startNats("", "a/b+c@d:e,f%41?");
    try {
        const args = ["--store", postgres.newDatabase(), "--nats", strict.url];
        const node = await startServer({ test: t, args });
        const metrics = await scrape(node);
        assert.equal(metrics.sandtable_nats_up, 1);
        await node.stop();
    } finally {
        await strict.stop();
    }
});

test("reset-admin waits for every node to stop", async (t) => {
    const { nodes, store } = await startCluster(t, postgres, nats.url);
    const reset = () => sandtable(["reset-admin", "--store", store]);
    const refused = await reset();
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /running nodes/);
    await Promise.all(nodes.map((node) => node.stop()));
    assert.equal((await reset()).status, 0);
});

test("both services can insist on TLS, and are trusted only under their own names", async (t) => {
    const [tls, stranger] = [makeCertificate("DNS:localhost"), makeCertificate("DNS:other.test")];
    const serving = ({ cert, key }) =>
        `tls { cert_file: "${cert}", key_file: "${key}", ca_file: "${tls.cert}", verify: true }`;
    const services = [
        startPostgres({ tls }),
        startNats(serving(tls)),
        startNats(serving(stranger)),
    ];
    const [database, relay, impostor] = await Promise.all(services);
    const byName = (url) => url.replace("127.0.0.1", "localhost").replace("nats:", "tls:");
    const store = `${byName(database.newDatabase())}?sslmode=verify-full&sslrootcert=${tls.cert}`;
    const own = ["--nats-cert", tls.cert, "--nats-key", tls.key, "--store", store];
    const flags = (url, ca) => [...own, "--nats", byName(url), "--nats-ca", ca];
    try {
        const args = [...flags(relay.url, tls.cert), "--log-level", "debug"];
        const nodes = [await startServer({ test: t, args }), await startServer({ test: t, args })];
        const [first, second] = await joinAll(t, nodes, "main");
        await second.frameFrom((await first.draw(rect("wall", 0, 0, 3, 3))).tick);
        for (const node of nodes) {
            const { stdout, stderr } = await node.stop();
            assert.ok(!(stdout + stderr).includes(PASSWORD));
        }
        for (const [more, cause] of [
            [flags(relay.url, stranger.cert), /certificate/],
            [flags(impostor.url, stranger.cert), /hostname mismatch/],
            [flags(relay.url.replace(PASSWORD, "wrong"), tls.cert), /Authentication/],
            [["--store", store, "--nats", byName(nats.url)], /TLS|Secure/],
        ]) {
            const { status, stderr } = await sandtable(["serve", "--listen=127.0.0.1:0", ...more]);
            assert.equal(status, 1);
            assert.match(stderr, cause);
            assert.ok(!stderr.includes(PASSWORD));
        }
    } finally {
        await Promise.all([database, relay, impostor].map((service) => service.stop()));
    }
});

test("orders, a new start and a new host key reach groups on every node", async (t) => {
    const { nodes } = await startCluster(t, postgres, nats.url);
    const { host_key: key } = await nodes[0].createRoom(SMALL);
    const teacher = await join(t, nodes[0].socketUrl("small"), { key });
    const groups = await split(nodes[1], "small", key, 4);
    const enter = (i, pass = groups[i].invite_key) =>
        join(t, nodes[i % 3].socketUrl(groups[i].name), { key: pass });
    const pupils = await Promise.all([0, 1, 2].map((i) => enter(i)));
    const post = (path, body) =>
        nodes[2].request("POST", `/api/rooms/small/${path}`, { key, body });

    await teacher.apply(rect("wall", 0, 0, 10, 5));
    assert.equal((await post("groups/start")).status, 200);
    assert.equal((await post("groups/all", { type: "set", paused: true })).status, 200);
    assert.equal((await post("groups/all", { type: "set", slow: -1 })).status, 400);
    for (const pupil of pupils) {
        await pupil.until("the new world", () => pupil.count("wall") === 50);
    }
    const { host_key: newKey } = (await post("access", { new_host_key: true })).body;
    for (const [i, { name }] of groups.entries()) {
        const host = await enter(i, newKey);
        assert.deepEqual([host.welcome.role, host.welcome.settings.paused], ["host", true]);
        const glance = await nodes[1].request("GET", `/api/rooms/${name}/glance`, { key: newKey });
        assert.equal(glance.body.paused, true);
    }
    const path = "/api/rooms/small/groups/recordings";
    const { body } = await nodes[0].request("GET", path, { key: newKey });
    assert.equal((await verifyRecordings(body)).length, 4);
    await nodes[1].request("DELETE", "/api/rooms/small", { key: newKey });
    await Promise.all(pupils.map((pupil) => pupil.closed()));
});
