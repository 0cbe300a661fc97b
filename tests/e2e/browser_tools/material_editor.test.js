// A material's card, the editor, packs and upgrading, in real Chromium.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { seriousFaults, thumbFaults } from "../support/access.js";
import { hasShown, launchBrowser, PHONE, stopClock, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function openLab(t, options) {
    const room = await openRoom(t, options);
    const path = `/api/rooms/${room.name}/materials`;
    const pack = async () => (await room.server.request("GET", path)).body;
    return { room, pack, url: `${room.server.url}r/${room.name}` };
}

test("a host makes a chocolate that melts at 35 °C, and a second player melts it", async (t) => {
    const { room, pack, url } = await openLab(t);
    const host = await visit(t, browser, `${url}#key=${room.key}`);
    const prepare = (page) => page.clock.install();
    const guest = await visit(t, browser, url, { device: PHONE, prepare });
    const { page } = host;
    const field = (label) => page.locator("#material-form").getByLabel(label);
    const mistakeAt = async (label, text) => {
        await page.getByText(text).waitFor();
        const id = await field(label).getAttribute("aria-describedby");
        assert.match(await page.locator(`#${id}`).textContent(), text);
    };
    for (const name of ["Host", "Materials", "Make a material"]) {
        await host.button(name).click();
    }
    await field("Start from").selectOption("Wax");
    await field("Called").fill("Sand");
    await field("Main colour").fill("#5a3218");
    await field("Melts at").fill("35");
    await field("Then boils at").fill("30");
    await host.button("Add a reaction").click();
    await host.button("Save").click();
    await mistakeAt("Called", /already has Sand/);
    await mistakeAt("Then boils at", /above 35 °C/);
    await mistakeAt("When it touches", /Choose what it reacts with/);
    assert.deepEqual(await seriousFaults(page, "#host"), []);
    await field("Called").fill("Chocolate");
    await field("Then boils at").fill("");
    await field("When it touches").selectOption("Acid");
    await field("It becomes").selectOption("Mud");
    await host.button("Save").click();
    await page.locator("#materials [value=chocolate][aria-pressed=true]").waitFor();

    await guest.button("Chocolate").tap();
    await guest.button("About").tap();
    await guest.page.getByText("Melts at 35 °C, to molten chocolate.").waitFor();
    await guest.page.getByText("Turns to mud where it touches acid.").waitFor();
    assert.equal(await guest.button("Change it").count(), 0);
    await guest.button("Close").tap();
    const watcher = await room.join({ key: room.key });
    await guest.stroke([[48, 55]]);
    await watcher.until("chocolate", () => watcher.count("chocolate") > 0);
    await guest.page.locator("#materials [value=Heat]").tap();
    await guest.moveTo([48, 55]);
    await stopClock(guest.page); // or a press that a slow machine draws out would burn it
    const melted = watcher.until("it to melt", () => watcher.count("molten_chocolate") > 0);
    await guest.page.mouse.down();
    await guest.page.clock.runFor(500);
    await guest.page.mouse.up();
    await guest.page.clock.resume();
    await Promise.all([melted, guest.answered()]);
    await watcher.apply({ type: "heat", radius: 100, amount: -60, points: [[48, 55]] });
    await watcher.until("it to set", () => watcher.count("molten_chocolate") === 0);
    assert.ok(watcher.count("chocolate") > 0);

    const [download] = await Promise.all([
        page.waitForEvent("download"),
        host.button("Download pack").click(),
    ]);
    const text = await readFile(await download.path(), "utf8");
    await host.button("Remove Chocolate").click();
    await host.button("Remove it").click();
    await host.button("Remove Chocolate").waitFor({ state: "detached" });
    assert.deepEqual((await pack()).materials, []);

    await page.locator("#pack-file").setInputFiles({
        name: "broken.json",
        mimeType: "application/json",
        buffer: Buffer.from(text.replace('"mud"', '"mudd"')),
    });
    await page.locator("#pack-mistake", { hasText: "mudd" }).waitFor();
    const dataTransfer = await page.evaluateHandle(
        (contents) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([contents], "Sweets.JSON"));
            return transfer;
        },
        `\ufeff${text.replaceAll("\n", "\r\n")}`,
    );
    await page.locator("#stage").dispatchEvent("drop", { dataTransfer });
    await host.button("Change Chocolate").waitFor();
    assert.deepEqual(await pack(), JSON.parse(text));
});

test("on a phone a host upgrades, changes and resets water, and goes back to classic", async (t) => {
    const { room, pack, url } = await openLab(t, { materials: { base: "classic" } });
    await (await room.join()).draw(rect("wall", 0, 51, 97, 10));
    const host = await visit(t, browser, `${url}#key=${room.key}`, { device: PHONE });
    const { page } = host;
    const isUsable = async (part) => {
        assert.deepEqual(await seriousFaults(page, part), []);
        assert.deepEqual(await thumbFaults(page, part), []);
    };
    await host.button("Get more").tap();
    await isUsable("#upgrade-offer");
    assert.equal((await pack()).base, "classic");
    await host.button("Upgrade").tap();
    await host.button("Wire").waitFor();
    await host.button("Keep it").waitFor();
    assert.equal(await page.locator("#toast:visible, #hint:visible").count(), 0);
    await host.button("Keep it").tap();

    await host.button("Water").tap();
    await host.button("About").tap();
    await page.getByText("Boils at 100 °C, to steam.").waitFor();
    await isUsable("#material-card");
    await host.button("Change it").tap();
    await host.button("Add a reaction").tap();
    await isUsable("#material-form");
    await host.button("Remove this reaction").tap();
    await page.getByLabel("Boils at").fill("70");
    await host.button("Save").tap();
    await host.button("Reset Water").waitFor();
    await isUsable("#host");
    assert.deepEqual((await pack()).materials, [
        { name: "water", when_above: { temperature: 70, becomes: "steam", latent: 540 } },
        { name: "steam", when_below: { temperature: 70, becomes: "water", latent: 540 } },
    ]);
    await host.button("Reset Water").tap();
    await host.button("Reset it").tap();
    await host.button("Reset Water").waitFor({ state: "detached" });
    assert.deepEqual((await pack()).materials, []);

    await host.button("Go back to classic").tap();
    await host.button("Go back").tap();
    await host.button("Upgrade").waitFor();
    assert.equal((await pack()).base, "classic");

    const guest = await visit(t, browser, url);
    await guest.page.getByLabel("Search the materials").fill("wire");
    await hasShown(guest.page, "#toast", "ask its host to upgrade it");
});
