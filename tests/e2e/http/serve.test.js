import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, join } from "../support/client.js";
import { askForPictures, blockPictures } from "../support/crash.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer } from "../support/server.js";

for (const signal of ["SIGTERM", "SIGINT"]) {
    test(`${signal} closes every connection with 1012, and exits with 0`, async (t) => {
        const room = await openRoom(t);
        const { server } = room;
        const clients = [
            await room.join(),
            await join(t, server.socketUrl()),
            await room.connect(),
        ];
        await clients[0].draw(rect("water", 0, 0, 50, 20));

        const { status, stdout } = await server.stop(signal);
        assert.equal(status, 0);
        assert.equal(stdout.split("\n")[0], `listening on http://127.0.0.1:${server.port}/`);
        assert.deepEqual(
            await Promise.all(clients.map((each) => each.closed())),
            [1012, 1012, 1012],
        );
    });
}

test("a client that does not read cannot keep the server from stopping", async (t) => {
    const room = await openRoom(t);
    (await room.join()).stopReading();
    assert.equal((await room.server.stop()).status, 0);
});

test("a queue of pictures does not hold up stopping", async (t) => {
    const server = await startServer({ test: t });
    await blockPictures(t, server);
    const queued = await askForPictures(t, server, "main", 50);
    await server.stop();
    await Promise.all(queued.map((line) => line.ended()));
    assert.ok(
        queued.some(({ text }) => text.includes("the server is stopping")),
        "it drew them all first",
    );
});

test("a killed server starts again on the same port at once", async (t) => {
    const server = await startServer({ test: t });
    const { port } = server;
    await join(t, server.socketUrl());
    await server.kill();
    await server.start();
    assert.equal(server.port, port);
    await (await join(t, server.socketUrl())).draw(rect("sand", 0, 0, 5, 5));
});

test("a port that is taken fails with 1, and says which", async (t) => {
    const address = `127.0.0.1:${(await startServer({ test: t })).port}`;
    const { status, stdout, stderr } = await sandtable(["serve", "--listen", address]);
    assert.deepEqual([status, stdout], [1, ""]);
    assert.ok(stderr.includes(address), stderr);
    assert.match(stderr, /in use/);
});

test("an address that makes no sense is wrong usage", async () => {
    for (const address of ["127.0.0.1:65536", "127.0.0.1:http", "127.0.0.1:"]) {
        const { status, stderr } = await sandtable(["serve", "--listen", address]);
        assert.equal(status, 2, address);
        assert.match(stderr, /expected HOST:PORT/);
    }
});

test("variables stand in for flags, and the admin key is a host key everywhere", async (t) => {
    const key = "the-admin-key-from-a-variable";
    const env = { SANDTABLE_LISTEN: "127.0.0.1:0", SANDTABLE_ADMIN_KEY: key };
    const server = await startServer({ test: t, listen: false, env });
    assert.notEqual(server.port, 8080);
    const { name } = await server.createRoom();
    for (const room of ["main", name]) {
        assert.equal((await join(t, server.socketUrl(room), { key })).welcome.role, "host");
    }
    assert.equal((await server.request("DELETE", `/api/rooms/${name}`, { key })).status, 204);
    assert.ok(!server.log.includes(key), "the key is in the log");
});

test("a flag wins over its variable", async (t) => {
    const server = await startServer({
        test: t,
        args: ["--admin-key", "the-key-from-the-flag"],
        env: { SANDTABLE_ADMIN_KEY: "the-key-from-the-variable" },
    });
    const host = await join(t, server.socketUrl(), { key: "the-key-from-the-flag" });
    assert.equal(host.welcome.role, "host");
    const other = await connect(t, server.socketUrl());
    other.send({ type: "hello", protocol: 1, key: "the-key-from-the-variable" });
    assert.equal(await other.closed(), 1008);
});
