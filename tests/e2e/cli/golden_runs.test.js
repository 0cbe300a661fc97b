// A recording holds its rules and first picture ready made. Running its inputs again also pins the
// pack compiler, the readers of commands with their defaults, and the scenes' builders.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { sandtable, startServer } from "../support/server.js";

const recordings = fileURLToPath(new URL("../../fixtures/recordings", import.meta.url));
const read = (...path) => JSON.parse(readFileSync(join(recordings, ...path)));

const runs = readdirSync(recordings)
    .filter((folder) => existsSync(join(recordings, folder, "runs.json")))
    .flatMap((folder) =>
        Object.entries(read(folder, "runs.json")).map(([name, flags]) => ({ folder, name, flags })),
    );

for (const { folder, name, flags } of runs) {
    test(`the run ${folder}/${name} ends with its golden checksums`, async () => {
        assert.ok(flags.materials, "a golden run names a pack, as the default rules may change");
        const args = Object.entries(flags).flatMap(([flag, value]) => [
            `--${flag}`,
            ["materials", "script"].includes(flag) ? join(recordings, folder, value) : value,
        ]);
        const { status, stdout, stderr } = await sandtable(["run", ...args]);
        assert.equal(status, 0, stderr);
        const { tick, checksum, state_checksum } = JSON.parse(stdout);
        assert.deepEqual({ tick, checksum, state_checksum }, read(folder, "checksums.json")[name]);
    });
}

test("every scene that the classic rules can build has a golden run", async (t) => {
    const server = await startServer({ test: t });
    const { scenes } = (await server.request("GET", "/api/scenes")).body;
    const pinned = new Set(runs.map(({ flags }) => flags.scene ?? "empty"));
    const classic = scenes.filter((scene) => !scene.needs_heat);
    assert.deepEqual(pinned, new Set(classic.map(({ name }) => name)));
});
