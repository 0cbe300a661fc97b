// The promise of the whole product: everybody sees the same world, and it is a pure function of the
// seed and the acked commands.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openRoom, rect } from "../support/room.js";

const WIDTH = 320;
const HEIGHT = 180;
const PAINTING_TICKS = 180;

/** Whole numbers below a limit, the same for the same seed: a Lehmer generator. */
function dice(seed) {
    let state = seed;
    return (limit) => {
        state = (state * 48271) % 2147483647;
        return state % limit;
    };
}

/** Paints on each frame. Strokes overlap and replace each other, so that their order shows. */
async function paint(painter, roll, lastTick) {
    const point = () => [roll(WIDTH + 40) - 20, roll(HEIGHT / 2) - 10];
    while (painter.tick < lastTick) {
        for (let strokes = 1 + roll(2); strokes > 0; strokes--) {
            const material = ["sand", "sand", "water", "water", "wall", "empty"][roll(6)];
            painter.post({
                type: "brush",
                material,
                radius: material === "wall" ? 0 : roll(5),
                points: [point(), point()],
                replace: roll(2) === 1,
            });
        }
        await painter.frameFrom(painter.tick + 1);
    }
    await painter.answered();
}

test("twenty who join while four paint see what `run` makes of the acked commands", async (t) => {
    const room = await openRoom(t, { width: WIDTH, height: HEIGHT, seed: 4000000000 });
    const painters = await Promise.all([1, 2, 3, 4].map((n) => room.join({ name: `brush ${n}` })));
    const clock = painters[0];
    const start = clock.tick;
    const roll = dice(2024);
    const joining = Array.from({ length: 20 }, async () => {
        await clock.frameFrom(start + roll(PAINTING_TICKS));
        return room.join();
    });
    const [viewers] = await Promise.all([
        Promise.all(joining),
        ...painters.map((painter, i) => paint(painter, dice(77 + i), start + PAINTING_TICKS)),
    ]);

    const everyone = [...painters, ...viewers];
    await clock.draw(rect("sand", 0, 0, WIDTH, 4));
    const last = await clock.frameFrom(Math.max(...everyone.map(({ tick }) => tick)) + 20);
    await Promise.all(everyone.map((client) => client.frameFrom(last.tick)));

    const checksums = new Map();
    for (const { tick, checksum } of everyone.flatMap(({ frames }) => frames)) {
        assert.equal(checksum, checksums.get(tick) ?? checksum, `two pictures of tick ${tick}`);
        checksums.set(tick, checksum);
    }
    assert.equal(new Set(everyone.map(({ welcome }) => welcome.player)).size, 24);
    for (const painter of painters) {
        assert.equal(painter.acked.length, painter.seq, "a command was refused");
    }
    const { counts } = await room.assertReplays(painters, last);
    assert.ok(counts.sand > 0 && counts.water > 0);
    await room.assertReplays(painters, clock.frames[clock.frames.length >> 1]);
});

test("commands of one tick apply by player number, whoever sent first", async (t) => {
    const room = await openRoom(t);
    const first = await room.join();
    const second = await room.join();
    assert.ok(first.welcome.player < second.welcome.player);
    const cover = (material) => rect(material, 0, 0, 97, 61, { replace: true });

    // Two commands sent together nearly always share a tick, but a tick may fall between them.
    for (let attempt = 0; attempt < 50; attempt++) {
        const ticks = await Promise.all([second.apply(cover("wall")), first.apply(cover("pit"))]);
        if (ticks[0] === ticks[1]) {
            await first.frameFrom(ticks[0]);
            assert.equal(first.count("wall"), 97 * 61);
            return;
        }
    }
    assert.fail("no two commands shared a tick");
});
