// Heat under a room's rules, and in its history.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, outcome } from "../support/answers.js";
import { openRoom, rect } from "../support/room.js";

const heat = (x, amount = 10) => ({ type: "heat", points: [[x, 10]], radius: 1, amount });

test("heat obeys freezes, regions, budgets and its bar", async (t) => {
    const room = await openRoom(t);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    const setRules = (rules) => ask(host, { type: "room", ...rules });
    await host.apply(rect("copper", 0, 0, 60, 20));
    assert.equal(painter.welcome.rules.heat, true);
    assert.equal(await outcome(painter, heat(10)), "ack");

    await setRules({ frozen: true });
    assert.equal(await outcome(painter, heat(10)), "frozen");

    await setRules({ frozen: false, regions: [{ x: 20, y: 0, w: 10, h: 20 }] });
    assert.equal(await outcome(painter, heat(19)), "protected");
    assert.equal(await outcome(painter, heat(18)), "ack");

    await setRules({ regions: [], budget: 8, refill: 0 });
    assert.equal((await ask(painter, heat(10))).paint, 3);
    assert.equal(await outcome(painter, heat(10, -10)), "over_budget");

    await setRules({ budget: 0, heat: false });
    assert.equal(await outcome(painter, heat(10)), "barred");
    assert.equal(await outcome(host, heat(10)), "ack");
    for (const command of [
        rect("glass", 70, 0, 2, 2),
        { type: "brush", material: "glass", points: [[80, 10]] },
        { type: "fill", material: "glass", x: 5, y: 5 },
    ]) {
        assert.equal(await outcome(painter, { ...command, temperature: 90 }), "barred");
        assert.equal(await outcome(painter, command), "ack");
    }
});

test("undo takes heat back", async (t) => {
    const room = await openRoom(t);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    await host.apply(rect("wall", 9, 9, 3, 3));
    await host.draw(rect("water", 10, 10, 1, 1, { replace: true }));
    const holds = (wanted) => () =>
        host.welcome.materials.find(({ id }) => id === host.picture[10 * 97 + 10]).name === wanted;
    await painter.apply(heat(10, -250));
    await host.until("ice", holds("ice"));
    const { tick } = await ask(painter, { type: "undo" });
    await host.frameFrom(tick + 30);
    assert.ok(holds("water")());
});

test("a classic room says where heat is to be had", async (t) => {
    const room = await openRoom(t, { materials: { base: "classic" } });
    const painter = await room.join();
    const { code, message } = await ask(painter, heat(10));
    assert.equal(code, "old_rules");
    assert.match(message, /classic.*upgrade a room/);
    assert.ok(painter.welcome.materials.every((each) => !("temperature" in each)));
});
