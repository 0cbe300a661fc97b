// Each part that the shelf starts with does what its line says, when pasted as the page pastes it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { mirrored } from "../../../client_web/room/parts/part.js";
import { STARTERS } from "../../../client_web/room/parts/starters.js";
import { commandsFor } from "../support/parts.js";
import { rect } from "../support/room.js";
import { run, temporaryFolder } from "../support/server.js";

const [WIDTH, HEIGHT] = [256, 160];
const TOP = 60;

/** The world after some ticks. It is seen in a mirror if the part is, so that one check serves both. */
async function step(part, isMirrored, ticks, others = []) {
    const folder = temporaryFolder();
    const [cells, bodies] = [join(folder, "cells"), join(folder, "bodies")];
    const seen = (x) => (isMirrored ? WIDTH - 1 - x : x);
    const corner = [isMirrored ? WIDTH - 20 - part.width : 20, TOP];
    const size = { width: WIDTH, height: HEIGHT };
    const commands = [
        ...commandsFor(isMirrored ? mirrored(part) : part, corner, size),
        ...others.map((it) => (it.type === "poke" ? { ...it, x: seen(it.x) } : it)),
    ];
    const report = await run({ size: `${WIDTH}x${HEIGHT}`, ticks, commands, cells, bodies });
    const picture = readFileSync(cells);
    return {
        /** Cells of a material, at places that are counted from the part's corner. */
        count: (name, isAt = () => true) =>
            picture.filter(
                (id, i) =>
                    id === report.materials[name] &&
                    isAt(seen(i % WIDTH) - 20, Math.floor(i / WIDTH) - TOP),
            ).length,
        pieces: JSON.parse(readFileSync(bodies)).pieces.map(([x, y, , , angle]) => ({
            x: seen(x) - 20,
            y: y - TOP,
            angle: isMirrored ? -angle : angle,
        })),
    };
}

const isNear = (value, wanted, within) => Math.abs(value - wanted) <= within;

const CHECKS = {
    async Kettle(after) {
        const { count } = await after(900);
        assert.ok(count("steam", (_, y) => y < 0) > 5 && count("water") > 100);
    },
    async Boat(after) {
        const { count, pieces } = await after(300, [rect("water", 0, TOP + 50, WIDTH, 50)]);
        assert.ok(isNear(pieces[0].angle, 0, 8), JSON.stringify(pieces));
        assert.ok(count("insulation", (_, y) => y < 40) > 150, "its sail is above the water");
        assert.ok(count("empty", (_, y) => y >= 50) > 50, "its hold is dry");
    },
    async "Water wheel"(after) {
        const [wheel] = (await after(400)).pieces;
        assert.ok(wheel.angle > 180 && isNear(wheel.y, 40, 1.5), JSON.stringify(wheel));
    },
    async "Motor wheel"(after) {
        const [wheel] = (await after(200)).pieces;
        assert.ok(wheel.angle > 180 && isNear(wheel.y, 25, 1.5), JSON.stringify(wheel));
    },
    async Cannon(after) {
        assert.equal(
            (await after(30)).count("gravel", (x) => x > 84),
            0,
        );
        assert.ok((await after(300)).count("gravel", (x) => x > 130) > 20);
    },
    async "Logic gate"(after) {
        const press = (y) => ({ type: "poke", x: 20 + 18, y: TOP + y, tick: 2 });
        const isLit = async (...presses) => (await after(10, presses)).count("lamp_on") > 0;
        assert.deepEqual(
            [await isLit(), await isLit(press(19)), await isLit(press(5), press(19))],
            [false, true, false],
        );
    },
    async Blinker(after) {
        const isLit = async (tick) => (await after(tick)).count("lamp_on") > 0;
        assert.deepEqual([await isLit(45), await isLit(76), await isLit(107)], [true, false, true]);
    },
    async Fountain(after) {
        const { count } = await after(600);
        assert.ok(count("water", (_, y) => y < 0) > 30);
        assert.ok(count("water", (_, y) => y > 26) < 20);
    },
    async Hourglass(after) {
        const [early, late] = [await after(60), await after(600)];
        assert.ok(early.count("sand", (_, y) => y < 34) > 200);
        assert.equal(
            late.count("sand", (_, y) => y > 34 && y < 70),
            early.count("sand"),
        );
    },
    async Seesaw(after) {
        const { count, pieces } = await after(45);
        assert.ok(count("wood", (_, y) => y < 12) > 20);
        assert.ok(pieces.some(({ y, angle }) => angle > 5 && isNear(y, 37, 2)));
    },
    async Conveyor(after) {
        const { count } = await after(400);
        assert.ok(count("sand", (x) => x > 60) > 3);
        assert.equal(
            count("sand", (_, y) => y > 44),
            0,
        );
    },
    async Sprinkler(after) {
        assert.ok((await after(70)).count("water") > 20);
        const { count } = await after(900);
        assert.deepEqual([count("fire"), count("tap_on"), count("tap")], [0, 0, 48]);
    },
};

for (const { part } of STARTERS) {
    test(`${part.name} works, either way round`, async () => {
        for (const isMirrored of [false, true]) {
            await CHECKS[part.name]((...how) => step(part, isMirrored, ...how));
        }
    });
}
