// A database of every schema that there has been must open, with all that it held.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { join } from "../support/client.js";
import { sandtable, startServer, temporaryFolder } from "../support/server.js";

const databases = new URL("../../fixtures/databases/", import.meta.url);

for (const schema of readdirSync(databases)) {
    test(`the golden database of ${schema} opens and replays`, async (t) => {
        const read = (file) => readFileSync(new URL(`${schema}/${file}`, databases));
        const expected = JSON.parse(read("expected.json"));
        const data = temporaryFolder({ "sandtable.db": read("sandtable.db") });
        const server = await startServer({ test: t, args: ["--data", data] });

        const recording = (await server.request("GET", "/api/rooms/golden/recording")).body;
        const replay = await sandtable(["replay", "all.sandrec"], {
            files: { "all.sandrec": recording },
        });
        assert.equal(replay.status, 0, replay.stderr);
        const { tick, state_checksum } = JSON.parse(replay.stdout);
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
}
