// The benchmark's table: which run it prints and what it says of it, never how fast anything is.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { measureRow } from "../../bench/row.js";

const script = fileURLToPath(new URL("../../bench/table.js", import.meta.url));
const table = (...args) => spawnSync(process.execPath, [script, ...args], { encoding: "utf8" });

async function lineOf(samples, more) {
    const row = { name: "row", unit: "ms", over: "a peer", measure: async (run) => samples[run] };
    return (await measureRow({ ...row, ...more })).replace(/ +/g, " ");
}

test("a row shows the run with the median gain, and whether that meets its target", async () => {
    const samples = [
        { value: 1, baseline: 9 },
        { value: 5, baseline: 10 },
        { value: 8, baseline: 24, note: "this one" },
    ];
    const lineWith = (more) => lineOf(samples, more);
    assert.equal(await lineWith({ target: 3 }), "row 8.00 24.0 ms 3.00x 3x met a peer; this one");
    assert.match(await lineWith({ target: 3.1 }), /3\.1x SHORT/);
    assert.match(await lineWith({ target: 1, isMoreBetter: true }), /0\.333x 1x SHORT/);
});

test("runs that failed are short of the target, whatever their figures", async () => {
    const good = { value: 1, baseline: 2 };
    const failed = { value: 1, baseline: 9, hasFailed: true };
    assert.match(await lineOf([failed, good, failed], { target: 1 }), /SHORT/);
});

test("the table measures the rows that it is given, and refuses an unknown one", () => {
    assert.match(table("springs").stdout, /\nsprings +[\d.]+ +[\d.]+ +KB\/s +[\d.]+x +a keyframe/);
    const { status, stdout, stderr } = table("springs", "sprigns");
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /no row "sprigns".*avalanche.*rooms.*Other rows.*joiners.*soak/s);
});
