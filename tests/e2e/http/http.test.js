// The transport, through raw sockets: what libwebsockets gets wrong when it is left to itself.
import assert from "node:assert/strict";
import { isUtf8 } from "node:buffer";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { createConnection } from "node:net";
import { after, before, test } from "node:test";
import WebSocket from "ws";
import { join } from "../support/client.js";
import { inTime, sandtable, startServer } from "../support/server.js";

const MEGABYTE = 1 << 20;
const HEALTH = "GET /healthz HTTP/1.1\r\nHost: test\r\n\r\n";
const LAST_HEALTH = "GET /healthz HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n";

let server;

before(async () => {
    server = await startServer();
});
after(() => server.stop());

function post(headers, body = "") {
    return `POST /api/rooms HTTP/1.1\r\nHost: test\r\n${headers}\r\n${body}`;
}

/** Sends `first`, and `second` once something comes back. Gives all that came until the close. */
async function converse(first, second) {
    const socket = createConnection(server.port, "127.0.0.1").setEncoding("latin1");
    let text = "";
    socket.on("data", (chunk) => {
        text += chunk;
    });
    socket.once("data", () => second && socket.write(second));
    socket.write(first);
    await inTime(once(socket, "close"), "the server to close the connection");
    const statuses = [...text.matchAll(/HTTP\/1\.1 (\d+)/g)].map((match) => Number(match[1]));
    return { text, statuses, code: /"code":"(\w+)"/.exec(text)?.[1] };
}

/** The status with which an upgrade is answered. */
function upgrade(url, subprotocol) {
    const socket = new WebSocket(url, subprotocol);
    const status = new Promise((resolve, reject) => {
        socket.on("open", () => resolve(101));
        socket.on("unexpected-response", (_, response) => resolve(response.statusCode));
        socket.on("error", reject);
    });
    return inTime(status, "an upgrade").finally(() => socket.terminate());
}

async function openSocket(t) {
    const socket = new WebSocket(server.socketUrl());
    t.after(() => socket.terminate());
    await inTime(once(socket, "open"), "the socket to open");
    return socket;
}

async function nextText(socket) {
    const [data] = await inTime(once(socket, "message"), "a message");
    return JSON.parse(data);
}

test("a connection serves requests in turn, or sent all at once", async () => {
    assert.deepEqual((await converse(HEALTH, LAST_HEALTH)).statuses, [200, 200]);
    assert.deepEqual((await converse(HEALTH + HEALTH + LAST_HEALTH)).statuses, [200, 200, 200]);
});

test("a POST that follows a GET on its connection is served", async () => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    const send = async (method, path, body) => {
        const sent = request(new URL(path, server.url), { method, agent }).end(body);
        const [response] = await inTime(once(sent, "response"), "a response");
        await once(response.resume(), "end");
        return [response.statusCode, sent.reusedSocket];
    };
    for (let round = 0; round < 50; round++) {
        await send("GET", "/healthz");
        assert.deepEqual(await send("POST", "/api/rooms", '{"name":"main"}'), [409, true]);
    }
});

test("POSTs that share a packet do not hang the server", async () => {
    const taken = post("Content-Length: 15\r\n", '{"name":"main"}');
    const { statuses, text } = await converse(taken + taken);
    assert.deepEqual(statuses, [409]);
    assert.match(text, /connection: close/);
    assert.equal((await converse(HEALTH + taken + taken)).statuses[0], 200);
    assert.deepEqual((await converse(LAST_HEALTH)).statuses, [200]);
});

test("a POST needs no body", async () => {
    assert.deepEqual((await converse(post(""))).statuses, [201]);
    assert.deepEqual((await converse(post("Content-Length: 0\r\n"))).statuses, [201]);
});

test("a client that expects 100 Continue gets it", async () => {
    const head = post("Expect: 100-continue\r\nContent-Length: 2\r\n");
    assert.deepEqual((await converse(head, "{}")).statuses, [100, 201]);
});

test("a body may have a megabyte and no more", async () => {
    const send = (size) => server.request("POST", "/api/rooms", { body: "{}".padEnd(size) });
    assert.equal((await send(MEGABYTE)).status, 201);
    assert.equal((await send(MEGABYTE + 1)).body.error.code, "too_large");
    assert.equal((await send(8 * MEGABYTE)).status, 413);
});

const refusals = {
    "a chunked body": [post("Transfer-Encoding: chunked\r\n", "0\r\n\r\n"), 411, "length_required"],
    "a vast body, unsent,": [post("Content-Length: 99999999999\r\n"), 413, "too_large"],
    "a big body, only offered,": [
        post("Expect: 100-continue\r\nContent-Length: 2000000\r\n"),
        413,
        "too_large",
    ],
    "a negative length": [post("Content-Length: -1\r\n"), 400, "bad_request"],
    "a long path": [LAST_HEALTH.replace("healthz", "a".repeat(300)), 414, "path_too_long"],
    "plain HTTP to a socket": [
        LAST_HEALTH.replace("healthz", "r/main/ws"),
        426,
        "upgrade_required",
    ],
};
for (const [what, [text, status, code]] of Object.entries(refusals)) {
    test(`${what} gets ${status} and a reason`, async () => {
        const answer = await converse(text);
        assert.deepEqual([answer.statuses, answer.code], [[status], code]);
        assert.match(answer.text, /x-content-type-options: nosniff/);
    });
}

test("HEAD gives the length of the body and leaves it out", async () => {
    const { text } = await converse(HEALTH.replace("GET", "HEAD"), LAST_HEALTH);
    const [head, secondHead, body] = text.split("\r\n\r\n");
    assert.match(head, new RegExp(`content-length: ${body.length}\r`));
    assert.match(secondHead, /^HTTP\/1\.1 200/);
});

test("an offer of HTTP/2 is served as HTTP/1.1", async () => {
    const offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk";
    const { statuses } = await converse(HEALTH.replace("Host", `${offer}\r\nHost`), LAST_HEALTH);
    assert.deepEqual(statuses, [200, 200]);
});

test("another site's big cookies do no harm", async () => {
    const headers = { Cookie: `other=${"a".repeat(12_000)}` };
    assert.equal((await server.request("GET", "/healthz", { headers })).status, 200);
});

test("WebAssembly is served with its own type", async () => {
    const { status, headers } = await server.request("GET", "/static/decoder.wasm");
    assert.deepEqual([status, headers.get("content-type")], [200, "application/wasm"]);
});

test("a socket to no room gets 404", async () => {
    assert.equal(await upgrade(server.socketUrl("nowhere")), 404);
    assert.equal(await upgrade(server.socketUrl(`main${"x".repeat(40)}`)), 404);
});

test("a socket that asks for a subprotocol gets 400", async () => {
    assert.equal(await upgrade(server.socketUrl(), "chat"), 400);
});

test("an error is UTF-8 even if the path was not", async () => {
    const { text, code } = await converse(LAST_HEALTH.replace("healthz", "api/rooms/%ff%fe"));
    assert.equal(code, "unknown_room");
    assert.ok(isUtf8(Buffer.from(text, "latin1")), text);
});

test("an address gets 429 past its limit, until one of its sockets closes", async (t) => {
    const strict = await startServer({ test: t, args: ["--max-per-address", "2"] });
    const stays = await join(t, strict.socketUrl());
    const leaves = await join(t, strict.socketUrl());
    assert.equal(await upgrade(strict.socketUrl()), 429);
    const lastCount = () => stays.messages.findLast(({ type }) => type === "players")?.count;
    await stays.until("both players", () => lastCount() === 2);
    leaves.leave();
    await stays.until("one player", () => lastCount() === 1);
    assert.equal(await upgrade(strict.socketUrl()), 101);
});

test("a message may come in fragments, up to 16 KiB in all", async (t) => {
    const socket = await openSocket(t);
    const sendSplit = (text) => {
        const bytes = Buffer.from(text);
        const middle = bytes.indexOf("é") + 1;
        socket.send(bytes.subarray(0, middle), { binary: false, fin: false });
        socket.send(bytes.subarray(middle), { binary: false });
    };
    const hello = '{"type":"hello","protocol":1,"mode":"off","name":"é"}'.padEnd(16 * 1024 - 1);
    sendSplit(hello);
    assert.equal((await nextText(socket)).type, "welcome");
    sendSplit(`${hello} `);
    assert.equal((await inTime(once(socket, "close"), "the close"))[0], 1009);
});

test("binary input gets an error, and text that is not UTF-8 closes with 1007", async (t) => {
    const socket = await openSocket(t);
    socket.send(Buffer.from("{}"));
    assert.equal((await nextText(socket)).code, "bad_json");
    socket.send(Buffer.from([0x22, 0xff, 0x22]), { binary: false });
    assert.equal((await inTime(once(socket, "close"), "the close"))[0], 1007);
});

test("bad stream controls get an error that names the key", async (t) => {
    const client = await join(t, server.socketUrl());
    for (const [message, code, key] of [
        [{ type: "window", bytes: -1 }, "out_of_range", /bytes/],
        [{ type: "seen" }, "missing_field", /tick/],
        [{ type: "seen", tick: -1, seq: 4 }, "out_of_range", /tick/],
        [{ type: "stream", mode: 1 }, "wrong_type", /mode/],
    ]) {
        client.send(message);
        const error = await client.next("error");
        assert.deepEqual([error.code, error.seq], [code, message.seq]);
        assert.match(error.message, key);
    }
});

test("a server on 127.0.0.1 is bound to that address alone", () => {
    const port = server.port.toString(16).toUpperCase().padStart(4, "0");
    assert.match(readFileSync("/proc/net/tcp", "utf8"), new RegExp(` 0100007F:${port} \\S+ 0A `));
});

test("a port that is taken is a clear failure", async () => {
    const { status, stderr } = await sandtable(["serve", "--listen", `127.0.0.1:${server.port}`]);
    assert.equal(status, 1);
    assert.match(stderr, /already in use/);
});
