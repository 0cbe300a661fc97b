// Recordings and forks over HTTP. `sandtable replay` says what a download holds.
import assert from "node:assert/strict";
import { test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { join } from "../support/client.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable } from "../support/server.js";

const WALL = rect("wall", 5, 5, 10, 3);

async function replay(file, ...flags) {
    const files = { "it.sandrec": file };
    const result = await sandtable(["replay", "it.sandrec", ...flags], { files });
    assert.equal(result.status, 0, result.stderr);
    assert.equal(result.stderr, "");
    return JSON.parse(result.stdout);
}

/** A room in which Ada has built a wall, at frame `early`, and then poured sand, at `late`. */
async function openUsedRoom(t) {
    const room = await openRoom(t, { title: "Lesson" });
    const ada = await room.join({ name: "Ada", key: room.key });
    const early = await ada.draw(WALL);
    const late = await ada.frameFrom((await ada.apply(rect("sand", 30, 0, 20, 9))) + 8);
    const path = `/api/rooms/${room.name}`;
    const download = (query = "") => room.server.request("GET", `${path}/recording${query}`);
    const fork = (body) => room.server.request("POST", `${path}/fork`, { body });
    const upload = (body, query = "") =>
        room.server.request("POST", `/api/forks${query}`, { body });
    return { ...room, ada, early, late, download, fork, upload };
}

/** Asserts that the room that was made starts with this frame's picture, and that its key works. */
async function assertStartsAs(t, server, { status, body }, frame) {
    assert.equal(status, 201, JSON.stringify(body));
    assert.equal(body.tick, 0);
    const file = await server.request("GET", `/api/rooms/${body.name}/recording`);
    assert.equal((await replay(file.body)).checksum, frame.checksum);
    const host = await join(t, server.socketUrl(body.name), { key: body.host_key });
    assert.equal(host.welcome.role, "host");
    await host.draw(rect("water", 0, 0, 2, 2));
}

function assertRefused({ status, body }, wantedStatus, code) {
    assert.deepEqual([status, body.error?.code], [wantedStatus, code], body.error?.message);
}

test("a live room's recording reaches the present, and holds no key", async (t) => {
    const { download, name, key, ada, late } = await openUsedRoom(t);
    const { status, headers, body } = await download();
    assert.equal(status, 200);
    assert.equal(headers.get("content-disposition"), `attachment; filename="${name}.sandrec"`);
    assert.equal((await replay(body, "--to", late.tick)).checksum, late.checksum);
    assert.ok(!body.includes(key) && !body.includes(ada.welcome.token));
});

test("a room that nobody has entered since a restart downloads too", async (t) => {
    const { download, server, late } = await openUsedRoom(t);
    await server.restart();
    assert.equal(
        (await replay((await download()).body, "--to", late.tick)).checksum,
        late.checksum,
    );
});

test("a clip covers its ticks and no others", async (t) => {
    const { download, early, late } = await openUsedRoom(t);
    const { body } = await download(`?from=${early.tick}&to=${late.tick}`);
    const { tick, checksum } = await replay(body);
    assert.deepEqual([tick, checksum], [late.tick, late.checksum]);
    assert.equal((await replay(body, "--to", early.tick)).checksum, early.checksum);
    const files = { "it.sandrec": body };
    const before = await sandtable(["replay", "it.sandrec", "--to", early.tick - 1], { files });
    assert.notEqual(before.status, 0);

    assert.equal((await download("?to=999999999")).status, 200);
    for (const query of ["?from=-1", "?to=soon", "?to=1.5"]) {
        assertRefused(await download(query), 400, "wrong_type");
    }
    for (const query of ["?from=999999999", "?from=2&to=1"]) {
        assertRefused(await download(query), 400, "out_of_range");
    }
});

test("a fork starts as the moment that it was taken from", async (t) => {
    const { server, fork, early, late } = await openUsedRoom(t);
    const first = await fork({ tick: early.tick, name: "group-1" });
    assert.deepEqual([first.body.name, first.body.title], ["group-1", "Lesson"]);
    await assertStartsAs(t, server, first, early);
    await assertStartsAs(t, server, await fork({ tick: late.tick, title: "Two" }), late);
    assert.equal((await fork()).status, 201);

    assertRefused(await fork({ name: "group-1" }), 409, "name_taken");
    assertRefused(await fork({ tick: 999999999 }), 400, "out_of_range");
    assertRefused(await fork({ width: 9 }), 400, "unknown_field");
    assertRefused(await server.request("POST", "/api/rooms/none/fork"), 404, "unknown_room");
    assertRefused(await server.request("GET", "/api/rooms/none/recording"), 404, "unknown_room");
});

test("a fork keeps the pause and drops the rules, unless it is asked otherwise", async (t) => {
    const { server, ada, fork, download, upload } = await openUsedRoom(t);
    ada.send({ type: "room", frozen: true, undo: false, barred: ["fire"] });
    await ada.next("room");
    await ada.draw({ type: "set", paused: true });
    const stateOf = async ({ body }) => {
        const { rules, settings } = (await join(t, server.socketUrl(body.name))).welcome;
        return [settings.paused, rules.frozen, rules.undo, rules.barred];
    };
    assert.deepEqual(await stateOf(await fork()), [true, false, true, []]);
    const lesson = await fork({ rules: true, paused: false });
    assert.deepEqual(await stateOf(lesson), [false, false, false, ["fire"]]);
    const { body: file } = await download();
    assert.deepEqual(await stateOf(await upload(file)), [true, false, true, []]);
    assert.deepEqual(await stateOf(await upload(file, "?paused=false")), [false, false, true, []]);
    assertRefused(await upload(file, "?paused=no"), 400, "wrong_type");
});

test("a damaged file gives only a moment that is named, and comes before the damage", async (t) => {
    const { server, download, upload, early, late } = await openUsedRoom(t);
    const { body: file } = await download(`?to=${late.tick}`);
    await assertStartsAs(t, server, await upload(Buffer.concat([file, Buffer.from("\n")])), late);
    file[file.length - 1] ^= 1;
    assertRefused(await upload(file), 400, "damaged");
    assertRefused(await upload(file, `?tick=${late.tick + 1}`), 400, "damaged");
    await assertStartsAs(t, server, await upload(file, `?tick=${early.tick}`), early);
});

test("a file's moment becomes a room", async (t) => {
    const { server, download, upload, early, late } = await openUsedRoom(t);
    const { body: file } = await download(`?to=${late.tick}`);
    await assertStartsAs(t, server, await upload(file), late);
    const named = await upload(file, `?tick=${early.tick}&name=again&title=R%26D+1`);
    assert.deepEqual([named.body.name, named.body.title], ["again", "R&D 1"]);
    await assertStartsAs(t, server, named, early);

    assertRefused(await upload(file, "?title=%ff"), 400, "bad_request");
    assertRefused(await upload(file, "?name=No"), 400, "bad_name");
    assertRefused(await upload(Buffer.from("not a recording")), 400, "bad_upload");
    assertRefused(await upload(Buffer.alloc(2 << 20, 0xff)), 400, "bad_upload");
    assertRefused(
        await upload(deflateRawSync(Buffer.alloc(100 << 20), { level: 1 })),
        413,
        "too_large",
    );
    assertRefused(await upload(Buffer.alloc((16 << 20) + 1)), 413, "too_large");
});

test("so does a lone snapshot, unless it is damaged", async (t) => {
    const { server, download, upload, late } = await openUsedRoom(t);
    const { body: clip } = await download(`?from=${late.tick}&to=${late.tick}`);
    // A clip's first chunk is the snapshot of its first tick: see docs/formats.md.
    const [sizeAt, packedAt] = [12 + 17, 12 + 37];
    const packed = clip.subarray(packedAt, packedAt + clip.readUInt32LE(sizeAt));
    await assertStartsAs(t, server, await upload(packed), late);

    const damaged = inflateRawSync(packed);
    damaged[damaged.length >> 1] ^= 1;
    assertRefused(await upload(deflateRawSync(damaged)), 400, "bad_snapshot");
});
