import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { checksumOf } from "../support/frames.js";
import { pngSize } from "../support/png.js";
import { rect } from "../support/room.js";
import { run, sandtable } from "../support/server.js";

const commands = [
    rect("wall", 5, 20, 20, 1),
    rect("sand", 10, 0, 8, 10),
    rect("water", 25, 0, 10, 6, { tick: 5 }),
];
const script = commands.map((command) => `${JSON.stringify(command)}\n`).join("");
const pack = JSON.stringify(
    { materials: [{ name: "syrup", motion: "liquid", colors: ["#ffeecc"] }] },
    null,
    2,
);
const small = { size: "40x30", ticks: 60 };

function cli(line, files) {
    return sandtable(line.split(" ").filter(Boolean), { files });
}

async function stateAfter(files) {
    const line = "run --size 40x30 --ticks 60 --script script.jsonl --materials pack.json";
    const { status, stdout, stderr } = await cli(line, files);
    assert.equal(status, 0, stderr);
    return JSON.parse(stdout).state_checksum;
}

test("run prints one line of JSON, about an empty 640x360 world by default", async () => {
    const { status, stdout, stderr } = await cli("run --ticks 3");
    assert.deepEqual([status, stderr], [0, ""]);
    assert.match(stdout, /^{.*}\n$/);
    const report = JSON.parse(stdout);
    assert.deepEqual([report.tick, report.width, report.height], [3, 640, 360]);
    assert.equal(report.checksum, checksumOf(Buffer.alloc(640 * 360)));
    assert.match(report.state_checksum, /^[0-9a-f]{16}$/);
    assert.equal(report.materials.empty, 0);
    assert.ok(report.step_seconds >= 0);
});

test("--cells holds the picture that the report describes, and --png has its size", async () => {
    const { stdout, folder } = await cli(
        "run --size 40x30 --ticks 60 --script script.jsonl --cells out.bin --png out.png",
        { "script.jsonl": script },
    );
    const { checksum, materials, counts } = JSON.parse(stdout);
    const cells = readFileSync(`${folder}/out.bin`);
    assert.equal(checksumOf(cells), checksum);
    assert.deepEqual(counts, { empty: 1040, wall: 20, sand: 80, water: 60 });
    assert.deepEqual(cells.subarray(20 * 40 + 5, 20 * 40 + 25), Buffer.alloc(20, materials.wall));
    assert.deepEqual(pngSize(readFileSync(`${folder}/out.png`)), [40, 30]);
});

test("both kernels reach the same state, and another seed another picture", async () => {
    const spray = { ...small, commands: [...commands, rect("sand", 0, 0, 40, 9, { density: 50 })] };
    const auto = await run(spray);
    assert.equal(
        (await run({ ...spray, kernel: "reference" })).state_checksum,
        auto.state_checksum,
    );
    assert.equal((await run({ ...spray, seed: 1 })).state_checksum, auto.state_checksum);
    assert.notEqual((await run({ ...spray, seed: 2 })).checksum, auto.checksum);
});

test("a script applies by tick, then in file order, up to the last tick", async () => {
    const cover = (material, tick) => rect(material, 0, 0, 4, 4, { tick, replace: true });
    const covers = [cover("water", 3), cover("sand", 2), cover("wall", 2), cover("sand", 0)];
    const countsAt = async (ticks) => (await run({ size: "4x4", ticks, commands: covers })).counts;
    assert.deepEqual(await Promise.all([0, 2, 3].map(countsAt)), [
        { sand: 16 },
        { wall: 16 },
        { water: 16 },
    ]);
});

test("scripts and packs mean the same however they were saved", async (t) => {
    const clean = await stateAfter({ "script.jsonl": script, "pack.json": pack });
    assert.notEqual(clean, (await run({ ...small, commands })).state_checksum);
    for (const [how, save] of Object.entries({
        "a byte order mark": (text) => `\ufeff${text}`,
        "CRLF line ends": (text) => text.replaceAll("\n", "\r\n"),
        "blank lines and spaces": (text) => `\n${text.replaceAll("\n", " \n\t\n  ")}\n\n`,
        "no last line end": (text) => text.trimEnd(),
        "values in capitals": (text) => text.replace(/"[^"]*"(?!:)/g, (word) => word.toUpperCase()),
        "keys in capitals": (text) => text.replace(/"\w*":/g, (word) => word.toUpperCase()),
    })) {
        await t.test(how, async () => {
            const files = { "script.jsonl": save(script), "pack.json": save(pack) };
            assert.equal(await stateAfter(files), clean);
        });
    }
});

test("a bad file fails with 1, and the message says where and why", async () => {
    const files = {
        "typo.jsonl": `${script}\n${JSON.stringify(rect("watr", 0, 0, 1, 1, { tick: 999 }))}\n`,
        "cut.jsonl": script.slice(0, -9),
        "pack.json": pack.replace("liquid", "liqid"),
    };
    for (const [flags, message] of [
        ["--script typo.jsonl", /typo\.jsonl: line 5: .*"watr".*"water"/],
        ["--script cut.jsonl", /cut\.jsonl: line 3: /],
        ["--script lost.jsonl", /lost\.jsonl: /],
        ["--materials pack.json", /pack\.json: .*syrup.*"liqid"/],
        ["--png lost/out.png", /lost\/out\.png: /],
    ]) {
        const { status, stdout, stderr } = await cli(`run --ticks 1 ${flags}`, files);
        assert.deepEqual([status, stdout], [1, ""], flags);
        assert.match(stderr, message);
    }
});

test("wrong usage exits with 2, and says what was wrong", async () => {
    for (const [line, message] of [
        ["", /usage/],
        ["walk", /"walk"/],
        ["run", /--ticks/],
        ["run --ticks", /--ticks/],
        ["run --ticks -1", /--ticks/],
        ["run --ticks 1.5", /--ticks/],
        ["run --ticks 1 --seed 4294967296", /--seed/],
        ["run --ticks 1 --size 640", /--size/],
        ["run --ticks 1 --size 0x10", /--size/],
        ["run --ticks 1 --kernel fast", /--kernel/],
        ["run --ticks 1 --scene nowhere", /"nowhere"/],
        ["run --ticks 1 --scrpt a", /scrpt.*script/],
        ["run --ticks 1 extra", /"extra"/],
    ]) {
        const { status, stdout, stderr } = await cli(line);
        assert.deepEqual([status, stdout], [2, ""], line);
        assert.match(stderr, message);
    }
});

test("help and the version go to standard output", async () => {
    for (const [line, text] of [
        ["--help", /^ +serve /m],
        ["run --help", /--size WxH.*640x360/],
        ["serve --help", /--listen.*127\.0\.0\.1:8080/],
        ["--version", /^sandtable \d+\.\d+\.\d+\n$/],
    ]) {
        const { status, stdout, stderr } = await cli(line);
        assert.deepEqual([status, stderr], [0, ""], line);
        assert.match(stdout, text);
    }
});
