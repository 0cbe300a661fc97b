// What a page sends when, under a clock of the test's own.
import assert from "node:assert/strict";
import { test } from "node:test";
import { MOST_KEPT, Outbox } from "../../../client_web/room/stream/outbox.js";

const range = (count) => Array.from({ length: count }, (_, i) => i);
const brush = (...points) => ({ type: "brush", material: "sand", stroke: 1, points });

/** What goes out upon a welcome. */
function resume(outbox, seq, nowMs = 0, max_commands = 1000) {
    outbox.handle({ type: "welcome", seq, max_commands });
    return outbox.takeDue(nowMs);
}

const seqsOf = (commands) => commands.map(({ seq }) => seq);

test("the outbox keeps what is neither saved nor refused, through two crashes", () => {
    const outbox = new Outbox();
    for (const _ of range(5)) {
        outbox.add(brush([0, 0]), 0);
    }
    outbox.handle({ type: "ack", seq: 1, tick: 10 });
    outbox.handle({ type: "error", seq: 2 });
    outbox.handle({ type: "ack", seq: 4, tick: 20 });
    outbox.handle({ type: "saved", tick: 15 });
    assert.deepEqual(seqsOf(resume(outbox, 3)), [4, 5]);
    assert.deepEqual(seqsOf(resume(outbox, 0)), [3, 4, 5]);
    outbox.handle({ type: "saved", tick: 25 }); // the ticks of before the crash mean nothing now
    assert.deepEqual(seqsOf(resume(outbox, 0)), [3, 4, 5]);
});

test("a full outbox refuses more until the room answers, but for a ban or a release", () => {
    const outbox = new Outbox();
    assert.ok(range(MOST_KEPT).every(() => outbox.add(brush([0, 0]), 0)));
    assert.equal(outbox.add(brush([0, 0]), 0), undefined);
    outbox.handle({ type: "ack", seq: 1, tick: 1 });
    assert.equal(outbox.add(brush([0, 0]), 0), MOST_KEPT + 1);
    assert.equal(outbox.add({ type: "ban" }, 0, { settle() {} }), MOST_KEPT + 2);
    assert.equal(outbox.add({ type: "release" }, 0), MOST_KEPT + 3);
});

test("a host's action is sent until its own answer comes, and then settles", () => {
    const outbox = new Outbox();
    const outcomes = [];
    const act = (type) => outbox.add({ type }, 0, { settle: (ok) => outcomes.push([type, ok]) });
    ["ban", "kick", "room"].forEach(act);
    outbox.add(brush([0, 0]), 0);
    outbox.handle({ type: "ack", seq: 4, tick: 1 });
    assert.deepEqual(seqsOf(resume(outbox, 4)), [1, 2, 3]);
    outbox.handle({ type: "player", seq: 1 });
    outbox.handle({ type: "error", seq: 2 });
    assert.deepEqual(seqsOf(outbox.clear()), [3]);
    assert.deepEqual(Object.fromEntries(outcomes), { ban: true, kick: false, room: false });
});

test("brushes keep their gaps from when answers are late until they have caught up", () => {
    const outbox = new Outbox();
    const gapAt = (nowMs) => {
        outbox.add(brush([0, 0]), nowMs);
        return outbox.takeDue(nowMs)[0].gap;
    };
    assert.deepEqual([1000, 1100, 1200, 1234, 9000].map(gapAt), [undefined, undefined, 6, 2, 6]);
    outbox.handle({ type: "ack", seq: 5, tick: 1 });
    assert.equal(gapAt(9034), undefined);
});

test("brushes have no gaps while the room runs slowly, or it would never catch up", () => {
    const outbox = new Outbox();
    const gapAt = (nowMs) => {
        outbox.add(brush([0, 0]), nowMs);
        return outbox.takeDue(nowMs)[0].gap;
    };
    outbox.handle({ type: "pace", ticks_per_second: 20, cause: "server" });
    assert.deepEqual([1000, 1200].map(gapAt), [undefined, undefined]);
    outbox.handle({ type: "pace", ticks_per_second: 60 });
    assert.equal(gapAt(1234), 2);
});

test("under a low rate a stroke is joined into fewer commands, and misses no point", () => {
    const outbox = new Outbox();
    const sent = resume(outbox, 0, 0, 5);
    for (const i of range(600)) {
        outbox.add(brush([i, 0], [i + 1, 0]), (i * 100) / 3, { mayJoin: true });
        sent.push(...outbox.takeDue((i * 100) / 3));
    }
    sent.push(...outbox.takeDue(20_200));
    assert.ok(sent.length <= 25 + 20 * 5 + 2, `${sent.length} commands`);
    assert.deepEqual(
        sent.flatMap(({ points }) => points.slice(1).map(([x]) => x - 1)),
        range(600),
    );
});
