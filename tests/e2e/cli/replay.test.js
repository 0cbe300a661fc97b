import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HEAT_SCALE } from "../../../client_web/shared/constants.js";
import { rect } from "../support/room.js";
import { run, sandtable, temporaryFolder } from "../support/server.js";

const world = {
    size: "41x31",
    commands: [rect("sand", 10, 0, 8, 10), rect("water", 25, 0, 10, 6, { tick: 500 })],
};
const path = join(temporaryFolder(), "made.sandrec");
const recorded = await run({ ...world, ticks: 1300, record: path });
const whole = readFileSync(path);

function replay(flags = "", bytes = whole, env = {}) {
    const args = ["replay", "a.sandrec", ...flags.split(" ").filter(Boolean)];
    return sandtable(args, { files: { "a.sandrec": bytes }, env });
}

function assertSameWorld(stdout, expected) {
    assert.deepEqual({ ...JSON.parse(stdout), step_seconds: 0 }, { ...expected, step_seconds: 0 });
}

function pixelsOf(folder, name) {
    const args = ["-v", "error", "-i", name, "-vsync", "0", "-f", "rawvideo", "-pix_fmt", "rgb24"];
    return execFileSync("ffmpeg", [...args, "-"], { cwd: folder, maxBuffer: 1 << 26 });
}

function withByte(offset, change) {
    const bytes = Buffer.from(whole);
    bytes[offset] = change(bytes[offset]);
    return bytes;
}

test("replay reports what run did, at the end or at any tick", async () => {
    const { status, stdout, stderr } = await replay();
    assert.deepEqual([status, stderr], [0, ""]);
    assertSameWorld(stdout, recorded);
    for (const ticks of [0, 510]) {
        assertSameWorld((await replay(`--to ${ticks}`)).stdout, await run({ ...world, ticks }));
    }
});

test("a file cut short plays up to the cut, and says so", async () => {
    const { status, stdout, stderr } = await replay("", whole.subarray(0, -50));
    assert.equal(status, 0);
    assert.match(stderr, /cut short, and plays up to tick 1199/);
    assertSameWorld(stdout, await run({ ...world, ticks: 1199 }));
});

test("a damaged file plays up to the damage, names the place, and fails", async () => {
    const cases = [
        [withByte(whole.length - 50, (byte) => byte ^ 1), 1199, /at byte \d+, near tick 1200/],
        [Buffer.concat([whole, Buffer.from("\n")]), 1300, new RegExp(`at byte ${whole.length},`)],
    ];
    for (const [bytes, ticks, place] of cases) {
        const { status, stdout, stderr } = await replay("", bytes);
        assert.equal(status, 1);
        assert.match(stderr, place);
        assert.match(stderr, new RegExp(`It plays up to tick ${ticks}`));
        assertSameWorld(stdout, await run({ ...world, ticks }));
    }
});

test("a bad file or flag is refused with its cause", async () => {
    const cases = [
        ["", withByte(200, (byte) => byte ^ 1), 1, /a.sandrec: .*damaged at byte 12/],
        ["", withByte(8, () => 2), 1, /version 2, newer .* upgrade/],
        ["", "{}", 1, /not a Sandtable recording/],
        ["", "", 1, /empty/],
        ["--to 1301", whole, 1, /runs from tick 0 to 1300/],
        ["--gif nowhere/a.gif", whole, 1, /nowhere\/a.gif: No such file/],
        ["--video nowhere/a.mp4", whole, 1, /ffmpeg could not write/],
        ["--from 9 --to 8", whole, 2, /--from is after --to/],
        ["--speed nan", whole, 2, /--speed/],
        ["--heat ./a.sandrec", whole, 2, /would destroy the recording/],
        ["--view warm", whole, 2, /--view.*materials, heat/],
        ["--gif ./a.sandrec", whole, 2, /would destroy the recording/],
    ];
    for (const [flags, bytes, status, message] of cases) {
        const result = await replay(flags, bytes);
        assert.deepEqual([result.status, result.stdout], [status, ""], flags);
        assert.match(result.stderr, message);
    }
    assert.equal((await sandtable(["replay"])).status, 2);
});

test("a GIF has the range, scale and speed asked for, and the PNG's very colours", async () => {
    const flags = "--from 480 --to 600 --scale 2 --speed 4 --gif a.gif --png a.png";
    const { folder, stderr } = await replay(flags);
    assert.equal(stderr, "");
    const last = pixelsOf(folder, "a.png");
    const frames = pixelsOf(folder, "a.gif");
    assert.equal(last.length, 82 * 62 * 3);
    assert.equal(frames.length / last.length, 16);
    assert.ok(frames.subarray(-last.length).equals(last));
    assert.ok(!frames.subarray(0, last.length).equals(last));
});

const hotPath = join(temporaryFolder(), "hot.sandrec");
await run({
    size: "160x90",
    ticks: 4,
    record: hotPath,
    commands: [
        rect("stone", 0, 70, 160, 20),
        rect("heater", 20, 30, 20, 20, { temperature: 2000 }),
        rect("cooler", 100, 30, 20, 20, { temperature: -20 }),
        rect("lava", 50, 55, 60, 15),
    ],
});
const hot = readFileSync(hotPath);
const farthestApart = (one, other) =>
    one.reduce((most, value, i) => Math.max(most, Math.abs(value - other[i])), 0);

test("--heat holds tenths of a degree, and --view heat shows them under a legend", async () => {
    const { folder, stderr } = await replay(
        "--heat a.bin --view heat --png a.png --gif a.gif",
        hot,
    );
    assert.equal(stderr, "");
    const heat = readFileSync(`${folder}/a.bin`);
    const pixels = pixelsOf(folder, "a.png");
    const cell = (x, y) => [
        heat.readInt16LE(2 * (y * 160 + x)),
        `#${pixels.toString("hex", 3 * (y * 160 + x), 3 * (y * 160 + x + 1))}`,
    ];
    const colors = new Map(HEAT_SCALE);
    assert.equal(heat.length, 2 * 160 * 90);
    assert.deepEqual(cell(30, 40), [20000, colors.get(2000)]);
    assert.deepEqual(cell(110, 40), [-200, colors.get(-20)]);
    assert.deepEqual(cell(159, 89), [200, colors.get(20)]);
    assert.deepEqual(cell(11, 4), [200, colors.get(-200)], "the legend's cold end");
    assert.ok(farthestApart(pixels, pixelsOf(folder, "a.gif").subarray(-pixels.length)) <= 16);
});

test("a GIF keeps near to every colour of a glow", async () => {
    const { folder } = await replay("--png a.png --gif a.gif", hot);
    const last = pixelsOf(folder, "a.png");
    assert.ok(new Set(last.toString("hex").match(/.{6}/g)).size > 256);
    assert.ok(farthestApart(last, pixelsOf(folder, "a.gif").subarray(-last.length)) <= 16);
});

test("a video has a frame a tick and even sides, whatever it is called", async () => {
    const { folder, stderr } = await replay("--to 30 --video -a:$b.mp4");
    assert.equal(stderr, "");
    assert.equal(pixelsOf(folder, "./-a:$b.mp4").length / (42 * 32 * 3), 31);
});

test("--video says that it needs ffmpeg", async () => {
    const { status, stderr } = await replay("--video a.mp4", whole, { PATH: "/nowhere" });
    assert.equal(status, 1);
    assert.match(stderr, /needs ffmpeg/);
});
