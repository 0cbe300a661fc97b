// The admin's link: made at the first start, handed over once, and kept only as a hash.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { join } from "../support/client.js";
import { binary, sandtable, startServer, temporaryFolder, waitUntil } from "../support/server.js";

const fileOf = (server) => `${server.dataFolder}/admin-link.txt`;
const keyOf = (server) => /#key=([0-9a-f]{32})\n$/.exec(readFileSync(fileOf(server), "utf8"))[1];
const isAdmin = async (server, key) =>
    (await server.request("GET", "/api/access", { key })).body.admin;

test("without a terminal the link goes in a private file, and works once that is gone", async (t) => {
    const server = await startServer({ test: t });
    const key = keyOf(server);
    assert.equal(readFileSync(fileOf(server), "utf8"), `${server.url}#key=${key}\n`);
    assert.equal(statSync(fileOf(server)).mode & 0o777, 0o600);
    assert.equal((await join(t, server.socketUrl(), { key })).welcome.role, "host");
    const { stdout, stderr } = await server.stop();
    assert.ok(stdout.includes(fileOf(server)));
    const database = readFileSync(`${server.dataFolder}/sandtable.db`, "latin1");
    assert.ok(!(stdout + stderr + database).includes(key));

    rmSync(fileOf(server));
    await server.start();
    assert.ok(await isAdmin(server, key));
    assert.ok(!existsSync(fileOf(server)));
});

test("a server on every address gives a link that a browser can open", async (t) => {
    const server = await startServer({ test: t, listen: false, args: ["--listen", "0.0.0.0:0"] });
    const link = readFileSync(fileOf(server), "utf8");
    assert.equal(link, `http://localhost:${server.port}/#key=${keyOf(server)}\n`);
});

test("reset-admin voids the key, and the roles that it gave", async (t) => {
    const server = await startServer({ test: t });
    const key = keyOf(server);
    const { token } = (await join(t, server.socketUrl(), { key })).welcome;
    const reset = () => sandtable(["reset-admin", "--data", server.dataFolder]);
    const early = await reset();
    assert.equal(early.status, 1);
    assert.match(early.stderr, /in use/);
    await server.restart();
    assert.equal((await join(t, server.socketUrl(), { token })).welcome.role, "host");

    await server.stop();
    assert.equal((await reset()).status, 0);
    const bystander = `${temporaryFolder({ notes: "mine" })}/notes`;
    symlinkSync(bystander, fileOf(server));
    await server.start();
    assert.equal(readFileSync(bystander, "utf8"), "mine");
    assert.deepEqual(
        [await isAdmin(server, key), await isAdmin(server, keyOf(server))],
        [false, true],
    );
    assert.equal((await join(t, server.socketUrl(), { token })).welcome.role, "painter");

    const astray = await sandtable(["reset-admin", "--data", "no-such-folder"]);
    assert.equal(astray.status, 1);
    assert.match(astray.stderr, /no-such-folder/);
});

test("at a terminal the link is printed, and written nowhere", async (t) => {
    const folder = temporaryFolder();
    const command = 'exec "$BINARY" serve --listen 127.0.0.1:0 --data "$FOLDER"';
    const env = { PATH: process.env.PATH, BINARY: binary, FOLDER: folder };
    const terminal = spawn("script", ["--quiet", "--command", command, "/dev/null"], { env });
    const ended = once(terminal, "close");
    t.after(() => {
        terminal.stdin.write("\x03");
        return ended;
    });
    let shown = "";
    terminal.stdout.on("data", (text) => {
        shown += text;
    });
    const link = /(http\S+)#key=([0-9a-f]{32})/;
    await waitUntil("the link", () => link.test(shown));
    const [, url, key] = link.exec(shown);
    const answer = await fetch(`${url}api/access`, { headers: { Authorization: `Bearer ${key}` } });
    assert.ok((await answer.json()).admin);
    assert.ok(!existsSync(`${folder}/admin-link.txt`));
});
