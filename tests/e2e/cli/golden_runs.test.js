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
        assert.ok(flags.materials, "a golden run names a pack, as the default may change");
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

/** The scenes of the runs whose pack has this base. */
function pinnedOver(base) {
    const baseOf = ({ folder, flags }) => read(folder, flags.materials).base ?? "classic";
    const matching = runs.filter((run) => baseOf(run) === base);
    return new Set(matching.map(({ flags }) => flags.scene ?? "empty"));
}

test("every scene has a golden run under each of the rules that can build it", async (t) => {
    const server = await startServer({ test: t });
    const { scenes } = (await server.request("GET", "/api/scenes")).body;
    const namesOf = (list) => new Set(list.map(({ name }) => name));
    assert.deepEqual(pinnedOver("classic"), namesOf(scenes.filter((it) => !it.needs_heat)));
    assert.deepEqual(pinnedOver("standard"), namesOf(scenes));
});

/** Every key in `value`, at any depth. */
const keysIn = (value) =>
    value instanceof Object
        ? Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner)])
        : [];

test("a golden pack has every key that the standard pack has and the classic one lacks", async (t) => {
    const server = await startServer({ test: t });
    const keysOf = async (name) => keysIn((await server.request("GET", `/api/packs/${name}`)).body);
    const golden = keysIn(read("rules-2", "inputs", "every_key.json"));
    const known = new Set([...golden, ...(await keysOf("classic"))]);
    const standard = await keysOf("standard");
    assert.ok(standard.includes("creature"));
    const isName = (key) => /^\d+$|_fish$/.test(key); // of a list's item, or a colour
    assert.deepEqual(
        standard.filter((key) => !known.has(key) && !isName(key)),
        [],
    );
});
