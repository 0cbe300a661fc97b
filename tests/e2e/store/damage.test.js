// What an operator does about a damaged database. unit/store/salvage_test.c tries every page.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { join } from "../support/client.js";
import { replayed } from "../support/cluster.js";
import { rect } from "../support/room.js";
import { sandtable, startServer, temporaryFolder } from "../support/server.js";

const golden = (name) =>
    readFileSync(new URL(`../../fixtures/databases/9eb9f7b-sqlite/${name}`, import.meta.url));
const { secrets, contents } = JSON.parse(golden("expected.json"));

/** Where the golden database keeps the list of rooms, and the snapshot of a restore at tick 118. */
const [ROOMS_PAGE, RESTORE_PAGE] = [3, 20];

const withZeroedPage = (page) =>
    temporaryFolder({
        "sandtable.db": golden("sandtable.db").fill(0, (page - 1) * 4096, page * 4096),
    });

async function salvage(data) {
    const copy = `${temporaryFolder()}/salvaged`;
    const result = await sandtable(["salvage", "--data", data, "--to", copy]);
    assert.equal(result.status, 0, result.stderr);
    assert.match((await sandtable(["check", "--data", copy])).stdout, /is sound, with 4 rooms/);
    return copy;
}

test("check names the room and the time, backup the remedy, and the salvaged room plays on", async (t) => {
    const data = withZeroedPage(RESTORE_PAGE);
    const checked = await sandtable(["check", "--data", data]);
    assert.equal(checked.status, 1);
    assert.match(checked.stdout, /room "golden": its history is damaged from 0:00:01 to 0:00:03/);
    const to = temporaryFolder();
    const refused = await sandtable(["backup", "--data", data, "--to", to]);
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /nothing was copied: room "golden".*sandtable salvage/);
    assert.ok(!existsSync(`${to}/sandtable.db`));

    const server = await startServer({ test: t, args: ["--data", await salvage(data)] });
    const { tick, state_checksum } = contents.golden.history;
    assert.equal((await replayed(server, "golden", { to: tick })).state_checksum, state_checksum);
    const host = await join(t, server.socketUrl("golden"), { key: secrets.rooms.golden.host_key });
    await host.apply(rect("wall", 0, 0, 5, 5));
    for (const request of [
        { type: "undo" },
        { type: "revert", player: 2 },
        { type: "rewind", tick: 30 },
    ]) {
        host.send({ ...request, seq: ++host.seq });
        const answer = await host.next("done", "error");
        assert.equal(answer.type, "done", answer.message);
        await host.saved(answer.tick);
    }
});

test("rooms that lose their records keep their names and worlds, for the admin alone", async (t) => {
    const data = withZeroedPage(ROOMS_PAGE);
    const refused = await sandtable(["serve", "--listen", "127.0.0.1:0", "--data", data]);
    assert.equal(refused.status, 1);
    assert.match(refused.stderr, /sandtable salvage/);

    const key = "the-admin-has-this-key";
    const args = ["--data", await salvage(data), "--admin-key", key];
    const server = await startServer({ test: t, args });
    const { tick, state_checksum } = contents.golden.history;
    const kept = await replayed(server, "golden", { to: tick, key });
    assert.equal(kept.state_checksum, state_checksum);
    assert.notEqual((await server.request("GET", "/api/rooms/hidden/recording")).status, 200);
});

test("a database cut to nothing is refused, and the writes beside it are left", async () => {
    const data = temporaryFolder({ "sandtable.db": "", "sandtable.db-wal": "latest writes" });
    for (const args of [
        ["serve", "--listen", "127.0.0.1:0"],
        ["check"],
        ["backup", "--to", "new"],
    ]) {
        const refused = await sandtable([...args, "--data", data]);
        assert.equal(refused.status, 1);
        assert.match(refused.stderr, /it is empty.*Restore a backup, or delete the file/);
    }
    assert.ok(existsSync(`${data}/sandtable.db-wal`));
});
