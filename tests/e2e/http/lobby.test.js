// What the lobby and the share panel ask of the server, and how the client's files are served.
import assert from "node:assert/strict";
import { test } from "node:test";
import { join } from "../support/client.js";
import { scanQrCode } from "../support/qr.js";
import { openRoom, rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";

const sizeOf = (png) => [png.readUInt32BE(16), png.readUInt32BE(20)];

test("the lobby lists the busiest rooms and then the newest, a few at a time", async (t) => {
    const server = await startServer({ test: t });
    for (const name of ["old", "older", "new"]) {
        await server.createRoom({ name, title: `The ${name} Dune`, width: 8, height: 8 });
    }
    const ask = (query) => server.request("GET", `/api/lobby?${query}`);
    const names = async (query) => (await ask(query)).body.rooms.map((room) => room.name);
    await join(t, server.socketUrl("old"));
    await waitUntil("the head count", async () => (await ask("")).body.players === 1);

    assert.deepEqual(await names(""), ["old", "new", "older", "main"]);
    assert.deepEqual(await names("limit=2"), ["old", "new"]);
    assert.equal((await ask("limit=2")).body.total, 4);
    assert.deepEqual(await names("search=ER+dUNE"), ["older"]);
    assert.deepEqual(await names("search=ＯＬＤＥＲ"), ["older"]);
    assert.deepEqual(await names("search=%FF"), []);
    assert.deepEqual(await names("names=older,main,gone"), ["older", "main"]);
    for (const limit of ["0", "241", "-1", "2x"]) {
        assert.equal((await ask(`limit=${limit}`)).body.error.code, "out_of_range");
    }
});

test("a thumbnail shows what was last drawn, and leaves its room unloaded", async (t) => {
    const { server, name, key, join } = await openRoom(t, { width: 640, height: 360 });
    const path = `/api/rooms/${name}/thumbnail.png`;
    await (await join()).draw(rect("wall", 0, 0, 100, 100));
    await server.restart();

    const drawn = await server.request("GET", path);
    assert.deepEqual(sizeOf(drawn.body), [320, 180]);
    assert.equal((await server.request("GET", `/api/rooms/${name}`)).body.loaded, false);
    const headers = { "If-None-Match": drawn.headers.get("etag") };
    assert.equal((await server.request("GET", path, { headers })).status, 304);

    await server.request("DELETE", `/api/rooms/${name}`, { key });
    assert.equal((await server.request("GET", path)).status, 404);
    await server.createRoom({ name, width: 640, height: 360 });
    assert.equal((await server.request("GET", path, { headers })).status, 200, "a blank picture");
});

test("scenes are listed, and have previews", async (t) => {
    const server = await startServer({ test: t });
    const { scenes } = (await server.request("GET", "/api/scenes")).body;
    assert.match(scenes.find((scene) => scene.name === "hourglass").description, /glass/);
    for (const { name, group, hint } of scenes) {
        assert.ok(group && hint, `${name} needs a group and a hint`);
    }
    const preview = await server.request("GET", "/api/scenes/fall/preview.png");
    assert.deepEqual(sizeOf(preview.body), [400, 225]);
    assert.equal((await server.request("GET", "/api/scenes/fal/preview.png")).status, 404);
});

test("a QR code scans as its text, up to the limit", async (t) => {
    const server = await startServer({ test: t });
    const ask = (text) => server.request("GET", `/api/qr.png?text=${encodeURIComponent(text)}`);
    for (const text of ["http://192.168.1.20:8080/a%20b/r/main?a=1&b=2+3", "x".repeat(512)]) {
        assert.equal(scanQrCode((await ask(text)).body), text);
    }
    for (const text of ["", "x".repeat(513)]) {
        assert.match((await ask(text)).body.error.message, /1 to 512 bytes/);
    }
});

test("files are gzipped for those who take that, and not sent twice", async (t) => {
    const server = await startServer({ test: t });
    const ask = (coding, more) =>
        server.request("GET", "/static/lobby.js", {
            headers: { "Accept-Encoding": coding, ...more },
        });
    const zipped = await ask("deflate, GZIP;q=0.5");
    assert.equal(zipped.headers.get("content-encoding"), "gzip");
    for (const coding of ["identity", "gzip;q=0"]) {
        const plain = await ask(coding);
        assert.equal(plain.headers.get("content-encoding"), null);
        assert.deepEqual(plain.body, zipped.body);
    }
    const tag = zipped.headers.get("etag");
    assert.equal((await ask("gzip", { "If-None-Match": `"other", W/${tag}` })).status, 304);
    assert.equal((await ask("gzip", { "If-None-Match": '"other"' })).status, 200);
});
