// Odd and oversized paths, queries and headers, with and without TLS.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { after, before, describe, test } from "node:test";
import { upgradeStatus } from "../support/raw.js";
import { inTime, startServer } from "../support/server.js";

const folder = mkdtempSync(join(tmpdir(), "sandtable-heads-"));
after(() => rmSync(folder, { recursive: true }));

function tlsFlags() {
    const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
    const flags =
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost";
    execFileSync("openssl", [...flags.split(" "), "-out", cert, "-keyout", key], { stdio: "pipe" });
    return ["--tls-cert", cert, "--tls-key", key];
}

for (const [scheme, client] of Object.entries({ http, https })) {
    describe(scheme, () => {
        const agent = new client.Agent({ keepAlive: true, maxSockets: 1 });
        let server;
        before(async () => {
            server = await startServer({ args: scheme === "https" ? tlsFlags() : [] });
        });
        after(async () => {
            agent.destroy();
            await server.stop();
        });

        async function send(path, { body, ...options } = {}) {
            const place = { host: "127.0.0.1", port: server.port, rejectUnauthorized: false };
            const request = client.request({ ...place, path, agent, ...options }).end(body);
            const answer = new Promise((resolve, reject) => {
                request.on("response", resolve).on("error", reject);
            });
            const response = await inTime(answer, "an answer");
            const { reusedSocket } = request;
            return { status: response.statusCode, body: await text(response), reusedSocket };
        }

        async function expectRefusal(path, headers, status, code, cause) {
            const answer = await send(path, { headers });
            const { error } = JSON.parse(answer.body);
            assert.deepEqual([answer.status, error.code], [status, code]);
            assert.match(error.message, cause);
        }

        test("a malformed escape in a query opens the room, on a used connection too", async () => {
            const page = await send("/r/main?utm=50%");
            assert.match(page.body, /<canvas/);
            for (const query of ["a=%zz", "a=%4", "%", "a=%&b=%%", "%00=%00", "a=%u20ac"]) {
                assert.deepEqual(await send(`/r/main?${query}`), { ...page, reusedSocket: true });
            }
        });

        test("a malformed escape in a query opens a socket", async (t) => {
            const url = `${scheme.replace("http", "ws")}://127.0.0.1:${server.port}/r/m%61in/ws?a=5%`;
            assert.equal(await upgradeStatus(t, url, { rejectUnauthorized: false }), 101);
        });

        test("escapes are decoded once, a stray % is itself, and a body is left alone", async () => {
            const title = "GET /50% a&b;%41";
            const body = JSON.stringify({ name: "sale", title });
            assert.equal((await send("/api/r%6foms", { method: "POST", body })).status, 201);
            const found = await send(`/api/lobby?${"a=1&".repeat(300)}search=50%+a%26b%3B%2541`);
            assert.deepEqual(
                JSON.parse(found.body).rooms.map((room) => room.title),
                [title],
            );
        });

        test("a malformed escape in a path is refused with its cause", async () => {
            for (const path of ["/r/50%", "/r/%zz/ws", "/r/main%4?a=1", "/r/main%00"]) {
                await expectRefusal(path, {}, 400, "bad_request", /%25/);
            }
        });

        test("a query past its limit gets 414, however long", async () => {
            await expectRefusal(`/?${"a=1&".repeat(600)}`, {}, 414, "path_too_long", /2048/);
            await expectRefusal(`/?${"a=1&".repeat(10_000)}`, {}, 414, "path_too_long", /32768/);
        });

        test("headers are served up to their limits, and get 431 past them", async () => {
            // Node adds Host and Connection.
            const many = (name, count, size) => ({
                [name]: Array(count - 2).fill("a".repeat(size)),
            });
            for (const name of ["Accept", "X-Unknown"]) {
                assert.equal(
                    (await send("/healthz", { headers: many(name, 80, 400) })).status,
                    200,
                );
                await expectRefusal("/", many(name, 81, 1), 431, "headers_too_large", /80 headers/);
            }
            const cookie = { Cookie: "a".repeat(40_000) };
            await expectRefusal("/", cookie, 431, "headers_too_large", /32768 bytes/);
        });
    });
}
