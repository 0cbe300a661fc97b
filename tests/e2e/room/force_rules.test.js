// Blasts and pushes under a room's rules, and in its history.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ask, outcome } from "../support/answers.js";
import { openRoom, rect } from "../support/room.js";

const blast = (x, y, radius = 8) => ({ type: "blast", x, y, radius });
const push = (x, y, radius = 1) => ({
    type: "push",
    points: [[x, y]],
    radius,
    velocity: [90, -90],
});

async function openHosted(t, options) {
    const room = await openRoom(t, options);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    return { room, host, painter, setRules: (rules) => ask(host, { type: "room", ...rules }) };
}

test("one switch bars blasts, pushes and thrown paint, and an explosive's bar holds for blasts", async (t) => {
    const { host, painter, setRules } = await openHosted(t);
    const paints = [
        rect("sand", 0, 0, 2, 2),
        { type: "brush", material: "sand", points: [[9, 9]] },
    ];
    const forces = [blast(50, 9), push(9, 9), ...paints.map((it) => ({ ...it, velocity: [9, 0] }))];
    assert.equal(painter.welcome.rules.force, true);
    await setRules({ force: false });
    for (const command of forces) {
        assert.equal(await outcome(painter, command), "barred");
        assert.equal(await outcome(host, command), "ack");
    }
    assert.equal(await outcome(painter, paints[0]), "ack");

    for (const name of ["dynamite", "gunpowder", "blast"]) {
        await setRules({ force: true, barred: [name] });
        assert.match((await ask(painter, blast(50, 9))).message, new RegExp(`barred ${name}`));
    }
    await setRules({ barred: ["acid", "wood"] });
    for (const command of forces) {
        assert.equal(await outcome(painter, command), "ack");
    }
});

test("a region refuses a blast that a barrel leads into it, and not one that a wall stops", async (t) => {
    const { host, painter, setRules } = await openHosted(t);
    await host.apply(rect("wall", 0, 0, 90, 30));
    await host.apply(rect("empty", 1, 10, 80, 2));
    await setRules({ regions: [{ x: 60, y: 0, w: 10, h: 30 }] });
    assert.equal(await outcome(painter, blast(2, 10)), "protected");
    assert.equal(await outcome(painter, push(59, 10)), "protected");
    assert.equal(await outcome(painter, push(58, 10)), "ack");
    await host.apply(rect("wall", 59, 10, 1, 2, { replace: true }));
    assert.equal(await outcome(painter, blast(57, 10, 30)), "ack");

    await setRules({ regions: [], budget: 130, refill: 0 });
    assert.equal((await ask(painter, blast(2, 10, 30))).paint, 130 - 2 * 58);
    assert.equal((await ask(painter, push(9, 10))).paint, 130 - 2 * 58 - 5);
    assert.equal(await outcome(painter, blast(2, 10)), "over_budget");
});

test("undo takes back a blast and a push", async (t) => {
    const { host, painter } = await openHosted(t);
    const { height } = host.welcome.room;
    await host.draw(rect("sand", 0, height - 10, 97, 10));
    const atRest = Buffer.from(host.picture);
    for (const command of [blast(40, height - 8), push(40, height - 10, 5)]) {
        await painter.apply(command);
        await host.until("a change", () => !atRest.equals(host.picture));
        await ask(painter, { type: "undo" });
        await host.until("the sand as it lay", () => atRest.equals(host.picture));
    }
});

test("a classic room refuses both", async (t) => {
    const { painter } = await openHosted(t, { materials: { base: "classic" } });
    assert.equal(await outcome(painter, blast(9, 9)), "old_rules");
    assert.equal(await outcome(painter, push(9, 9)), "old_rules");
});
