// The palette's tools in real Chromium. A Node client in the same room says what is true.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, PHONE, visit } from "../support/browser.js";
import { openRoom } from "../support/room.js";

const [SPRING, ROPE, CLOTH, JELLY] = [0, 1, 2, 3];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A host's page, with the tools on show, in a room without gravity. */
async function openTools(t, how) {
    const room = await openRoom(t, { width: 200, height: 120 });
    const witness = await room.join({ key: room.key });
    await witness.apply({ type: "set", gravity: 0 });
    const page = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`, how);
    await page.button("Bodies").click();
    return {
        page,
        witness,
        sees: (what, holds) => witness.until(what, () => holds(witness.figures)),
        serversPixels: () => page.pixelsAt(`${room.server.url}api/rooms/${room.name}/image.png`),
        async use(name, ...cells) {
            await page.button(name).click();
            await page.stroke(cells);
        },
    };
}

const nodeAt = (nodes, x, y) => nodes.find((node) => node.x === x && node.y === y);

test("each tool makes or changes its body", async (t) => {
    const { page, witness, sees, use, serversPixels } = await openTools(t);
    await witness.apply({ type: "set", paused: true });
    for (const [name, kind, from, to] of [
        ["Spring", SPRING, [10, 10], [10, 60]],
        ["Cloth", CLOTH, [40, 10], [70, 40]],
        ["Jelly", JELLY, [100, 10], [130, 40]],
        ["Rope", ROPE, [20, 100], [180, 100]],
    ]) {
        await use(name, from, to);
        await sees(name, ({ nodes }) =>
            [from, to].every((at) => nodeAt(nodes, ...at)?.kind === kind),
        );
    }
    await use("Birds", [170, 40]);
    await sees("birds", ({ birds }) => birds.length > 0);

    await page.reach(witness.tick);
    assert.ok(
        (await page.pixels()).equals(await serversPixels()),
        "the page differs from image.png",
    );

    await use("Pin", [100, 100]);
    await sees("a pin", ({ nodes }) => nodeAt(nodes, 100, 100).pinned);
    await page.reach(witness.tick);
    await use("Pin", [100, 100]);
    await sees("no pin", ({ nodes }) => !nodeAt(nodes, 100, 100).pinned);

    const whole = witness.figures.links.length;
    await use("Cut", [64, 90], [64, 110]);
    await sees("a cut", ({ links }) => links.length === whole - 1);

    await page.choose("Erase", 32);
    await page.stroke([
        [115, 25],
        [170, 40],
    ]);
    await sees("no jelly", ({ nodes }) => nodes.every(({ kind }) => kind !== JELLY));
    await sees("no birds", ({ birds }) => birds.length === 0);
});

test("a finger sees a rope before it is made, and then pulls it", async (t) => {
    const { page, witness, sees } = await openTools(t, { device: PHONE });
    const session = await page.page.context().newCDPSession(page.page);
    const touch = async (type, cell) =>
        session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: cell ? [await page.locate(...cell)] : [],
        });
    await page.button("Rope").tap();
    await touch("touchStart", [20, 40]);
    await touch("touchMove", [180, 40]);
    await page.page.locator('#sketches path[d^="M20,40L180,40"]').waitFor();
    assert.equal(witness.figures.nodes.length, 0);
    await touch("touchEnd");
    await sees("a rope", ({ nodes }) => nodes.length > 0);

    await page.button("Grab").tap();
    await touch("touchStart", [100, 40]);
    await touch("touchMove", [100, 80]);
    await sees("a pull", ({ nodes }) => nodes.some(({ held, y }) => held && y > 70));
    await touch("touchEnd");
    await sees("a release", ({ nodes }) => nodes.every(({ held }) => !held));
    assert.equal(await page.page.locator("#sketches path").count(), 0);
});

test("a tap just after a flick across the world is not swallowed", async (t) => {
    const { page } = await openTools(t, { device: PHONE });
    const session = await page.page.context().newCDPSession(page.page);
    await page.button("Rope").tap();
    const path = await Promise.all([20, 60, 100, 140, 180].map((x) => page.locate(x, 40)));
    const start = Date.now() / 1000;
    for (const [i, point] of [...path, undefined].entries()) {
        await session.send("Input.dispatchTouchEvent", {
            type: i === 0 ? "touchStart" : point ? "touchMove" : "touchEnd",
            touchPoints: point ? [point] : [],
            timestamp: start + 0.01 * i,
        });
    }
    await page.button("Grab").tap();
    await page.button("Grab").and(page.page.locator("[aria-pressed=true]")).waitFor();
});

test("the host raises the wind, and the overlay shows it", async (t) => {
    const { page, witness } = await openTools(t);
    const calm = await page.pixels();
    await page.button("Host").click();
    await page.button("World").click();
    await page.page.getByRole("slider", { name: "Stay together" }).fill("20");
    await page.page.getByRole("slider", { name: "Wind" }).fill("80");
    await witness.until("the settings", () =>
        witness.messages.some(({ settings }) => settings?.wind === 80 && settings.cohesion === 20),
    );
    await page.reach((await witness.draw({ type: "set", paused: true })).tick);
    assert.ok(calm.equals(await page.pixels()), "the wind shows unasked");
    await page.button("Show the wind").click();
    assert.ok(!calm.equals(await page.pixels()), "the wind does not show");
});
