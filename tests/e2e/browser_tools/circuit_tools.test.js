// Building and pressing circuits, in real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, PHONE, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";

const [WIDTH, HEIGHT] = [400, 225];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function openBench(t) {
    const room = await openRoom(t, { width: WIDTH, height: HEIGHT });
    const host = await room.join({ key: room.key });
    const nameAt = ([x, y]) =>
        host.welcome.materials.find(({ id }) => id === host.picture[y * WIDTH + x]).name;
    const see = (cell, name) => host.until(`${name} at ${cell}`, () => nameAt(cell) === name);
    return { host, nameAt, see, url: `${room.server.url}r/${room.name}` };
}

test("a finger that always misses builds a switch, a crossing and a gate, on deltas", async (t) => {
    const { host, nameAt, see, url } = await openBench(t);
    const tab = await visit(t, browser, `${url}?mode=delta`, { device: PHONE });
    const session = await tab.page.context().newCDPSession(tab.page);
    const touch = async (type, cell) =>
        session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: cell ? [await tab.locate(...cell)] : [],
        });
    const swipe = async (from, to) => {
        await touch("touchStart", from);
        await (to && touch("touchMove", to));
        await touch("touchEnd");
    };
    /** Draws, and waits until the page shows a material at a cell. */
    const draw = async (label, cells, cell, name) => {
        await tab.page.locator("#materials").getByText(label, { exact: true }).tap();
        await swipe(...cells);
        await host.until(`${name} at ${cell}`, () => nameAt(cell).startsWith(name));
        await tab.reach(host.frames.at(-1).tick);
    };

    await draw("Battery", [[30, 100]], [30, 100], "battery");
    await draw("Lamp", [[370, 100]], [370, 100], "lamp");
    // biome-ignore format: a row each
    for (const step of [
        ["Wire", [[44, 100], [356, 100]], [200, 100], "wire"],
        ["Wire", [[180, 30], [180, 190]], [180, 180], "wire"],
        ["Crossing", [[188, 109]], [180, 100], "crossing"],
        ["Switch", [[100, 110]], [100, 100], "switch"],
    ]) {
        await draw(...step);
    }
    await see([370, 100], "lamp");
    await draw("Sand", [[108, 112]], [370, 100], "lamp_on");
    assert.equal(nameAt([180, 180]), "wire");
    assert.equal(host.count("sand"), 0);
    const beside = 4 * (115 * WIDTH + 370);
    const pixels = await tab.pixels();
    assert.ok(pixels[beside] > pixels[0] + 20, "the lamp lights the air");

    await draw("Not gate", [[270, 91]], [270, 100], "not_gate");
    await draw("Output", [[286, 108]], [277, 100], "output");
    await see([370, 100], "lamp");
    await draw("Switch", [[100, 102]], [370, 100], "lamp_on");
    assert.equal(nameAt([100, 100]), "switch");
});

test("in lockstep, mouse and keys press a switch, Erase erases it, and a flick throws", async (t) => {
    const { host, see, url } = await openBench(t);
    await host.apply(rect("wall", 0, 200, WIDTH, 25));
    await host.apply(rect("wood", 20, 192, 8, 8));
    await host.apply({ type: "loosen", x: 20, y: 192 });
    const { tick } = await host.draw(rect("switch", 50, 50, 4, 4));
    const tab = await visit(t, browser, `${url}?mode=lockstep`);
    const { page } = tab;
    await tab.reach(tick);
    await tab.moveTo([54, 51]);
    assert.equal(await tab.canvas.evaluate((it) => getComputedStyle(it).cursor), "pointer");
    await tab.stroke([[54, 51]]);
    await see([50, 50], "switch_on");
    await tab.canvas.focus();
    await page.keyboard.press("Space");
    await see([50, 50], "switch");
    await tab.button("Erase").click();
    await tab.stroke([[52, 52]]);
    await see([50, 50], "empty");

    // A busy page hears of the last move and the release at once.
    await tab.button("Bodies").click();
    await tab.button("Grab").click();
    await tab.moveTo([24, 196]);
    await page.mouse.down();
    await host.until("a hand", () => host.figures.holds.length === 1);
    const { x, y } = await tab.locate(54, 176);
    const lift = { clientX: x, clientY: y, pointerId: 1, pointerType: "mouse" };
    const wood = host.welcome.materials.find(({ name }) => name === "wood").id;
    await Promise.all([
        host.until("the block to fly", () => host.picture.indexOf(wood) % WIDTH > 250),
        page.locator("#stage").dispatchEvent("pointerup", lift),
    ]);
});
