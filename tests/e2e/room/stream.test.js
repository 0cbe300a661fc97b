import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { DELTA, KEYFRAME } from "../support/frames.js";
import { openRoom, rect } from "../support/room.js";

const MIB = 1 << 20;

/** Redraws the world as noise, which does not compress, until `viewer` has had `bytes` more. */
async function flood(viewer, bytes) {
    const { width, height } = viewer.welcome.room;
    const start = viewer.frames.length;
    while (viewer.frames.slice(start).reduce((sum, { size }) => sum + size, 0) < bytes) {
        for (const material of ["empty", "wall", "pit"]) {
            viewer.post(rect(material, 0, 0, width, height, { density: 50, replace: true }));
        }
        await viewer.answered();
    }
}

describe("the stream", { concurrency: true }, () => {
    test("a late joiner starts from a keyframe of what was drawn", async (t) => {
        const room = await openRoom(t);
        const early = await room.join();
        await early.draw(rect("wall", 10, 10, 20, 5));
        const { tick } = await early.draw(rect("sand", 12, 0, 10, 8));

        const late = await room.join();
        assert.equal(late.frames[0].kind, KEYFRAME);
        await room.assertReplays([early], await late.frameFrom(tick));
        assert.deepEqual([late.count("wall"), late.count("sand")], [100, 80]);
    });

    test("a moving room sends a delta every second tick", async (t) => {
        const room = await openRoom(t, { height: 600 });
        const client = await room.join();
        const { tick } = await client.draw(rect("sand", 40, 0, 8, 8));
        await client.frameFrom(tick + 20);
        const frames = client.frames.filter((frame) => frame.tick > tick).slice(0, 10);
        assert.deepEqual(
            frames.map(({ kind, span }) => [kind, span]),
            Array(10).fill([DELTA, 2]),
        );
    });

    test("a still room sends a frame about every sixty ticks", async (t) => {
        const client = await (await openRoom(t)).join();
        const { tick } = await client.draw(rect("wall", 0, 0, 5, 5));
        const { span } = await client.frameFrom(tick + 20);
        const rates = client.messages.map((it) => (it.type === "pace" ? it.ticks_per_second : 60));
        assert.ok(span >= Math.min(...rates) / 2 && span <= 90, `the span is ${span}`);
    });

    test("a resync brings a keyframe, and deltas go on from it", async (t) => {
        const room = await openRoom(t);
        const client = await room.join();
        await client.draw(rect("water", 0, 0, 30, 30));
        client.send({ type: "resync" });
        await client.until("a keyframe", () => client.keyframes.length === 2);
        const frame = await client.draw(rect("sand", 50, 0, 9, 9));
        assert.equal(frame.kind, DELTA);
        await room.assertReplays([client], frame);
    });

    test("mode off stops the frames, and delta resumes them from a keyframe", async (t) => {
        const room = await openRoom(t);
        const [viewer, client] = [await room.join(), await room.join()];
        client.send({ type: "stream", mode: "off" });
        await client.apply(rect("wall", 0, 60, 4, 1));
        const before = client.frames.length;

        await viewer.frameFrom((await client.apply(rect("sand", 0, 0, 30, 9))) + 10);
        const tick = await client.apply(rect("water", 50, 0, 30, 9));
        assert.equal(client.frames.length, before);

        client.send({ type: "stream", mode: "delta" });
        await room.assertReplays([client], await client.frameFrom(tick));
        assert.equal(client.frames[before].kind, KEYFRAME);
    });

    test("a bot that says hello with mode off draws, and gets no frames", async (t) => {
        const room = await openRoom(t);
        const [viewer, bot] = [await room.join(), await room.join({ mode: "off" })];
        await viewer.frameFrom(await bot.apply(rect("wall", 0, 0, 6, 7)));
        await bot.apply(rect("wall", 0, 0, 1, 1));
        assert.equal(viewer.count("wall"), 42);
        assert.deepEqual(bot.frames, []);
    });

    test("a client that says it has seen little is sent less, and then resumes", async (t) => {
        const room = await openRoom(t, { height: 2000 });
        const [reader, behind] = [await room.join(), await room.join()];
        const seen = behind.tick;
        await reader.apply(rect("sand", 40, 0, 8, 8));
        while (reader.tick - behind.tick < 30) {
            assert.ok(
                reader.tick < seen + 600,
                "the frames go on, ten seconds past what it has seen",
            );
            behind.send({ type: "seen", tick: seen });
            await reader.frameFrom(reader.tick + 10);
        }
        behind.send({ type: "seen", tick: behind.tick });
        await room.assertReplays([reader], await behind.frameFrom(reader.tick));
    });
});

test("a client that stops reading holds up nobody, and resumes from a keyframe", async (t) => {
    const room = await openRoom(t, { width: 640, height: 360 });
    const [reader, stalled] = [await room.join(), await room.join()];

    // How much the kernel's buffers hide differs between machines, so the stall grows until it shows.
    for (let bytes = 2 * MIB; stalled.keyframes.length === 1; bytes *= 2) {
        assert.ok(bytes <= 32 * MIB, "the server keeps every frame for a stalled client");
        stalled.stopReading();
        await flood(reader, bytes);
        stalled.resumeReading();
        await stalled.frameFrom(reader.tick);
    }
    assert.ok(stalled.frames.length < reader.frames.length, "it missed no frames");
    await room.assertReplays([reader, stalled], await stalled.draw(rect("empty", 0, 0, 99, 99)));
});

describe("the clock", { concurrency: true }, () => {
    test("after a stall it goes on at its pace, and does not race to catch up", async (t) => {
        const STALL_MS = 2000;
        const room = await openRoom(t, { height: 2000 });
        const client = await room.join();
        const start = performance.now();
        const firstTick = await client.apply(rect("sand", 40, 0, 8, 8));

        room.server.signal("SIGSTOP");
        await sleep(STALL_MS);
        room.server.signal("SIGCONT");
        await client.frameFrom((await client.apply(rect("sand", 0, 0, 8, 8))) + 30);

        // A busy machine only makes fewer ticks, so this bound cannot fail by chance.
        const ticksIfAllMadeUp = ((performance.now() - start) * 60) / 1000;
        const ticks = client.tick - firstTick;
        assert.ok(ticks < ticksIfAllMadeUp - 60, `${ticks} ticks of ${ticksIfAllMadeUp}`);
        await room.assertReplays([client], client.frames.at(-1));
    });

    test("a room that nobody is in stands still", async (t) => {
        const room = await openRoom(t);
        const { name } = await room.server.createRoom();
        const client = await room.join();
        await client.frameFrom((await client.apply(rect("sand", 0, 0, 8, 8))) + 20);
        assert.equal((await room.server.request("GET", `/api/rooms/${name}`)).body.tick, 0);
    });

    test("a paused room counts ticks and takes commands, but nothing falls", async (t) => {
        const room = await openRoom(t);
        const [host, guest] = [await room.join({ key: room.key }), await room.join()];
        const [{ settings }] = await Promise.all([
            guest.next("settings"),
            host.apply({ type: "set", paused: true }),
        ]);
        assert.deepEqual(settings, { ...guest.welcome.settings, paused: true });
        const drawn = await guest.draw(rect("sand", 0, 0, 8, 8));
        assert.equal((await guest.frameFrom(drawn.tick + 10)).checksum, drawn.checksum);

        const moved = await guest.frameFrom(await host.apply({ type: "set", paused: false }));
        assert.notEqual(moved.checksum, drawn.checksum);
        await room.assertReplays([host, guest], moved);
    });
});

test("a full window holds frames back, until a report or its lifting", async (t) => {
    const room = await openRoom(t, { scene: "fall", height: 64 });
    const client = await room.join({ mode: "off" });
    client.send({ type: "window", bytes: 1 });
    client.send({ type: "stream", mode: "delta" });
    await client.until("a keyframe and a delta", () => client.frames.length >= 2);
    const heldAt = client.frames[1].tick;
    for (let tick = 0; tick < heldAt + 10; ) {
        tick = await client.apply(rect("sand", 0, 0, 1, 1));
    }
    assert.equal(client.tick, heldAt);

    client.send({ type: "seen", tick: heldAt });
    await client.frameFrom(heldAt + 1);
    client.send({ type: "window", bytes: 0 });
    await client.frameFrom(heldAt + 30);
});
