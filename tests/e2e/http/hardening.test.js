// Other sites' pages, proxies, TLS, and clients that take their time.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { get } from "node:https";
import { buffer } from "node:stream/consumers";
import { describe, test } from "node:test";
import WebSocket from "ws";
import { Client, connect, join } from "../support/client.js";
import { makeCertificate } from "../support/daemon.js";
import { dial, upgradeStatus } from "../support/raw.js";
import { rect } from "../support/room.js";
import { inTime, sandtable, startServer, waitUntil } from "../support/server.js";

test("only this site's pages, listed ones and bots may connect or change things", async (t) => {
    const server = await startServer({ test: t, args: ["--allow-origin", "https://a.example/"] });
    const own = new URL(server.url).origin;
    for (const [origin, isAllowed] of [
        [undefined, true],
        [own, true],
        ["https://a.example", true],
        ["https://b.example", false],
        [`${own}0`, false],
        ["null", false],
        [`https://${"a".repeat(1000)}`, false],
    ]) {
        const headers = origin && { origin };
        const socket = await upgradeStatus(t, server.socketUrl(), { headers });
        assert.equal(socket, isAllowed ? 101 : 403, origin);
        const body = { width: 8, height: 8 };
        const made = await server.request("POST", "/api/rooms", { body, headers });
        assert.equal(made.body.error?.code, isAllowed ? undefined : "bad_origin", origin);
        const { name, host_key: key } = await server.createRoom(body);
        const deleted = await server.request("DELETE", `/api/rooms/${name}`, { key, headers });
        assert.equal(deleted.status, isAllowed ? 204 : 403, origin);
        assert.equal((await server.request("GET", "/api/rooms", { headers })).status, 200);
    }
});

test("X-Forwarded-For counts only from a trusted proxy, and only its own entry", async (t) => {
    const statuses = async (args, lists) => {
        const server = await startServer({ test: t, args: ["--max-per-address", "1", ...args] });
        const found = [];
        for (const list of lists) {
            const headers = { "X-Forwarded-For": list };
            found.push(await upgradeStatus(t, server.socketUrl(), { headers }));
        }
        return found;
    };
    const two = ["192.0.2.1", "192.0.2.2"];
    assert.deepEqual(await statuses([], two), [101, 429]);
    assert.deepEqual(await statuses(["--trusted-proxy", "198.51.100.0/24"], two), [101, 429]);
    const forged = [
        "192.0.2.3, 192.0.2.1",
        ["192.0.2.3", "192.0.2.1"], // two header lines
        `${"192.0.2.3, ".repeat(1000)}192.0.2.1`,
    ];
    assert.deepEqual(
        await statuses(["--trusted-proxy", "127.0.0.1"], [...two, ...forged]),
        [101, 101, 429, 429, 429],
    );
});

test("other sites may frame the clean view and no other page", async (t) => {
    const server = await startServer({ test: t });
    for (const [path, isFrameable] of [
        ["/r/main?view=clean", true],
        ["/r/main", false],
        ["/r/main?view=other&view=clean", false],
        ["/r/main?preview=clean", false],
        ["/r/main?x=1%26view=clean", false],
        ["/?view=clean", false],
        ["/r/main/replay?view=clean", false],
    ]) {
        const policy = (await server.request("GET", path)).headers.get("content-security-policy");
        assert.match(policy, /default-src 'self'; script-src 'self' 'wasm-unsafe-eval';/);
        assert.equal(!policy.includes("frame-ancestors 'self'"), isFrameable, path);
    }
});

test("with a certificate it serves pages and sockets over TLS, as HTTP/1.1", async (t) => {
    const { cert, key } = makeCertificate();
    const server = await startServer({ test: t, args: ["--tls-cert", cert, "--tls-key", key] });
    assert.match(server.url, /^https:/);
    const ca = readFileSync(cert);

    const plain = await dial(t, server);
    plain.socket.write("GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n");
    await plain.ended();

    const sent = get(`${server.url}api/rooms/main/image.png`, {
        ca,
        ALPNProtocols: ["h2", "http/1.1"],
    });
    const [response] = await inTime(once(sent, "response"), "a response");
    assert.equal(response.socket.alpnProtocol, "http/1.1");
    assert.equal((await buffer(response)).subarray(-8, -4).toString(), "IEND");

    const socket = new WebSocket(server.socketUrl(), { ca, origin: new URL(server.url).origin });
    const client = new Client(socket);
    t.after(() => client.leave());
    await inTime(once(socket, "open"), "the socket to open");
    client.send(JSON.stringify({ type: "hello", protocol: 1 }).padEnd(16_000));
    await client.frameFrom(0);
    await client.draw(rect("stone", 0, 0, 640, 360, { density: 50, replace: true }));
});

test("a flag that cannot work stops the start, and says why", async () => {
    const [{ cert, key }, other] = [makeCertificate(), makeCertificate()];
    for (const [args, status, reason] of [
        [["--tls-cert", cert], 2, /go together/],
        [["--tls-cert", cert, "--tls-key", "lost.pem"], 1, /cannot read lost.pem/],
        [["--tls-cert", key, "--tls-key", cert], 1, /certificate chain and its key/],
        [["--tls-cert", cert, "--tls-key", other.key], 1, /certificate chain and its key/],
        [["--trusted-proxy", "::1,nginx"], 2, /--trusted-proxy: "nginx" is no address/],
        [["--allow-origin", "a.example"], 2, /--allow-origin: "a.example" is no origin/],
    ]) {
        const result = await sandtable(["serve", "--listen", "127.0.0.1:0", ...args]);
        assert.deepEqual([result.status, result.stdout], [status, ""], args.join(" "));
        assert.match(result.stderr, reason);
    }
});

describe("a slow client loses its connection", { concurrency: true }, () => {
    const impatient = (t) => startServer({ test: t, args: ["--max-wait", "2s"] });
    async function trickle(t, start, first) {
        const line = await dial(t, await impatient(t));
        if (first) {
            line.socket.write(first);
            await waitUntil("the first answer", () => line.text.endsWith("}"));
        }
        line.socket.write(start);
        const timer = setInterval(() => start && line.socket.write("a"), 200);
        await line.ended().finally(() => clearInterval(timer));
        return line.text;
    }
    const head = "GET /healthz HTTP/1.1\r\nHost: test\r\n";

    test("if it says nothing", async (t) => assert.equal(await trickle(t, ""), ""));
    test("if its headers trickle", async (t) => assert.equal(await trickle(t, `${head}X: `), ""));
    test("if its second request trickles", async (t) => {
        assert.match(await trickle(t, `${head}X: `, `${head}\r\n`), /200 OK/);
    });
    test("if its body trickles", async (t) => {
        const post = "POST /api/rooms HTTP/1.1\r\nHost: test\r\nContent-Length: 1000\r\n\r\n";
        assert.match(await trickle(t, post), /^HTTP\/1\.1 408 .*"too_slow"/s);
    });
    test("but one that only watches is pinged, so that no proxy drops it", async (t) => {
        const socket = new WebSocket((await impatient(t)).socketUrl());
        t.after(() => socket.terminate());
        socket.on("open", () => socket.send('{"type":"hello","protocol":1,"mode":"off"}'));
        await inTime(once(socket, "ping"), "a ping");
    });
    test("if it never says hello, while a player stays", async (t) => {
        const server = await impatient(t);
        const player = await join(t, server.socketUrl());
        const silent = await connect(t, server.socketUrl());
        assert.equal(await silent.closed(), 1008);
        assert.equal(silent.messages[0].code, "bad_hello");
        await player.draw(rect("sand", 0, 0, 5, 5));
    });
});

test("past --max-connections it answers 503, until one closes", async (t) => {
    const server = await startServer({ test: t, args: ["--max-connections", "2"] });
    await join(t, server.socketUrl());
    const idle = await dial(t, server);
    const refused = await dial(t, server);
    await refused.ended();
    assert.match(refused.text, /^HTTP\/1\.1 503 .*"server_full".*at most 2 connections/s);
    idle.socket.destroy();
    await waitUntil("a free place", async () => {
        return (await server.request("GET", "/healthz").catch(() => ({}))).status === 200;
    });
});
