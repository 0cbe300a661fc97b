// A whole lesson in groups, from the teacher's first press to deleting them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { seriousFaults, thumbFaults } from "../support/access.js";
import { hasLoaded, hasShown, launchBrowser, openPage, visit } from "../support/browser.js";
import { join } from "../support/client.js";
import { verifyRecordings } from "../support/groups.js";
import { scanQrCode } from "../support/qr.js";
import { openRoom, rect } from "../support/room.js";
import { startServer } from "../support/server.js";

const TABLET = { viewport: { width: 1024, height: 768 }, hasTouch: true };

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

test("a teacher splits a room, lets pupils in, runs the groups, and clears up", async (t) => {
    const room = await openRoom(t, { width: 128, height: 72 });
    const { server, name, key } = room;
    const address = new URL(`r/${name}#key=${key}`, server.url);
    const teacher = await visit(t, browser, address, { device: TABLET });
    const { page } = teacher;
    const press = (label) => teacher.button(label).click();
    await press("Measuring");
    await press("Place a thermometer");
    await teacher.stroke([[12, 20]]);
    await page.getByLabel("Name of instrument 1").waitFor();
    await page.locator("#host-button").click();
    await press("Groups");
    await page.getByLabel("Number of groups").fill("2");
    await press("Make the groups");
    const card = page.locator("#cards li", { hasText: "Group 2" });
    await hasLoaded(card.locator("img"));
    const link = new URL(scanQrCode(await card.locator("img").screenshot()));
    const ada = await join(t, server.socketUrl(link.pathname.slice("/r/".length)), {
        key: link.hash.slice("#invite=".length),
        name: "Ada",
    });

    const pupil = await visit(t, browser, new URL(`r/${name}`, server.url));
    await pupil.page.goto(server.url);
    const code = await card.locator("code").textContent();
    await pupil.page.getByLabel("Your group's code").fill("AAAA AAAA");
    await pupil.button("Join your group").click();
    await pupil.page.getByText("no group has that code").waitFor();
    await pupil.page.getByLabel("Your group's code").fill(code.toLowerCase());
    await pupil.button("Join your group").click();
    await pupil.state("live");
    await pupil.button("Measuring").click();
    await pupil.page.getByText("Table of readings").click();
    await pupil.page.locator("#measuring tbody").getByText("20.0").first().waitFor();
    await pupil.stroke([[60, 9]]);
    await ada.until("the pupil's sand", () => ada.count("sand") > 0);
    await pupil.button("Return to the start").click();
    await pupil.button("Start again").click();
    await ada.until("the start", () => ada.count("sand") === 0);

    await press("Overview");
    const tile = page.locator("#tiles li", { hasText: "Ada" });
    await hasLoaded(tile.locator("img"));
    await page.getByLabel("Pupils may chat").click();
    await page.locator("#chat:checked").waitFor();
    await page.getByLabel("Pupils may pause").click();
    await pupil.button("Return to the start").waitFor({ state: "hidden" });
    await press("Freeze all");
    await press("Pause all");
    await tile.getByText("Frozen · Paused").waitFor();
    await page.getByLabel("A message to every group").fill("<b>Eyes front</b>");
    await press("Announce");
    await hasShown(pupil.page, "[role=log]", "<b>Eyes front</b>");
    assert.deepEqual(await seriousFaults(page), []);
    assert.deepEqual(await thumbFaults(page, "main"), []);

    await (await room.join({ key })).apply(rect("wall", 0, 0, 10, 5));
    await press("Hand out the room's world");
    await press("Hand it out");
    await ada.until("the new world", () => ada.count("wall") === 50);
    await tile.getByRole("button", { name: "Show large" }).click();
    await page.frameLocator("iframe").locator("canvas[data-tick]").waitFor();
    await press("Close");
    assert.equal(
        await tile.getByRole("link").getAttribute("href"),
        `${link.origin}${link.pathname}#key=${key}`,
    );

    const [download] = await Promise.all([
        page.waitForEvent("download"),
        press("Download all recordings"),
    ]);
    assert.equal((await verifyRecordings(readFileSync(await download.path()))).length, 2);
    await press("Delete all groups");
    await press("Delete them");
    await pupil.state("closed");
    await teacher.button("Make the groups").waitFor();
});

test("a lesson from the lobby waits until its host starts it", async (t) => {
    const page = await openPage(t, browser, (await startServer({ test: t })).url);
    await page.locator("#new-size").selectOption({ index: 0 });
    await page.locator(".card[value=floating]").click();
    await page.locator("#paused", { hasText: "Paused" }).waitFor();
    await page.locator("#speed").getByRole("button", { name: "Pause", pressed: true }).click();
    await page.locator("#paused", { hasText: "Paused" }).waitFor({ state: "hidden" });
});
