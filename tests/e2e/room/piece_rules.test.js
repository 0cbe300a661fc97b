// Loose pieces under a room's rules, in its hands and in its history.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, outcome } from "../support/answers.js";
import { openRoom, rect } from "../support/room.js";

const at = (type, x, y, more) => ({ type, x, y, ...more });
const cut = (x) => ({ type: "cut", from: [x, 0], to: [x, 30] });
const outline = async (client, of) => (await ask(client, { type: "outline", of })).runs;

/** A paused world, with a plank of 60 by 3 cells from (10, 10). */
async function openWithPlank(t, options) {
    const room = await openRoom(t, options);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    await host.apply({ type: "set", paused: true });
    await host.draw(rect("wood", 10, 10, 60, 3));
    return { room, host, painter, setRules: (rules) => ask(host, { type: "room", ...rules }) };
}

test("a region protects the whole of a shape or a piece that reaches into it", async (t) => {
    const { host, painter, setRules } = await openWithPlank(t);
    await setRules({ regions: [{ x: 69, y: 12, w: 9, h: 9 }] });
    assert.equal(await outcome(painter, at("loosen", 11, 11)), "protected");
    assert.equal(await outcome(host, at("loosen", 11, 11)), "ack");
    const handlings = [at("grab", 11, 11), at("pin", 11, 11), cut(20), at("fix", 11, 11)];
    for (const command of handlings) {
        assert.equal(await outcome(painter, command), "protected", command.type);
    }
    await setRules({ regions: [{ x: 70, y: 12, w: 9, h: 9 }] });
    for (const command of [...handlings, at("loosen", 11, 11)]) {
        assert.equal(await outcome(painter, command), "ack", command.type);
    }
});

test("the bar on bodies and a freeze stop loosen and fix, and a classic room has neither", async (t) => {
    const { painter, setRules } = await openWithPlank(t);
    const classic = await openWithPlank(t, { materials: { base: "classic" } });
    for (const command of [at("loosen", 11, 11), at("fix", 11, 11)]) {
        await setRules({ bodies: false, frozen: false });
        assert.match((await ask(painter, command)).message, /barred .* loose pieces/);
        assert.deepEqual(await outline(painter, command), []);
        await setRules({ bodies: true, frozen: true });
        assert.equal(await outcome(painter, command), "frozen");
        assert.equal(await outcome(classic.painter, command), "old_rules");
    }
});

test("a loosen is charged for the cells that it frees, not for the most that it could", async (t) => {
    const options = { width: 640, height: 360, args: ["--max-paint", "20000"] };
    const { painter, setRules } = await openWithPlank(t, options);
    await setRules({ budget: 4 * 180 - 1, refill: 0 });
    for (let count = 1; count <= 3; count++) {
        assert.equal((await ask(painter, at("loosen", 11, 11))).paint, (4 - count) * 180 - 1);
        assert.equal(await outcome(painter, at("fix", 11, 11)), "ack");
    }
    assert.equal(await outcome(painter, at("loosen", 11, 11)), "over_budget");
    await setRules({ budget: 0 });
    assert.equal(await outcome(painter, at("loosen", 11, 11)), "ack");
});

test("an outline tells a piece from the ground that it touches", async (t) => {
    const { host, painter } = await openWithPlank(t, { width: 200, height: 200 });
    const plank = [10, 11, 12].map((y) => [y, 10, 69]);
    assert.deepEqual(await outline(painter, at("loosen", 11, 11)), plank);
    assert.deepEqual(await outline(painter, at("fix", 11, 11)), []);
    await host.apply(at("loosen", 11, 11));
    await host.apply(rect("wood", 0, 13, 200, 1));
    assert.deepEqual(await outline(painter, at("fix", 11, 11)), plank);
    assert.deepEqual(await outline(painter, at("loosen", 11, 13)), [[13, 0, 199]]);
    assert.deepEqual(await outline(painter, at("loosen", -5, 900)), []);
    for (const of of [rect("sand", 0, 0, 9, 9), 5, undefined]) {
        assert.match((await ask(painter, { type: "outline", of })).message, /"of"/);
    }

    for (let x = 80; x < 200; x += 2) {
        painter.post(rect("wood", x, 14, 1, 100));
    }
    await painter.answered();
    const comb = await outline(painter, at("loosen", 11, 13));
    assert.deepEqual([comb.length, comb[100]], [101, [113, 80, 198]]);
});

test("each player has a hand of their own on a piece, which lets go when they leave", async (t) => {
    const { room, host, painter } = await openWithPlank(t);
    await host.apply(at("loosen", 11, 11));
    await host.apply(at("pin", 40, 11));
    const other = await room.join();
    const first = await ask(painter, at("grab", 11, 11));
    assert.notEqual((await ask(other, at("grab", 68, 11))).hand, first.hand);
    const axle = { x: 40, y: 11, hand: 0 };
    const otherHand = { x: 68, y: 11, hand: 1 };
    await host.until("an axle and two hands", () => host.figures.holds.length === 3);
    assert.deepEqual(host.figures.holds, [axle, { x: 11, y: 11, hand: 1 }, otherHand]);
    await painter.leave();
    assert.equal((await host.next("released")).hand, first.hand);
    await host.until("one hand fewer", () => host.figures.holds.length === 2);
    const late = await room.join();
    await late.frameFrom(host.frames.at(-1).tick);
    assert.deepEqual(late.figures.holds, [axle, otherHand]);
});

test("a host finds who loosened a shape, and undo hangs it up again", async (t) => {
    const { host, painter } = await openWithPlank(t);
    const hanging = Buffer.from(host.picture);
    await host.apply({ type: "set", paused: false });
    await painter.apply(at("loosen", 11, 11));
    await host.until("a fall", () => !hanging.equals(host.picture));
    const { players } = await ask(host, at("who", 12, 11));
    assert.equal(players[0].player, painter.welcome.player);
    const { tick } = await ask(painter, { type: "undo" });
    await host.frameFrom(tick + 20);
    assert.ok(hanging.equals(host.picture));
});
