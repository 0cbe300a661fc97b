// A host deals with people, not tabs, and is told things in plain words. In real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, rowOf, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

const shows = ({ page }, text) => page.locator(".notices").getByText(text).first().waitFor();
const named = (name) => ({
    prepare: (page) => page.addInitScript((it) => localStorage.setItem("sandtable:name", it), name),
});

test("a host's panel, and a pupil with two tabs", async (t) => {
    const room = await openRoom(t);
    const url = `${room.server.url}r/${room.name}`;
    const ada = await room.join({ name: "Ada" });
    const holds = (material, count) =>
        ada.until(`${count} of ${material}`, () => ada.count(material) === count);
    const host = await visit(t, browser, `${url}#key=${room.key}`, named("Teacher"));
    const hostsBot = await room.join({ key: room.key, name: "Teacher" });
    const bo = await visit(t, browser, url, named("Bo"));
    const identity = await bo.page.evaluate(() => localStorage.getItem("sandtable:identity:/"));
    const otherTab = await room.join({ name: "Bo", identity });
    await host.button("Host").click();

    await t.test("each person has one row, with no number", async () => {
        await otherTab.until("all tabs", () => otherTab.messages.some(({ count }) => count === 5));
        await rowOf(host, "Bo").waitFor();
        const rows = await rowOf(host, "").allTextContents();
        assert.deepEqual(rows, ["AAda ", "TTeacher you · host", "BBo "]);
        await bo.page.locator("#head-count", { hasText: "3 here" }).waitFor();
    });

    await t.test("a revert with nothing to take back gives a name and a time", async () => {
        await rowOf(host, "Ada").click();
        await host.button("Revert").click();
        await hasShown(
            host.page,
            "#toast",
            /^There is nothing by Ada to take back from the last \d+ seconds?\.$/,
        );
        await host.button("Back to the players").click();
    });

    await t.test("who-drew-here on fallen sand gives advice, and lists no Clear", async () => {
        await hostsBot.apply(rect("empty", 0, 0, 97, 61));
        await ada.apply(rect("sand", 80, 30, 1, 1));
        await ada.until("the grain to land", () => ada.picture.findIndex(Boolean) >= 97 * 60);
        await host.button("Who drew here?").click();
        await host.stroke([[80, 60]]);
        await host.page.locator("#roster-empty", { hasText: "ask again higher up" }).waitFor();
        await host.button("Show everyone").click();
    });

    await t.test("Let draw ends with its freeze", async () => {
        await host.button("Freeze all").click();
        await host.button("Let draw: Bo").click();
        await host.page.locator(".choose[aria-pressed=true]").waitFor();
        await host.button("Freeze all").click();
        await host.button("Let draw: Bo").waitFor({ state: "hidden" });
        await host.button("Freeze all").click();
        await shows(bo, "A host has frozen drawing.");
        await host.page.getByRole("button", { name: "Let draw: Bo", pressed: false }).waitFor();
        await host.button("Freeze all").click();
    });

    await t.test("barring what is in hand says so, and swaps in no sand", async () => {
        await bo.choose("Water", 0);
        hostsBot.send({ type: "room", barred: ["water"] });
        await shows(bo, "A host has barred Water. Choose something else.");
        await bo.stroke([[40, 5]]);
        await hasShown(bo.page, "#toast", "barred water");
        await bo.button("Erase").click();
        await bo.page.locator("#restriction").waitFor({ state: "hidden" });
        hostsBot.send({ type: "room", barred: ["empty"] });
        await shows(bo, "A host has barred Erase.");
        await bo.choose("Wall", 0);
        await bo.stroke([[5, 5]]);
        await holds("wall", 1);
        assert.deepEqual([ada.count("sand"), ada.count("water")], [1, 0]);
    });

    await t.test("a click makes no region, and a drag then does", async () => {
        await host.button("Rules").click();
        await host.button("Add a region").click();
        await host.stroke([[60, 10]]);
        await shows(host, "A region needs a size");
        await host.stroke([
            [60, 10],
            [69, 14],
        ]);
        await host.button("Remove region 1").waitFor();
        const sizes = await host.page.locator("#region-list small").allTextContents();
        assert.deepEqual(sizes, ["10 × 5 cells"]);
        await host.button("Players").click();
    });

    await t.test("Ban and revert covers both tabs, and the history still plays", async () => {
        await otherTab.apply(rect("wall", 20, 20, 5, 2));
        await ada.apply(rect("wall", 30, 20, 3, 1));
        await holds("wall", 14);
        await rowOf(host, "Bo").click();
        await host.button("Ban and revert").click();
        await holds("wall", 3);
        await host.button("Back to the players").click();
        await rowOf(host, "banned").waitFor();
        assert.deepEqual(await rowOf(host, "Bo").allTextContents(), ["BBo banned"]);

        const { tick, checksum } = await ada.draw(rect("wall", 0, 0, 1, 1));
        const { body } = await room.server.request("GET", `/api/rooms/${room.name}/recording`);
        const { stdout, stderr } = await sandtable(["replay", "a.sandrec", "--to", String(tick)], {
            files: { "a.sandrec": body },
        });
        assert.equal(stderr, "");
        assert.equal(JSON.parse(stdout).checksum, checksum);
    });
});
