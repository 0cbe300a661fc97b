// The page's policies, which are pure, under a clock of the test's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { JitterBuffer } from "../../../client_web/room/stream/jitter_buffer.js";
import { ModeChoice } from "../../../client_web/room/stream/mode_choice.js";

const TICK_MS = 1000 / 60;
const range = (count) => Array.from({ length: count }, (_, i) => i);

/** The tick on show at each refresh of a 60 Hz screen, whose clock counts whole milliseconds. */
function play(turnEnds, delayMsOf) {
    const buffer = new JitterBuffer(0, 0);
    const turns = turnEnds.map((tick) => ({ tick, atMs: tick * TICK_MS + delayMsOf(tick) }));
    let arrived = 0;
    return range(turnEnds.at(-1)).map((refresh) => {
        const nowMs = Math.floor(refresh * TICK_MS);
        for (; turns[0]?.atMs <= nowMs; turns.shift()) {
            arrived = turns[0].tick;
            buffer.arrive(arrived, Math.max(turns[0].atMs, nowMs - TICK_MS));
        }
        const tick = buffer.advance(nowMs);
        assert.ok(tick <= arrived);
        return tick;
    });
}

const turnsOf = (span, ticks) => range(ticks / span).map((i) => (i + 1) * span);
const stumbles = (shown) => shown.filter((tick, i) => i > 0 && tick - shown[i - 1] !== 1).length;

for (const span of [2, 6, 12]) {
    test(`turns of ${span} ticks play a tick at each refresh, a turn behind`, () => {
        const shown = play(turnsOf(span, 600), () => 5);
        assert.equal(stumbles(shown.slice(60)), 0);
        assert.ok(599 - shown[599] <= span + 3);
    });
}

test("bundles of uneven length play evenly", () => {
    const ends = range(30).flatMap((i) => [12, 24, 40].map((tick) => 40 * i + tick));
    assert.equal(stumbles(play(ends, () => 5).slice(200)), 0);
});

test("the picture never stands for long as a painter's turns widen into a watcher's", () => {
    let tick = 0;
    const ends = [2, 4, 6, 8, 10, 12].flatMap((span) => range(60 / span).map(() => (tick += span)));
    const shown = play(ends, () => 5).slice(30);
    assert.ok(shown.every((now, i) => i < 3 || now > shown[i - 3]));
});

test("the buffer grows to hide jitter, and shrinks when it ends", () => {
    const shown = play(turnsOf(2, 1800), (tick) => (tick < 900 && tick % 20 === 0 ? 120 : 5));
    assert.ok(stumbles(shown.slice(120, 900)) <= 4);
    assert.ok(899 - shown[899] >= 8);
    assert.ok(1799 - shown[1799] <= 5);
});

test("neither a stall nor a still room leaves playback behind", () => {
    const stalled = play(turnsOf(2, 600), (tick) =>
        tick > 100 ? Math.max(0, 300 - tick) * 17 : 0,
    );
    assert.ok(330 - stalled[330] <= 24);
    const woken = play([60, 120, 180, ...turnsOf(2, 100).map((tick) => 195 + tick)], () => 5);
    assert.ok(203 - woken[203] <= 6);
});

/** Feeds it deltas of `size`, 30 a second, and returns its mode. */
function feed(choice, { fromMs = 0, seconds, size, slowdown = 1 }) {
    for (const i of range(30 * seconds)) {
        const tick = Math.round(fromMs / TICK_MS) + 2 * i;
        choice.noteDelta({ tick, size }, fromMs + 2 * i * TICK_MS * slowdown);
    }
    return choice.mode;
}

test("auto leaves deltas for a heavy stream or a slow link, and for nothing less", () => {
    assert.equal(feed(new ModeChoice(null), { seconds: 60, size: 200 }), "delta");
    assert.equal(feed(new ModeChoice(null), { seconds: 1, size: 1000 }), "lockstep");
    assert.equal(
        feed(new ModeChoice("auto"), { seconds: 2, size: 200, slowdown: 1.5 }),
        "lockstep",
    );
    assert.equal(feed(new ModeChoice("auto"), { seconds: 2, size: 20, slowdown: 1.5 }), "delta");
    assert.equal(feed(new ModeChoice("delta"), { seconds: 5, size: 9000 }), "delta");
});

test("in a crowd, auto leaves even light deltas, unless the room is still", () => {
    const choice = new ModeChoice("auto");
    choice.isCrowded = true;
    for (const second of range(20)) {
        choice.noteDelta({ tick: 60 * second, size: 14 }, 1000 * second);
    }
    assert.equal(choice.mode, "delta");
    assert.equal(feed(choice, { fromMs: 20_000, seconds: 1, size: 20 }), "lockstep");
});

test("auto weighs deltas afresh when a room comes back at an earlier tick", () => {
    const choice = new ModeChoice("auto");
    feed(choice, { fromMs: 60_000, seconds: 1, size: 200 });
    choice.restart();
    assert.equal(feed(choice, { seconds: 10, size: 200 }), "delta");
});

test("a device with no time to spare goes back, and waits longer before each new try", () => {
    const choice = new ModeChoice("auto");
    const heavyAt = (fromMs) => feed(choice, { fromMs, seconds: 1, size: 1000 });
    const stepAt = (nowMs, spentMs) => {
        for (const _ of range(600)) {
            choice.noteStepping({ ticks: 1, spentMs }, nowMs);
        }
        return choice.mode;
    };
    assert.equal(heavyAt(0), "lockstep");
    assert.equal(stepAt(1000, 6), "lockstep");
    assert.equal(stepAt(1000, 10), "delta");
    assert.deepEqual([heavyAt(20_000), heavyAt(40_000)], ["delta", "lockstep"]);
    assert.equal(stepAt(41_000, 10), "delta");
    assert.deepEqual([heavyAt(90_000), heavyAt(110_000)], ["delta", "lockstep"]);
});

test("on a slow link, only falling behind brings deltas back", () => {
    const choice = new ModeChoice("auto");
    feed(choice, { seconds: 1, size: 1000, slowdown: 3 });
    choice.noteStepping({ ticks: 120, spentMs: 1500 }, 5000);
    assert.equal(choice.mode, "lockstep");
    choice.noteFallingBehind(6000);
    assert.equal(choice.mode, "delta");
});

test("mismatches settle on deltas only if they come close together", () => {
    const choice = new ModeChoice("lockstep");
    for (const minute of [0, 20, 40, 41]) {
        choice.noteMismatch(minute * 60_000);
    }
    assert.equal(choice.mode, "lockstep");
    choice.noteMismatch(42 * 60_000);
    assert.equal(feed(choice, { fromMs: 9e6, seconds: 5, size: 9000 }), "delta");
});
