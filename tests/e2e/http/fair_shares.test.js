// What one visitor writes, or keeps open, leaves their class, other addresses and the admin a share.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, join } from "../support/client.js";
import { rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";

const LARGE = { width: 1100, height: 1000 };
const ADMIN = { key: "the-admin-key", mode: "off" };
const MIX = ["sand", "water", "stone", "dirt", "wood", "oil"];

function serve(t, flags) {
    const args = `--trusted-proxy 127.0.0.1 --admin-key ${ADMIN.key} ${flags}`.split(" ");
    return startServer({ test: t, args });
}

function ask(client, request) {
    client.send({ ...request, seq: ++client.seq });
    return client.next("done", "error");
}

/** The host of a new, paused room of random cells. */
async function fullRoom(t, server, { width, height }) {
    const { name, host_key: key } = await server.createRoom({ width, height });
    const host = await join(t, server.socketUrl(name), { key, mode: "off" });
    let tick = await host.apply({ type: "set", paused: true });
    for (const [i, material] of MIX.entries()) {
        const density = Math.round(100 / (MIX.length - i));
        tick = await host.apply(rect(material, 0, 0, width, height, { density }));
    }
    return { name, key, host, tick };
}

/** The first result of `attempt` that is not undefined. */
async function repeat(attempt) {
    let result;
    await waitUntil("a refusal", async () => {
        result = await attempt();
        return result !== undefined;
    });
    return result;
}

test("rewinds, forks and new rooms count against one address's share of the store", async (t) => {
    const server = await serve(t, "--max-data 5");
    let { name, host, tick } = await fullRoom(t, server, LARGE);
    const fork = (options) => server.request("POST", `/api/rooms/${name}/fork`, options);
    const refusal = await repeat(async () => {
        const answer = await ask(host, { type: "rewind", tick });
        if (answer.type === "error") {
            return answer;
        }
        tick = answer.tick;
        await host.saved(tick);
    });
    assert.equal(refusal.code, "not_saving");
    assert.match(refusal.message, /your network has used its share.*very large rooms/);
    assert.equal((await ask(host, { type: "scene", scene: "empty" })).code, "not_saving");
    for (const { status, body } of [
        await fork(),
        await server.request("POST", "/api/rooms", { body: LARGE }),
    ]) {
        assert.deepEqual([status, body.error.message], [503, refusal.message]);
    }

    await host.saved(await host.apply(rect("sand", 0, 0, 2, 2)));
    const classmate = await join(t, server.socketUrl(), { mode: "off" });
    await classmate.apply(rect("sand", 0, 0, 2, 2, { stroke: 1 }));
    assert.equal((await ask(classmate, { type: "undo" })).type, "done");
    const admin = await join(t, server.socketUrl(name), ADMIN);
    assert.equal((await ask(admin, { type: "rewind", tick })).type, "done");
    assert.equal((await fork({ headers: { "X-Forwarded-For": "192.0.2.1" } })).status, 201);
    assert.equal((await server.request("GET", "/healthz")).status, 200);
});

test("forks that write too fast are told how long to wait", async (t) => {
    const server = await serve(t, "--max-writes 1");
    let { name } = await fullRoom(t, server, LARGE);
    const { status, headers, body } = await repeat(async () => {
        const answer = await server.request("POST", `/api/rooms/${name}/fork`);
        name = answer.body.name; // which has a snapshot, and so is quick to fork
        return answer.status === 201 ? undefined : answer;
    });
    assert.deepEqual([status, body.error.code], [429, "rate_limited"]);
    const [, seconds] = body.error.message.match(/for one network: try again in (\d+) s/);
    assert.equal(headers.get("retry-after"), seconds);
});

test("changes of materials count against what an address writes", async (t) => {
    const server = await serve(t, "--max-writes 1");
    const { name, key } = await fullRoom(t, server, LARGE);
    let count = 0;
    const { status, body } = await repeat(async () => {
        const pack = { base: "standard", description: `Draft ${++count}` };
        const path = `/api/rooms/${name}/materials`;
        const answer = await server.request("PUT", path, { key, body: pack });
        return answer.status === 200 ? undefined : answer;
    });
    assert.deepEqual([status, body.error.code], [429, "rate_limited"]);
});

for (const [flag, code] of [
    ["--max-cells-each", "too_many_connections"],
    ["--max-cells", "server_full"],
]) {
    test(`with ${flag} used up by a large room, ordinary rooms and the admin's open`, async (t) => {
        const server = await serve(t, `${flag} ${LARGE.width * LARGE.height}`);
        const [first, second] = [await server.createRoom(LARGE), await server.createRoom(LARGE)];
        await join(t, server.socketUrl(first.name), { mode: "off" });
        const late = await connect(t, server.socketUrl(second.name));
        late.send({ type: "hello", protocol: 1, key: second.host_key });
        assert.deepEqual([await late.closed(), late.messages[0].code], [1013, code]);
        await join(t, server.socketUrl(), { mode: "off" });
        await join(t, server.socketUrl(second.name), ADMIN);
    });
}
