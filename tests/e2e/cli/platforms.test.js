// Every platform must step a world to the same bits. tests/platforms has the program that each runs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";

const built = (...names) => join(process.env.SANDTABLE_BUILD, "tests", "platforms", ...names);
const skip = !process.env.SANDTABLE_ALL_PLATFORMS && "needs tests/run --platforms";

function parse(report) {
    const lines = report.trim().split("\n");
    return Object.fromEntries(lines.map((line) => line.split(": ")));
}

async function runProgram(file, ...args) {
    return parse((await promisify(execFile)(file, args)).stdout);
}

async function runModule(name) {
    const { exports } = (await WebAssembly.instantiate(readFileSync(built(name)))).instance;
    exports._initialize();
    const start = exports.report();
    const memory = Buffer.from(exports.memory.buffer);
    return parse(memory.toString("utf8", start, memory.indexOf(0, start)));
}

const native = runProgram(built("everything"));
// It takes by far the longest, so it runs beside the others.
const emulated = skip || runProgram("qemu-aarch64", built("aarch64"));

async function assertAgrees(t, running, kernel) {
    const report = await running;
    const expected = await native;
    assert.deepEqual(report, { ...expected, kernel: kernel ?? expected.kernel });
    t.diagnostic(`${report.kernel}: ${report["tick 10000"]}`);
}

test("the compared world uses everything", async () => {
    const report = await native;
    assert.match(report["tick 10000"], /^[0-9a-f]{16}$/);
    assert.equal(report["materials never seen"], "0");
    assert.equal(report["kinds of command accepted"], "27");
    const things = "actors nodes birds creatures wind hands heat flights waves pieces joints";
    for (const thing of things.split(" ")) {
        assert.ok(Number(report[`ticks with ${thing}`]) > 5000, thing);
    }
    for (const thing of ["pockets", "delays", "open doors", "readings"]) {
        assert.ok(Number(report[`ticks with ${thing}`]) > 1000, thing);
    }
    for (const pace of ["steps in slow motion", "single steps", "ticks without a step"]) {
        assert.ok(Number(report[pace]) > 100, pace);
    }
});

test("WebAssembly with SIMD agrees", (t) => assertAgrees(t, runModule("simd.wasm"), "simd128"));

test("WebAssembly without SIMD agrees", { skip }, (t) =>
    assertAgrees(t, runModule("plain.wasm"), "reference"),
);

test("the other of gcc and clang agrees", { skip }, (t) =>
    assertAgrees(t, runProgram(built("other_compiler", "tests", "platforms", "everything"))),
);

test("aarch64 agrees", { skip }, (t) => assertAgrees(t, emulated, "neon"));
