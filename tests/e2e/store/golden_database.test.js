// A database of every kind and schema that there has been must open, with all that it held.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { join } from "../support/client.js";
import { replayed, startPostgres } from "../support/cluster.js";
import { contentsOf } from "../support/database_contents.js";
import { sandtable, startServer, temporaryFolder } from "../support/server.js";

const databases = fileURLToPath(new URL("../../fixtures/databases", import.meta.url));
const foldersOf = (kind) => readdirSync(databases).filter((name) => name.endsWith(`-${kind}`));
const noteOf = (folder) => JSON.parse(readFileSync(`${databases}/${folder}/expected.json`));
const copyOf = (folder) =>
    temporaryFolder({ "sandtable.db": readFileSync(`${databases}/${folder}/sandtable.db`) });

/** In the room `golden`. */
const PAINTER = 2;

let postgres;
before(async () => {
    postgres = await startPostgres();
});
after(() => postgres.stop());

/** `value` without the keys that `model` lacks, as a later release may say more. */
function cutTo(model, value) {
    if (Array.isArray(value)) {
        return value.map((each, i) => cutTo(model?.[i], each));
    }
    if (model instanceof Object && value instanceof Object) {
        return Object.fromEntries(Object.keys(model).map((k) => [k, cutTo(model[k], value[k])]));
    }
    return value;
}

async function assertOpensWhole(t, folder, args) {
    const { secrets, contents } = noteOf(folder);
    const server = await startServer({ test: t, args });
    assert.deepEqual(cutTo(contents, await contentsOf(t, server, secrets)), contents);

    // The room plays on, and its old history is still there to go back to, across a change of
    // materials if it has one.
    const { tick, state_checksum } = contents.golden.history;
    const host = await join(t, server.socketUrl("golden"), { key: secrets.rooms.golden.host_key });
    const restore = async (request) => {
        host.send({ ...request, seq: ++host.seq });
        const answer = await host.next("done", "error");
        assert.equal(answer.type, "done", answer.message);
        await host.frameFrom(answer.tick);
        return answer;
    };
    assert.ok(host.figures.nodes.length > 0, "the painter's rope is there");
    await restore({ type: "revert", player: PAINTER });
    assert.equal(host.figures.nodes.length, 0);
    assert.equal(host.count("lava") + host.count("stone"), 0, "what was reverted stays out");
    const done = await restore({ type: "rewind", tick });
    await server.restart();
    const rewound = await replayed(server, "golden", { to: done.tick });
    assert.equal(rewound.state_checksum, state_checksum);
}

for (const folder of foldersOf("sqlite")) {
    test(`the golden database ${folder} opens whole and plays on`, (t) =>
        assertOpensWhole(t, folder, ["--data", copyOf(folder)]));

    test(`the golden database ${folder} moves into PostgreSQL whole`, async (t) => {
        const store = postgres.newDatabase();
        const moved = await sandtable(["migrate", "--data", copyOf(folder), "--store", store]);
        assert.equal(moved.status, 0, moved.stderr);
        await assertOpensWhole(t, folder, ["--store", store]);
    });
}

for (const folder of foldersOf("postgres")) {
    test(`the golden database ${folder} opens whole and plays on`, (t) => {
        const store = postgres.newDatabase();
        const dump = `${databases}/${folder}/dump.sql`;
        postgres.runTool("psql", ["-X", "--set", "ON_ERROR_STOP=1", "--file", dump, store]);
        return assertOpensWhole(t, folder, ["--store", store]);
    });
}

test("the golden database schema-1 opens and replays", async (t) => {
    const expected = noteOf("schema-1");
    const server = await startServer({ test: t, args: ["--data", copyOf("schema-1")] });
    const { tick, state_checksum } = await replayed(server, "golden");
    assert.deepEqual([tick, state_checksum], [expected.tick, expected.state_checksum]);

    const url = server.socketUrl("golden");
    for (const it of expected.players) {
        const { player, name, role, token, seq } = (await join(t, url, { token: it.token }))
            .welcome;
        assert.deepEqual({ player, name, role, token, seq }, it);
    }
    const { welcome } = await join(t, url, { key: expected.key });
    assert.deepEqual([welcome.role, welcome.room.title], ["host", expected.title]);
});
