import assert from "node:assert/strict";
import { test } from "node:test";
import { openRoom, rect } from "../support/room.js";

const MESSAGE_LIMIT = 16 * 1024;
const brush = { type: "brush", seq: 50, material: "wall", radius: 4, points: [[20, 20]] };
const box = rect("wall", 20, 20, 5, 5, { seq: 50 });
const brushText = JSON.stringify(brush);

const parsed = (message) => (typeof message === "string" ? JSON.parse(message) : message);

// What is sent, the error's code, and what its message must name.
const refusals = {
    "cut-off JSON": [brushText.slice(0, -1), "bad_json", /JSON/],
    "text after the JSON": [`${brushText} x`, "bad_json", /JSON/],
    "an empty message": ["", "bad_json", /JSON/],
    "an array": ["[1]", "bad_json", /object/],
    "no type": [{ seq: 50 }, "missing_field", /type/],
    "an unknown type": [{ ...brush, type: "brsh" }, "unknown_type", /brsh/],
    "an unknown material": [{ ...brush, material: "snad" }, "unknown_material", /snad.*sand/],
    "no seq": [{ ...brush, seq: undefined }, "missing_field", /seq/],
    "no points": [{ ...brush, points: undefined }, "missing_field", /points/],
    "a number as text": [{ ...brush, radius: "4" }, "wrong_type", /radius/],
    "a radius too large": [{ ...brush, radius: 129 }, "out_of_range", /radius.*128/],
    "a negative radius": [{ ...brush, radius: -1 }, "out_of_range", /radius/],
    "an infinite radius": [brushText.replace(":4", ":1e999"), "out_of_range", /radius/],
    "257 points": [{ ...brush, points: Array(257).fill([9, 9]) }, "out_of_range", /points/],
    "a far last point": [
        { ...brush, points: [...brush.points, [32768, 0]] },
        "out_of_range",
        /points/,
    ],
    "an x that would wrap": [{ ...box, x: 2 ** 32 + 20 }, "out_of_range", /x/],
    "a density of nothing": [{ ...box, density: 0 }, "out_of_range", /density/],
    "a seq already used": [{ ...box, seq: 1 }, "stale_seq", /seq/],
    "a painter's set": [{ type: "set", seq: 50, paused: true }, "forbidden", /host/],
};

test("a bad message gets an error that names the cause, and changes nothing", async (t) => {
    const room = await openRoom(t);
    const client = await room.join();
    await client.draw(rect("sand", 40, 0, 10, 10));

    for (const [name, [message, code, cause]] of Object.entries(refusals)) {
        await t.test(name, async () => {
            client.send(message);
            const answer = await client.next("error", "ack");
            assert.equal(answer.code, code, answer.message);
            assert.match(answer.message, cause);
            assert.equal(answer.seq, code === "bad_json" ? undefined : parsed(message).seq);
        });
    }

    // This has seq 2, so the refused commands did not even use up theirs.
    await room.assertReplays([client], await client.draw(rect("water", 60, 0, 10, 10)));
    assert.equal(client.count("wall"), 0);
});

test("a set with one bad key or value changes none of the settings", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key });
    host.post({ type: "set", paused: true, wind: 101 });
    assert.equal((await host.next("error", "ack")).code, "out_of_range");
    host.post({ type: "set", paused: true, wnid: 1 });
    assert.equal((await host.next("error", "ack")).code, "unknown_field");
    await room.assertReplays([host], await host.draw(rect("sand", 0, 0, 9, 9)));
    assert.deepEqual((await room.join()).welcome.settings, host.welcome.settings);
});

test("a message of 16 KiB is taken, and one byte more closes with 1009", async (t) => {
    const room = await openRoom(t);
    const [client, viewer] = [await room.join(), await room.join()];
    client.send(JSON.stringify(box).padEnd(MESSAGE_LIMIT));
    assert.equal((await client.next("ack", "error")).type, "ack");

    client.send(JSON.stringify({ ...box, seq: 51, x: 40 }).padEnd(MESSAGE_LIMIT + 1));
    assert.equal(await client.closed(), 1009);
    await viewer.draw(rect("wall", 0, 0, 1, 1));
    assert.equal(viewer.count("wall"), 26);
});

test("messages of very many values are read more slowly, and none is lost", async (t) => {
    const room = await openRoom(t);
    const ann = await room.join();
    const start = performance.now();
    // Each counts as 126 messages, so the last two lie well beyond the burst of 2,000.
    for (let i = 0; i < 20; i++) {
        ann.send({ type: "cursor", x: 1, y: 1, filler: Array(8000).fill(0) });
    }
    await ann.apply(rect("wall", 0, 0, 1, 1));
    assert.ok(performance.now() - start > 400);
});

test("commands that come in a lump keep their gaps, which are at most 6 ticks", async (t) => {
    const room = await openRoom(t);
    const ann = await room.join();
    for (const gap of [0, 6, 6, 6, 7]) {
        ann.post(rect("wall", 0, 0, 1, 1, { gap }));
    }
    const ofType = (wanted) => ann.messages.filter(({ type }) => type === wanted);
    await ann.until("four acks", () => ofType("ack").length === 4);
    const ticks = ofType("ack").map(({ tick }) => tick);
    assert.ok(
        ticks.slice(1).every((tick, i) => tick - ticks[i] >= 6),
        `at ticks ${ticks}`,
    );
    assert.equal(ofType("error")[0].code, "out_of_range");
});
