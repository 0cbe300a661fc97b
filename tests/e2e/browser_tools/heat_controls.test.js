// The page's controls for heat, in real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ask } from "../support/answers.js";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { TICKS_UNTIL_HEAT_IS_SENT } from "../support/frames.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { waitUntil } from "../support/server.js";

const BLOCK = [20, 30];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A paused room, with a block of copper at 400 °C. */
async function openKitchen(t, options) {
    const room = await openRoom(t, options);
    const host = await room.join({ key: room.key });
    await host.apply({ type: "set", paused: true });
    const block = rect(options ? "metal" : "copper", 8, 16, 24, 32, { temperature: 400 });
    const hotFrom = (await host.apply(block)) + TICKS_UNTIL_HEAT_IS_SENT;
    return { room, host, hotFrom, url: `${room.server.url}r/${room.name}` };
}

const reads = (page, text) =>
    page.locator("#readout:not([hidden])").filter({ hasText: text }).waitFor();

const degreesRead = async (page) =>
    Number((await page.locator("#readout").textContent()).replace("−", "-").match(/-?\d+/));

/** Puts a finger down on a cell, and gives the way to lift it. */
async function touch(page, [x, y]) {
    const box = await page.locator("canvas").boundingBox();
    const scale = box.width / 97;
    const session = await page.context().newCDPSession(page);
    const send = (type, touchPoints) =>
        session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", [{ x: box.x + (x + 0.5) * scale, y: box.y + (y + 0.5) * scale }]);
    return () => send("touchEnd", []);
}

test("a host heats, cools, paints at a temperature and sets the air's", async (t) => {
    const { room, host, url } = await openKitchen(t);
    const tab = await visit(t, browser, `${url}?mode=lockstep#key=${room.key}`);
    const { page } = tab;
    const choose = async (name) => {
        await page.locator("#search").fill(name);
        await page.locator(`#materials [value=${name}]`).click();
    };
    await tab.moveTo(BLOCK);
    await reads(page, "Copper, 400 °C");

    for (const [name, isDone] of [
        ["Heat", (degrees) => degrees > 420],
        ["Cool", (degrees) => degrees < 400],
    ]) {
        await choose(name);
        await tab.moveTo(BLOCK);
        await page.mouse.down();
        await waitUntil(`${name} to work`, async () => isDone(await degreesRead(page)));
        await page.mouse.up();
    }

    await choose("lava");
    const lava = host.welcome.materials.find(({ name }) => name === "lava");
    await tab.button(`Temperature: ${lava.temperature} °C`).waitFor();
    await choose("water");
    await tab.button("Temperature: 20 °C").click();
    await page.getByLabel("Paint's temperature in °C").fill("65");
    await page.keyboard.press("Enter");
    for (const [name, x] of [
        ["Line", 45],
        ["Rectangle", 60],
        ["Fill", 85],
    ]) {
        await tab.button(name).click();
        await tab.stroke([
            [x, 10],
            [x, 20],
        ]);
        await reads(page, "Water, 65 °C");
        await tab.moveTo(BLOCK);
        await reads(page, "Copper");
    }
    await choose("oil");
    await tab.button("Temperature: 20 °C").waitFor();

    await tab.button("Host").click();
    await tab.button("World").click();
    await page.getByRole("slider", { name: "Air temperature" }).press("ArrowLeft");
    await host.until("colder air", () => host.messages.some((it) => it.settings?.ambient === 15));
    await tab.button("Temperature: 15 °C").waitFor();
    await tab.button("Rules").click();
    await page.getByLabel("Heating and cooling").click();
    await host.until("the bar", () => host.messages.some((it) => it.heat === false));
});

test("a resting finger reads a cell and goes on pouring, and a bar leaves the thermometer", async (t) => {
    const { host, url } = await openKitchen(t);
    const tab = await visit(t, browser, `${url}?mode=delta`, { device: PHONE });
    const { page } = tab;
    let lift = await touch(page, [70, 8]);
    await reads(page, "°C");
    for (let round = 0; round < 10; round++) {
        await host.draw(rect("empty", 50, 0, 47, 61));
        await host.until("more sand", () => host.count("sand") > 0);
    }
    await lift();

    await ask(host, { type: "room", heat: false });
    await page.locator("#temperature-button").waitFor({ state: "hidden" });
    assert.equal(await page.locator("#materials :is([value=Heat], [value=Cool])").count(), 0);
    await tab.button("Measure").tap();
    lift = await touch(page, BLOCK);
    await reads(page, /^Copper, about \d{3} °C$/);
    await lift();
});

test("the heat view shows in the room, the clean view and the replay", async (t) => {
    const { url, hotFrom } = await openKitchen(t);
    const tab = await visit(t, browser, `${url}?mode=delta`);
    await tab.reach(hotFrom);
    const legendOf = ({ page }) => page.locator("#heat-legend");
    const plain = await tab.pixels();
    await tab.page.keyboard.press("v");
    await legendOf(tab).waitFor();
    const byHeat = await tab.pixels();
    assert.ok(!byHeat.equals(plain));

    await tab.button("Share").click();
    await tab.page.getByLabel("Show temperatures in it").check();
    const embed = await tab.page.getByLabel("Embed", { exact: true }).inputValue();
    await tab.page.goto(embed);
    await legendOf(tab).waitFor();
    await waitUntil("the same picture", async () => byHeat.equals(await tab.pixels()));

    const replay = await visitReplay(t, browser, `${url}/replay`, { device: PHONE });
    await replay.pause();
    await replay.press("End");
    const picture = () => replay.page.locator("canvas").evaluate((it) => it.toDataURL());
    const before = await picture();
    await replay.button("Show temperatures").tap();
    await legendOf(replay).waitFor();
    await waitUntil("another picture", async () => (await picture()) !== before);
    const lift = await touch(replay.page, BLOCK);
    await reads(replay.page, "Copper, 400 °C");
    await lift();
    assert.equal(await replay.page.locator("#play").getAttribute("aria-label"), "Play");
});

test("a classic room offers no heat, and says why", async (t) => {
    const { url } = await openKitchen(t, { materials: { base: "classic" } });
    const tab = await visit(t, browser, `${url}?heat=1`);
    await tab.moveTo(BLOCK);
    await reads(tab.page, /^Metal$/);
    const controls = "#heat-button, #heat-legend, #temperature-button, [value=Heat]";
    assert.equal(await tab.page.locator(controls).filter({ visible: true }).count(), 0);
    await tab.page.keyboard.press("v");
    await hasShown(tab.page, "#toast", "classic materials");
});
