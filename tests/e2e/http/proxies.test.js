// The recipes for nginx, Caddy and HAProxy. The lobby's and replays' browser tests use nginx's too.
import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import WebSocket from "ws";
import { Client } from "../support/client.js";
import { startHaproxy } from "../support/cluster.js";
import { inProject, proxyUnder, proxyWithCaddy } from "../support/proxies.js";
import { rect } from "../support/room.js";
import { inTime, sandtable, startServer } from "../support/server.js";

const MOST_UPLOAD_BYTES = 16 << 20;
const MOST_PER_ADDRESS = 4;

/** Asks as a page at `base` would. Options are those of http.request(). */
class Visitor {
    constructor(t, base, ca) {
        Object.assign(this, { t, base, ca });
    }

    #options({ headers, ...more }) {
        return { ca: this.ca, headers: { Origin: new URL(this.base).origin, ...headers }, ...more };
    }

    async ask(path, { body, ...options } = {}) {
        const method = body ? "POST" : "GET";
        const request = (this.ca ? https : http).request(
            new URL(path, this.base),
            this.#options({ method, agent: false, ...options }),
        );
        const [response] = await inTime(once(request.end(body), "response"), path);
        const bytes = await buffer(response);
        request.destroy();
        const { statusCode: status, headers } = response;
        const isJson = headers["content-type"]?.startsWith("application/json");
        return { status, headers, body: isJson ? JSON.parse(bytes) : bytes };
    }

    async createRoom(options) {
        const body = JSON.stringify({ width: 64, height: 36, ...options });
        const made = await this.ask("api/rooms", { body });
        assert.equal(made.status, 201);
        return made.body;
    }

    async join(room, { key, ...options } = {}) {
        const url = `${this.base.replace("http", "ws")}r/${room}/ws`;
        const socket = new WebSocket(url, this.#options(options));
        await inTime(once(socket, "open"), "the socket to open");
        const client = new Client(socket);
        this.t.after(() => client.leave());
        client.send({ type: "hello", protocol: 1, key });
        await client.frameFrom(0);
        return client;
    }
}

const PROXIES = {
    "nginx under /sand/": async (t, server) => new Visitor(t, await proxyUnder(t, server, "/sand")),
    "nginx on a domain": async (t, server) => new Visitor(t, await proxyUnder(t, server, "")),
    "Caddy on a domain": async (t, server) => {
        const { origin, ca } = await proxyWithCaddy(t, server, inProject("deploy/Caddyfile"));
        return new Visitor(t, `${origin}/`, ca);
    },
    "Caddy under /sand/": async (t, server) => {
        const [, site] = /```caddyfile\n(.*?)```/s.exec(inProject("docs/hosting.md"));
        const { origin, ca } = await proxyWithCaddy(
            t,
            server,
            site.replace("example.org", "{$DOMAIN}"),
        );
        return new Visitor(t, `${origin}/sand/`, ca);
    },
    HAProxy: async (t, server) =>
        new Visitor(t, (await startHaproxy(t, [server, server, server])).url),
};

async function findsTheLobby(visitor) {
    const lobby = await visitor.ask("");
    assert.match(String(lobby.body), /id="rooms"/);
    if (visitor.base.endsWith("/sand/")) {
        const { status, headers } = await visitor.ask("/sand");
        assert.deepEqual([status, headers.location], [308, "/sand/"]);
    }
}

async function replaysAndUploads(visitor) {
    const { name, host_key: key } = await visitor.createRoom();
    const host = await visitor.join(name, { key });
    assert.equal(host.welcome.role, "host");
    const { tick, checksum } = await host.draw(rect("sand", 0, 0, 20, 20));

    const { body } = await visitor.ask(`api/rooms/${name}/recording?to=${tick}`);
    const replay = await sandtable(["replay", "a.sandrec"], { files: { "a.sandrec": body } });
    assert.equal(JSON.parse(replay.stdout).checksum, checksum);

    const fork = await visitor.ask(`api/forks?title=${encodeURIComponent("砂 & 1/2")}`, { body });
    assert.deepEqual([fork.status, fork.body.title], [201, "砂 & 1/2"]);
    assert.equal((await visitor.join(fork.body.name)).count("sand"), 400);
}

async function honoursInvites(visitor) {
    const { name, invite_key: key } = await visitor.createRoom({ visibility: "invite" });
    const guest = await visitor.join(name, { key });
    assert.equal(guest.welcome.role, "painter");
    const headers = { Authorization: `Bearer ${key}` };
    for (const path of [`api/rooms/${name}/image.png`, `api/rooms/${name}/recording`]) {
        assert.equal((await visitor.ask(path, { headers })).status, 200, path);
        assert.ok((await visitor.ask(path)).body.error, `${path} needs no invite`);
    }
}

async function refusesOtherSites(visitor) {
    const headers = { Origin: "https://elsewhere.example" };
    assert.equal((await visitor.ask("api/rooms", { body: "{}", headers })).status, 403);
    await assert.rejects(visitor.join("main", { headers }), /403/);
}

async function tellsVisitorsApart(visitor) {
    const { name } = await visitor.createRoom();
    const localAddress = "127.0.0.2";
    for (let i = 0; i < MOST_PER_ADDRESS; i++) {
        await visitor.join(name, { localAddress });
    }
    await assert.rejects(visitor.join(name, { localAddress }), /429/);
    const headers = { "X-Forwarded-For": "127.0.0.3" };
    await assert.rejects(visitor.join(name, { localAddress, headers }), /429/);
    await visitor.join(name, { localAddress: "127.0.0.3" });
}

async function passesTheLargestUpload(visitor) {
    const { body } = await visitor.ask("api/forks", { body: Buffer.alloc(MOST_UPLOAD_BYTES) });
    assert.equal(body.error.code, "bad_upload");
}

async function hidesMetrics(visitor, server) {
    for (const spelling of ["metrics", "metrics;a", "%6detrics", "/metrics", "a/../metrics"]) {
        const path = new URL(visitor.base).pathname + spelling;
        assert.equal((await visitor.ask("", { path })).status, 404, path);
    }
    assert.equal((await server.request("GET", "/metrics")).status, 200);
}

for (const [name, start] of Object.entries(PROXIES)) {
    test(`behind ${name}`, async (t) => {
        const args = ["--trusted-proxy", "127.0.0.1", "--max-per-address", `${MOST_PER_ADDRESS}`];
        const server = await startServer({ test: t, args });
        const visitor = await start(t, server);
        await t.test("the lobby is found, slash or no slash", () => findsTheLobby(visitor));
        await t.test("a drawing is replayed and uploaded", () => replaysAndUploads(visitor));
        await t.test("an invite lets its holder in", () => honoursInvites(visitor));
        await t.test("another site's page is refused", () => refusesOtherSites(visitor));
        await t.test("each visitor has an address's limits", () => tellsVisitorsApart(visitor));
        await t.test("the largest upload gets through", () => passesTheLargestUpload(visitor));
        await t.test("metrics stay inside", () => hidesMetrics(visitor, server));
    });
}

test("nginx refuses a larger upload in the server's own form", async (t) => {
    const visitor = await PROXIES["nginx under /sand/"](t, await startServer({ test: t }));
    const headers = { "Content-Length": MOST_UPLOAD_BYTES + 1 };
    const { status, body } = await visitor.ask("api/forks", { body: "SAND", headers });
    assert.deepEqual([status, body.error.code], [413, "too_large"]);
});

test("the server takes Compose's list of proxies", async (t) => {
    const [, name, list] = /(SANDTABLE_TRUSTED_PROXY): (.*)/.exec(inProject("deploy/compose.yaml"));
    const server = await startServer({ test: t, env: { [name]: list } });
    assert.equal((await server.request("GET", "/healthz")).status, 200);
});
