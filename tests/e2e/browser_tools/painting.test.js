// What paint does to what is there already, and what the page says when it does nothing.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";

const CLASSIC = { base: "classic" };

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A painter's page in a paused room that holds `commands`, and a host who says what is true. */
async function openPainting(t, commands, options = { width: 120, height: 60 }) {
    const room = await openRoom(t, options);
    const witness = await room.join({ key: room.key });
    for (const command of [{ type: "set", paused: true }, ...commands]) {
        await witness.draw(command);
    }
    const page = await visit(t, browser, `${room.server.url}r/${room.name}`);
    await page.reach(witness.tick);
    return {
        page,
        witness,
        has: (name, count) =>
            witness.until(`${count} ${name}`, () => witness.count(name) === count),
        says: (text) => hasShown(page.page, "#toast", text),
    };
}

const LAKE_AND_WOOD = [rect("water", 0, 30, 60, 30), rect("wood", 70, 20, 40, 40)];
const THROUGH_THE_LAKE = [
    [10, 20],
    [14, 49],
];
const IN_THE_WOOD = [
    [80, 30],
    [89, 39],
];

test("a wall goes through a lake, fire lights wood, and each lands where it was shown", async (t) => {
    const { page, witness, has } = await openPainting(t, [
        ...LAKE_AND_WOOD,
        rect("sand", 0, 40, 60, 2, { replace: true }),
    ]);
    const changedCells = (a, b) =>
        [...Array(a.length / 4).keys()].filter(
            (i) => a.readUInt32LE(4 * i) !== b.readUInt32LE(4 * i),
        );
    const [pixels, cells] = [await page.pixels(), Buffer.from(witness.picture)];
    await page.choose("Wall", 3);
    await page.button("Line").click();
    await page.moveTo([10, 20]);
    await page.page.mouse.down();
    await page.moveTo([31, 52]);
    const shown = changedCells(pixels, await page.pixels());
    await page.page.mouse.up();
    await has("wall", shown.length);
    assert.deepEqual(
        [...cells.keys()].filter((i) => cells[i] !== witness.picture[i]),
        shown,
    );
    assert.ok(shown.includes(52 * 120 + 31), "it stops short of the lake's bed");
    assert.equal(witness.count("sand"), 120);

    const water = witness.count("water");
    await page.button("Fire").click();
    await page.button("Rectangle").click();
    await page.stroke([
        [50, 45],
        [79, 54],
    ]);
    await has("fire", 200);
    assert.deepEqual([witness.count("wood"), witness.count("water")], [1500, water]);
});

test("a stroke in vain says why and uses up no undo, whose time is on show", async (t) => {
    const { page, witness, has, says } = await openPainting(t, LAKE_AND_WOOD);
    const seconds = page.page.locator("#undo-seconds");
    await page.choose("Wall", 2);
    await page.stroke(IN_THE_WOOD);
    await says("Nothing changed: wood is in the way. Turn on Replace to draw over it.");
    assert.equal(await seconds.textContent(), "");

    await page.button("Replace").click();
    await page.button("Rectangle").click();
    await page.stroke(IN_THE_WOOD);
    await has("wall", 100);
    await seconds.getByText(/^[123]?\d s$/).waitFor();
    await page.reach(witness.tick);
    for (const [tool, cells, reason] of [
        ["Fill", [[85, 35]], "that is wall already"],
        ["Erase", [[40, 10]], "that is empty already"],
        ["Grab", [[40, 10]], "there is no spring"],
        [
            "Cut",
            [
                [40, 5],
                [50, 10],
            ],
            "that line crosses no spring",
        ],
    ]) {
        if (tool === "Grab") {
            await page.button("Bodies").click();
        }
        await page.button(tool).click();
        await page.stroke(cells);
        await says(`Nothing changed: ${reason}`);
    }
    await page.button("Undo").click();
    await has("wood", 1600);
    await seconds.waitFor({ state: "hidden" });
});

test("a classic room says why a wall stops at a lake, and Replace gets it through", async (t) => {
    const { page, has, says } = await openPainting(t, LAKE_AND_WOOD, {
        width: 120,
        height: 60,
        materials: CLASSIC,
    });
    await page.button("Wall").click();
    await page.button("Rectangle").click();
    await page.stroke(THROUGH_THE_LAKE);
    await says("paint lands only in empty space. Turn on Replace");
    await has("wall", 50);
    await page.button("Replace").click();
    await page.stroke(THROUGH_THE_LAKE);
    await has("wall", 150);
});

for (const [rules, materials] of [
    ["standard", undefined],
    ["classic", CLASSIC],
]) {
    test(`Fill fills all of a large space under ${rules} rules, as one stroke`, async (t) => {
        const walls = [rect("wall", 900, 0, 1, 700), rect("wall", 1200, 0, 1, 720)];
        const { page, has } = await openPainting(t, walls, { width: 1280, height: 720, materials });
        await page.button("Water").click();
        await page.button("Fill").click();
        await page.stroke([[20, 20]]);
        await has("water", 1200 * 720 - 700);
        await page.button("Undo").click();
        await has("water", 0);
    });
}
