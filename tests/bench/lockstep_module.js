// node lockstep_module.js MODULE TICKS FIRST_CHECKSUM LAST_CHECKSUM < SNAPSHOT
// For lockstep_module.c: prints the CPU seconds that the module takes for a turn from tick 0.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [path, ...numbers] = process.argv.slice(2);
const [ticks, firstChecksum, lastChecksum] = numbers.map(BigInt);
const snapshot = readFileSync(0);
const { exports } = (await WebAssembly.instantiate(readFileSync(path))).instance;
exports._initialize();

function timeTurn() {
    const address = exports.input(snapshot.length);
    new Uint8Array(exports.memory.buffer).set(snapshot, address);
    assert.ok(exports.load_snapshot(0n, firstChecksum), "the module refuses the snapshot");
    exports.input(0);
    assert.ok(exports.begin_turn(ticks, ticks, lastChecksum), "the module refuses the turn");
    const start = process.cpuUsage();
    while (exports.tick() < ticks) {
        assert.ok(exports.step(), "the module's world differs from the native one");
    }
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1e6;
}

// The engine optimises the module while it first runs, as in a page's first seconds.
timeTurn();
timeTurn();
console.log(timeTurn());
