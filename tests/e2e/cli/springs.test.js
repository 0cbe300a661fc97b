import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { sandtable } from "../support/server.js";

function runScript(ticks, commands) {
    const script = commands.map((command) => JSON.stringify(command)).join("\n");
    const line = `run --ticks ${ticks} --script script.jsonl --bodies bodies.json`;
    return sandtable(line.split(" "), { files: { "script.jsonl": script } });
}

async function nodesAfter(ticks, commands) {
    const { status, stderr, folder } = await runScript(ticks, commands);
    assert.equal(status, 0, stderr);
    return JSON.parse(readFileSync(`${folder}/bodies.json`, "utf8")).nodes;
}

test("--bodies gives a spring's pin and then its ball, in cells and cells a second", async () => {
    const spring = {
        from: [60, 50],
        to: [240, 50],
        rest: 120,
        stiffness: 300,
        damping: 0,
        mass: 1,
    };
    const [pin, [x, y, vx, vy]] = await nodesAfter(5, [
        { type: "set", gravity: 0 },
        { type: "spring", ...spring },
    ]);
    const omega = Math.sqrt(300);
    assert.deepEqual([pin, y, vy], [[60, 50, 0, 0], 50, 0]);
    assert.ok(Math.abs(x - 180 - 60 * Math.cos(omega / 12)) < 1.5, `x is ${x}`);
    assert.ok(Math.abs(vx + 60 * omega * Math.sin(omega / 12)) < 5, `vx is ${vx}`);
});

test("a soft, heavily damped rope bridge sags evenly and comes to rest", async () => {
    const rope = {
        from: [40, 60],
        to: [400, 60],
        nodes: 10,
        stiffness: 800,
        mass: 0.2,
        damping: 6,
    };
    const nodes = await nodesAfter(600, [{ type: "rope", ...rope }]);
    assert.equal(nodes.length, 10);
    assert.ok(nodes[4][1] > 80 && Math.abs(nodes[4][1] - nodes[5][1]) < 0.01, `${nodes}`);
    assert.ok(Math.max(...nodes.map(([, , vx, vy]) => Math.hypot(vx, vy))) < 0.05, `${nodes}`);
});

test("an unstable body is refused with its line, even at a tick that is never reached", async () => {
    const rope = { type: "rope", from: [0, 0], to: [9, 9], stiffness: 1e6, tick: 99 };
    const { status, stderr } = await runScript(1, [rope]);
    assert.equal(status, 1);
    assert.match(stderr, /line 1: "stiffness" is 1000000.*at most 57600 times "mass"/);
});
