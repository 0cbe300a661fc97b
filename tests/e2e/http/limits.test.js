// Each limit of docs/limits.md refuses with a reason, and spares everybody else.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, join } from "../support/client.js";
import { askForPictures, blockPictures } from "../support/crash.js";
import { dial, upgradeStatus } from "../support/raw.js";
import { rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";

const TINY = { width: 8, height: 8 };
const elsewhere = { "X-Forwarded-For": "192.0.2.1" };

function serve(t, flags) {
    return startServer({ test: t, args: `--trusted-proxy 127.0.0.1 ${flags}`.trim().split(" ") });
}

function assertRefused({ status, headers, body }, wantedStatus, code, message) {
    assert.deepEqual([status, body.error?.code], [wantedStatus, code]);
    assert.match(body.error.message, message);
    if (status === 429) {
        const seconds = body.error.message.match(/try again in (\d+) s/)?.[1] ?? "1";
        assert.equal(headers.get("retry-after"), seconds);
    }
}

test("an address that asks too often is told how long to wait", async (t) => {
    const server = await serve(t, "--max-requests 2");
    assert.equal((await server.request("GET", "/")).status, 200);
    assert.equal(await upgradeStatus(t, server.socketUrl()), 101);
    assertRefused(await server.request("GET", "/"), 429, "rate_limited", /requests.*in \d+ s/);
    assert.equal(await upgradeStatus(t, server.socketUrl()), 429);
    assert.equal((await server.request("GET", "/", { headers: elsewhere })).status, 200);
});

test("new rooms, forks and uploads share an allowance, which failures do not use", async (t) => {
    const server = await serve(t, "--max-new-rooms 3");
    const { name } = await server.createRoom(TINY);
    const file = (await server.request("GET", `/api/rooms/${name}/recording`)).body;
    const ways = [
        (headers) => server.request("POST", `/api/rooms/${name}/fork`, { headers }),
        (headers) => server.request("POST", "/api/forks", { body: file, headers }),
        (headers) => server.request("POST", "/api/rooms", { body: TINY, headers }),
    ];
    assert.equal((await server.request("POST", "/api/rooms", { body: { name } })).status, 409);
    assert.deepEqual([(await ways[0]()).status, (await ways[1]()).status], [201, 201]);
    for (const make of ways) {
        assertRefused(await make(), 429, "rate_limited", /3 new rooms an hour.*--max-new-rooms/);
        assert.equal((await make(elsewhere)).status, 201);
    }
});

test("--max-per-address 0 lifts every limit on an address", async (t) => {
    const server = await serve(t, "--max-per-address 0 --max-requests 1 --max-new-rooms 1");
    for (let i = 0; i < 3; i++) {
        await server.createRoom(TINY);
    }
});

test("an address that has used its processor time can still play", async (t) => {
    const server = await serve(t, "--max-work 1s");
    const picture = (headers) => server.request("GET", "/api/rooms/main/image.png", { headers });
    let refusal;
    await waitUntil("a refusal", async () => {
        const answers = await Promise.all(Array.from({ length: 20 }, () => picture()));
        refusal = answers.find(({ status }) => status !== 200);
        return refusal;
    });
    assertRefused(refusal, 429, "rate_limited", /--max-work/);
    assert.equal((await picture(elsewhere)).status, 200);
    assert.equal((await server.request("GET", "/r/main")).status, 200);
    await (await join(t, server.socketUrl())).draw(rect("sand", 0, 0, 5, 5));
});

test("one address's queue of pictures holds up neither another's nor its own lobby", async (t) => {
    const server = await serve(t, "");
    await blockPictures(t, server);
    const queued = await askForPictures(t, server, "main", 50);
    const picture = await server.request("GET", "/api/rooms/main/image.png", {
        headers: elsewhere,
    });
    assert.equal(picture.status, 200);
    assert.equal((await server.request("GET", "/api/lobby")).status, 200);
    assert.equal(queued.filter(({ text }) => text !== "").length, 0);
});

test("a download that ends or fails gives its place back", async (t) => {
    const server = await serve(t, "");
    const path = `/api/rooms/${(await server.createRoom(TINY)).name}/recording`;
    for (let i = 0; i < 45; i++) {
        assert.equal((await server.request("GET", path)).status, 200);
        assert.equal((await server.request("GET", `${path}?from=9`)).status, 400);
    }
});

test("unfinished uploads hold only so much memory, and give it back", async (t) => {
    const server = await serve(t, "--max-wait 1m");
    const nearlyAll = Buffer.alloc((16 << 20) - 1);
    const lines = [];
    const startUpload = async () => {
        const line = await dial(t, server);
        line.socket.write(`POST /api/forks HTTP/1.1\r\nContent-Length: ${16 << 20}\r\n\r\n`);
        await new Promise((resolve) => line.socket.write(nearlyAll, resolve));
        lines.push(line);
    };
    const upload = async (headers) =>
        (await server.request("POST", "/api/forks", { body: nearlyAll, headers })).body.error.code;
    // The server may have yet to read what the kernel has taken, and then refuses some of that too.
    do {
        assert.ok(lines.length < 16, "twice the quota is held");
        await startUpload();
    } while (lines.length < 8 || (await upload()) !== "too_many_connections");
    assert.equal(await upload(elsewhere), "bad_upload");
    await server.createRoom(TINY);
    for (const { socket } of lines) {
        socket.destroy();
    }
    await waitUntil("the memory to be given back", async () => (await upload()) === "bad_upload");
});

test("--max-side holds for new rooms and forks, and --max-rooms for all", async (t) => {
    const server = await serve(t, "--max-side 100 --max-rooms 2");
    const make = (body) => server.request("POST", "/api/rooms", { body });
    assertRefused(await make({ width: 100, height: 101 }), 400, "out_of_range", /--max-side/);
    const fork = await server.request("POST", "/api/rooms/main/fork");
    assertRefused(fork, 400, "out_of_range", /640x360/);
    const { name, host_key: key } = await server.createRoom({ width: 100, height: 100 });
    assertRefused(await make(TINY), 503, "server_full", /at most 2 rooms/);
    await server.request("DELETE", `/api/rooms/${name}`, { key });
    await server.createRoom(TINY);
});

for (const [flags, code] of [
    ["--max-running 1", "server_full"],
    ["--max-cells 127", "server_full"],
    ["--max-cells-each 127", "too_many_connections"],
]) {
    test(`with ${flags} a second room turns its players away, and the first plays on`, async (t) => {
        const server = await serve(t, flags);
        const [first, second] = [await server.createRoom(TINY), await server.createRoom(TINY)];
        const player = await join(t, server.socketUrl(first.name));
        const late = await connect(t, server.socketUrl(second.name));
        late.send({ type: "hello", protocol: 1 });
        assert.deepEqual([await late.closed(), late.messages[0].code], [1013, code]);
        await player.draw(rect("sand", 0, 0, 2, 2));
    });
}
