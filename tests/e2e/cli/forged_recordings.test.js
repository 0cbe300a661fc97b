// Files whose checksums all hold, laid out from docs/formats.md, but which no Sandtable would write.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { createXXHash3 } from "hash-wasm";
import { rect } from "../support/room.js";
import { run, sandtable, temporaryFolder } from "../support/server.js";

const [SNAPSHOT, PAGE, END] = [1, 3, 4];
const [SIGNATURE_BYTES, HEAD_BYTES, CHECK_BYTES] = [12, 37, 10];
const hasher = await createXXHash3();
const hash = (bytes) => BigInt(`0x${hasher.init().update(bytes).digest()}`);

function chunk(kind, first, last, contents = Buffer.alloc(0), size = contents.length) {
    const body = contents.length > 0 ? deflateRawSync(contents) : contents;
    const head = Buffer.alloc(HEAD_BYTES);
    head.writeUInt8(kind, 0);
    head.writeBigUInt64LE(BigInt(first), 1);
    head.writeBigUInt64LE(BigInt(last), 9);
    head.writeUInt32LE(body.length, 17);
    head.writeUInt32LE(size, 21);
    head.writeBigUInt64LE(hash(body), 25);
    head.writeUInt32LE(Number(hash(head.subarray(0, 33)) & 0xffffffffn), 33);
    return Buffer.concat([head, body]);
}

/** The parts of an honest file of one tick, which has these commands and then a check. */
async function record(commands) {
    const path = join(temporaryFolder(), "honest.sandrec");
    await run({ size: "16x16", ticks: 1, commands, record: path });
    const file = readFileSync(path);
    const bodyEnd = (at) => at + HEAD_BYTES + file.readUInt32LE(at + 17);
    const contents = (at) => inflateRawSync(file.subarray(at + HEAD_BYTES, bodyEnd(at)));
    return {
        signature: file.subarray(0, SIGNATURE_BYTES),
        snapshot: contents(SIGNATURE_BYTES),
        page: contents(bodyEnd(SIGNATURE_BYTES)),
    };
}

const { signature, snapshot, page } = await record([rect("wall", 0, 0, 1, 1, { tick: 1 })]);
const check = page.subarray(-CHECK_BYTES);
const commands = page.subarray(0, -CHECK_BYTES);
const start = chunk(SNAPSHOT, 0, 0, snapshot);
const times = (count, bytes) => Buffer.alloc(count * bytes.length, bytes);
const oneTick = (...events) => [start, chunk(PAGE, 0, 1, Buffer.concat(events)), chunk(END, 1, 1)];

function replay(chunks, ...flags) {
    const files = { "a.sandrec": Buffer.concat([signature, ...chunks]) };
    return sandtable(["replay", "a.sandrec", ...flags], { files });
}

async function assertRefused(chunks, message) {
    const { status, stdout, stderr } = await replay(chunks);
    assert.deepEqual([status, stdout], [1, ""], stderr);
    assert.match(stderr, message);
}

test("a forgery that asks for little plays", async () => {
    const { status, stdout } = await replay(oneTick(commands, times(1000, check)));
    assert.equal(status, 0);
    assert.deepEqual(JSON.parse(stdout).counts, { empty: 255, wall: 1 });
});

test("a chunk inflates no further than it says, and may not say too much", async () => {
    const rest = oneTick(page).slice(1);
    const zeroes = Buffer.alloc(1 << 22);
    await assertRefused([chunk(SNAPSHOT, 0, 0, zeroes, 100), ...rest], /does not inflate/);
    await assertRefused([chunk(SNAPSHOT, 0, 0, snapshot, 2 ** 27), ...rest], /does not inflate/);
    await assertRefused([chunk(SNAPSHOT, 0, 0, zeroes, 2 ** 27 + 1), ...rest], /out of range/);
});

test("a few bytes cannot claim years of play", async () => {
    const last = 2 ** 53 - 1;
    const chunks = [start, chunk(PAGE, 0, last), chunk(END, last, last)];
    const { status, stdout, stderr } = await replay(chunks);
    assert.deepEqual([status, JSON.parse(stdout).tick], [1, 0]);
    assert.match(stderr, /over 300 ticks/);
});

test("minutes with no checksum are refused, unless the file is trusted", async () => {
    const pages = Array.from({ length: 100 }, (_, i) => chunk(PAGE, i * 300, i * 300 + 299));
    const chunks = [start, ...pages, chunk(END, 29_999, 29_999)];
    await assertRefused(chunks, /far more work.*\n.*--work-limit off/);
    assert.equal(JSON.parse((await replay(chunks, "--work-limit", "off")).stdout).tick, 29_999);
});

test("so is a tick that repeats a check without end", async () => {
    await assertRefused(oneTick(commands, times(1e5, check)), /by tick 1 .* more work/);
});
