import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { join } from "../support/client.js";
import { scrape } from "../support/metrics.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer, temporaryFolder, waitUntil } from "../support/server.js";

const manual = readFileSync(new URL("../../../docs/operating.md", import.meta.url), "utf8");

function assertPromtoolPasses(args, options) {
    const result = spawnSync("promtool", args, { encoding: "utf8", ...options });
    assert.equal(result.status, 0, result.error?.message ?? result.stdout + result.stderr);
}

test("promtool accepts the metrics, which name nobody and are all in the manual", async (t) => {
    const room = await openRoom(t, { name: "surprise-party" });
    await room.join({ name: "Guest of honour" });
    const { status, headers, body } = await room.server.request("GET", "/metrics");
    assert.equal(status, 200);
    assert.match(headers.get("content-type"), /^text\/plain; version=0.0.4/);
    assertPromtoolPasses(["check", "metrics"], { input: body });
    assert.doesNotMatch(String(body), /surprise|honour|127\.0\.0\.1/);

    const namesIn = (text, pattern) => [...text.matchAll(pattern)].map(([, name]) => name).sort();
    assert.deepEqual(
        namesIn(String(body), /^# TYPE (\w+)/gm),
        namesIn(manual, /^\| `((?:sandtable|process)_\w+)`/gm),
    );
});

test("promtool accepts the manual's alerts", () => {
    const cwd = temporaryFolder({ "rules.yml": /```yaml\n(groups:.*?)```/s.exec(manual)[1] });
    assertPromtoolPasses(["check", "rules", "rules.yml"], { cwd });
});

test("the metrics follow a room as it is joined, played in and left", async (t) => {
    const room = await openRoom(t, { width: 100, height: 50 });
    const before = await scrape(room.server);
    assert.deepEqual([before.sandtable_rooms, before.sandtable_clients], [2, 0]);
    assert.equal(before.sandtable_tick_duration_seconds_count, 0);

    const client = await room.join();
    const { tick } = await client.draw(rect("sand", 0, 0, 50, 20));
    const joined = await scrape(room.server);
    assert.deepEqual([joined.sandtable_clients, joined.sandtable_resyncs_total], [1, 0]);
    assert.deepEqual([joined.sandtable_loaded_rooms, joined.sandtable_loaded_cells], [1, 5000]);
    assert.ok(joined.sandtable_sent_bytes_total > before.sandtable_sent_bytes_total);
    assert.ok(joined.process_resident_memory_bytes > 1e6 && joined.process_cpu_seconds_total > 0);

    const resync = { type: "resync", mismatch: { tick } };
    client.send(resync);
    let after;
    const scrapeUntil = (what, holds) =>
        waitUntil(what, async () => {
            after = await scrape(room.server);
            return holds();
        });
    const growth = (name) => after[`sandtable_${name}_total`] - joined[`sandtable_${name}_total`];
    await scrapeUntil("a keyframe", () => growth("resyncs") > 0 && growth("keyframes") > 0);
    assert.deepEqual([growth("resyncs"), growth("checksum_mismatches")], [1, 1]);
    assert.equal(growth("received_bytes"), JSON.stringify(resync).length);

    client.leave();
    await scrapeUntil("the room to unload", () => after.sandtable_loaded_rooms === 0);
    assert.deepEqual([after.sandtable_clients, after.sandtable_unsaved_bytes], [0, 0]);
    assert.equal(after.sandtable_saving, 1);
    const { body: listing } = await room.server.request("GET", `/api/rooms/${room.name}`);
    for (const name of ["sandtable_tick_duration_seconds", "sandtable_tick_lag_seconds"]) {
        assert.equal(after[`${name}_count`], listing.tick);
        assert.equal(after[`${name}_bucket{le="+Inf"}`], listing.tick);
        assert.ok(after[`${name}_sum`] > 0);
    }
});

test("--log-level picks the lines, and each has a time and a level", async (t) => {
    const expected = {
        DEBUG: ["debug", "info", "warning"],
        info: ["info", "warning"],
        warning: ["warning"],
    };
    for (const [level, levels] of Object.entries(expected)) {
        const server = await startServer({ test: t, args: ["--log-level", level] });
        const client = await join(t, server.socketUrl());
        client.send({ type: "resync", mismatch: { browser: "مرحبا\nforged\x1b[2J\u202e\u0085" } });
        await waitUntil("the warning", () => server.log.includes("mismatch"));
        const { stderr } = await server.stop();
        const lines = stderr.trimEnd().split("\n");
        const seen = lines.map((line) => /^\d{4}-\d\d-\d\dT[\d:]{8}Z (\w+): /.exec(line)?.[1]);
        assert.deepEqual([...new Set(seen)].sort(), levels, stderr);
        assert.ok(stderr.includes("مرحبا\\x0aforged\\x1b[2J\\u202e\\u0085\n"), stderr);
    }
    const { status, stderr } = await sandtable(["serve", "--log-level", "debog"]);
    assert.equal(status, 2);
    assert.match(stderr, /--log-level.*did you mean "debug"/);
});

test("a start on loopback says how to let others in", async (t) => {
    const server = await startServer({ test: t });
    const { stdout } = await server.stop();
    assert.ok(stdout.includes(`to let others in, add --listen 0.0.0.0:${server.port}\n`), stdout);
});
