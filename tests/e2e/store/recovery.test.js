// What waits for a room to be rebuilt after a crash, and what does not.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../support/client.js";
import { askDatabase, createCrashedRoom, loadingBegun } from "../support/crash.js";
import { startServer } from "../support/server.js";

test("a rebuild holds up no thumbnail or download, and SIGTERM ends it", async (t) => {
    const server = await startServer({ test: t, args: ["--max-seek", "1h"] });
    const name = await createCrashedRoom(server);
    const ask = (path) => server.request("GET", `/api/rooms/${name}/${path}`);
    const clip = ask(`recording?from=${2 ** 39}`);
    const joiner = await connect(t, server.socketUrl(name));
    joiner.send({ type: "hello", protocol: 1 });
    await loadingBegun(server, name);

    assert.equal((await ask("thumbnail.png")).status, 200);
    assert.equal((await ask("recording?to=60")).status, 200);

    const { stderr } = await server.stop();
    assert.equal(await joiner.closed(), 1012);
    const { status, body } = await clip;
    assert.deepEqual([status, body.error.code], [503, "busy"]);
    assert.doesNotMatch(stderr, /cannot be loaded|has failed/);
});

for (const [cells, keptTicks] of [
    [1_000_000, "0\n5000"],
    [1000, "0"],
]) {
    const how = cells > 1000 ? "share the room's rebuild, which is kept" : "work if it cannot run";
    test(`forks of a crashed room ${how}`, async (t) => {
        const server = await startServer({ test: t, args: ["--max-cells", `${cells}`] });
        const name = await createCrashedRoom(server, 5000);
        const fork = async () => (await server.request("POST", `/api/rooms/${name}/fork`)).status;
        assert.deepEqual(await Promise.all([fork(), fork(), fork()]), [201, 201, 201]);
        await server.stop();
        const sql = `SELECT tick FROM snapshots JOIN rooms ON id = room WHERE name = '${name}'`;
        assert.equal(askDatabase(server, `${sql} ORDER BY tick`), keptTicks);
    });
}
