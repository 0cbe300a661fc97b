// The host's panel, and what players see of it, in real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { seriousFaults, thumbFaults } from "../support/access.js";
import { hasShown, launchBrowser, PHONE, rowOf, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";
import { waitUntil } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A room with a bot called Ada, and its host with the panel open. */
async function openPanel(t, how) {
    const room = await openRoom(t);
    const url = `${room.server.url}r/${room.name}`;
    const ada = await room.join({ name: "Ada" });
    const host = await visit(t, browser, `${url}#key=${room.key}`, how);
    await host.button("Host").click();
    await host.page.locator("#host").waitFor();
    const walls = (count) => ada.until(`${count} of wall`, () => ada.count("wall") === count);
    return { room, url, ada, host, walls };
}

/** A visitor called Bo. `fetched` is every address that the page has asked for. */
async function visitAsBo(t, url) {
    const fetched = [];
    const prepare = (page) => {
        page.on("request", (request) => fetched.push(request.url()));
        return page.addInitScript(() => localStorage.setItem("sandtable:name", "Bo"));
    };
    return Object.assign(await visit(t, browser, url, { prepare }), { fetched });
}

const hasRows = (host, name, count) =>
    waitUntil(`${count} in the list`, async () => (await rowOf(host, name).count()) === count);
const shows = ({ page }, text) => page.locator(".notices").getByText(text).waitFor();
const inPanel = ({ page }, name) =>
    page.locator("#host").getByRole("button", { name, exact: true });

test("two clicks ban and revert, and who-drew-here names the culprit", async (t) => {
    const { room, ada, host, walls } = await openPanel(t);
    const vandal = await room.join({ name: "<b>Vic" });
    await ada.apply(rect("wall", 2, 2, 3, 1));
    await vandal.apply(rect("wall", 50, 30, 20, 20));
    await walls(403);

    await host.button("Who drew here?").click();
    await host.stroke([[90, 5]]);
    await host.page.locator("#roster-empty", { hasText: "Nobody drew" }).waitFor();
    await host.button("Who drew here?").click();
    await host.stroke([[60, 40]]);
    await host.page.getByRole("heading", { name: /^<b>Vic drew \d+ s ago$/ }).waitFor();
    assert.equal(await host.button("Brush").getAttribute("aria-pressed"), "true");
    await host.button("Back to the players").click();
    await host.button("Show everyone").click();

    await rowOf(host, "Ada").dblclick();
    await host.button("Back to the players").click();
    await rowOf(host, "<b>Vic").click();
    await host.button("Ban and revert").click();
    await walls(3);
    await host.button("Lift the ban").waitFor();
    await vandal.closed();
    assert.equal(vandal.messages.at(-1).code, "banned");
    assert.equal(ada.count("sand"), 0, "pointing painted");
    assert.ok(
        ada.messages.every(({ type }) => type !== "you"),
        "a double click changed Ada",
    );
    await room.join({ name: "A classmate at the same address" });

    await host.button("Lift the ban").click();
    await host.page.getByLabel("Ban their address too").check();
    await host.button("Ban").click();
    await host.page.getByRole("heading", { name: "banned, with address" }).waitFor();
});

test("a player sees being frozen, chosen, promoted, kicked and banned", async (t) => {
    const { url, ada, host, walls } = await openPanel(t);
    const bo = await visitAsBo(t, url);
    await bo.choose("Wall", 0);
    await host.button("Freeze all").click();
    await shows(bo, "A host has frozen drawing.");
    assert.deepEqual(await seriousFaults(bo.page), []);
    await bo.stroke([[5, 5]]);
    await host.button("Let draw: Bo").click();
    await hasShown(bo.page, "#toast", "You may draw now.");
    await bo.stroke([
        [20, 20],
        [22, 20],
    ]);
    await walls(3);
    ada.post(rect("wall", 0, 0, 1, 1));
    assert.equal((await ada.next("error", "ack")).code, "frozen");

    await rowOf(host, "Bo").click();
    const fetchedPanel = () => bo.fetched.some((each) => each.includes("/host_panel"));
    assert.ok(!fetchedPanel());
    await host.button("Co-host").click();
    await bo.button("Host").click();
    await bo.page.locator("#freeze[aria-pressed=true]").waitFor();
    assert.ok(fetchedPanel());
    await host.button("Viewer").click();
    await shows(bo, "You are watching.");
    await bo.page.locator("#host").waitFor({ state: "hidden" });

    await host.button("Kick").click();
    await shows(bo, "A host has put you out");
    await bo.button("Join again").click();
    await shows(bo, "You are watching.");
    await host.page.locator("#kick:enabled").waitFor();
    await host.button("Ban").click();
    await shows(bo, "A host has banned you");

    const newTab = await bo.page.context().newPage();
    await newTab.goto(url);
    await shows({ page: newTab }, "A host has banned you");
    await host.button("Back to the players").click();
    await host.button("Banned").click();
    await hasRows(host, "", 1);
    await rowOf(host, "Bo").click();
    await host.button("Lift the ban").click();
    await host.button("Ban").waitFor();
    await newTab.reload();
    await shows({ page: newTab }, "You are watching.");
});

test("a role and a ban follow a browser into its other tabs, open or not", async (t) => {
    const { room, url, walls } = await openPanel(t);
    const owner = await room.join({ key: room.key });
    const order = async (message) => {
        owner.send({ ...message, player: 4, seq: ++owner.seq });
        await owner.until("an answer", () => owner.messages.some(({ seq }) => seq === owner.seq));
    };
    const bo = await visitAsBo(t, url);
    const context = bo.page.context();
    const openTab = async () => {
        const page = await context.newPage();
        await page.goto(url);
        return page;
    };
    const second = await openTab();
    await second.locator("canvas[data-tick]").waitFor();
    await bo.choose("Wall", 0);
    await bo.stroke([[5, 5]]);
    await walls(1);

    await order({ type: "player", role: "host" });
    await second.locator("#host-button").waitFor();
    await Promise.all([bo.page.close(), second.close()]);
    const third = await openTab();
    await third.locator("#host-button").waitFor();
    await third.close();

    await order({ type: "ban" });
    await shows({ page: await openTab() }, "A host has banned you");
});

test("rules shrink a player's palette, fence a region and meter the paint", async (t) => {
    const { room, url, ada, host, walls } = await openPanel(t);
    const bo = await visitAsBo(t, url);
    await host.button("Rules").click();
    await host.button("None").click();
    await inPanel(host, "Wall").click();
    await host.page.getByLabel("Ropes, springs").uncheck();
    await bo.button("Bodies").click();
    await bo.button("Rope").waitFor({ state: "detached" });
    const labels = await bo.page.locator("#materials button").allTextContents();
    const building = ["Select", "Parts", "Text", "Ellipse", "Ring", "Frame"];
    const tools = ["Birds", "Heat", "Cool", "Measure", "Blast", "Push", ...building];
    assert.deepEqual(labels, ["Wall", ...tools]);
    assert.ok(await bo.button("Erase").isDisabled());
    assert.equal(await host.page.locator("#materials [value=fire]").count(), 1);

    await host.button("Add a region").click();
    await host.stroke([
        [39, 29],
        [10, 20],
    ]);
    const fence = bo.page.locator("#regions div");
    await fence.waitFor();
    const [box, corner] = [await fence.boundingBox(), await bo.locate(9.5, 19.5)];
    assert.ok(Math.hypot(box.x - corner.x, box.y - corner.y) < 1, "the fence is out of place");
    await bo.button("Basics").click();
    await bo.choose("Wall", 0);
    await bo.stroke([[15, 25]]);
    await hasShown(bo.page, "#toast", "protected");

    await host.page.getByLabel("Limit each").check();
    for (const [label, value] of Object.entries({ "Refill a second": "0", "Cells each": "100" })) {
        await host.page.getByLabel(label).fill(value);
        await host.page.keyboard.press("Enter");
    }
    await host.page.getByLabel("Newcomers may draw").uncheck();
    await ada.until("the rules", () => ada.messages.some((each) => each.newcomers === "viewer"));
    const { rules } = (await room.join()).welcome;
    assert.deepEqual(rules.regions, [{ x: 10, y: 20, w: 30, h: 10 }]);
    assert.deepEqual([rules.budget, rules.refill], [100, 0]);

    await host.button("Remove region 1").click();
    await fence.waitFor({ state: "detached" });
    await bo.button("Rectangle").click();
    await bo.stroke([
        [10, 20],
        [14, 24],
    ]);
    await walls(25);
    await bo.page.waitForFunction(() => document.querySelector("meter").value === 0.75);
});

test("a host steps the world, and slows it", async (t) => {
    const { ada, host } = await openPanel(t);
    await host.button("World").click();
    await host.button("Pause").click();
    await shows(host, "Paused");
    await ada.draw(rect("sand", 40, 10, 1, 1));
    const row = () => Math.floor(ada.picture.findIndex(Boolean) / ada.welcome.room.width);
    assert.equal(row(), 10);
    await host.button("Step").click();
    await ada.until("a step", () => row() > 10);
    await ada.draw(rect("wall", 0, 60, 1, 1));
    assert.equal(row(), 11);

    await host.button("1/4").click();
    await host.button("Resume").click();
    await shows(host, "Slow motion, 1/4 speed");
});

test("the list pages through a crowd that has left, and finds one of it", async (t) => {
    const room = await openRoom(t);
    for (let i = 0; i < 105; i++) {
        (await room.join({ name: `Pupil ${i}.`, mode: "off" })).leave();
    }
    const host = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`);
    await host.button("Host").click();
    const search = host.page.getByLabel("Find a player");
    await search.fill("PUPIL 0");
    await rowOf(host, "Pupil 0.").waitFor();
    await hasRows(host, "", 1);
    await search.fill("");
    await host.button("Show more").click();
    await rowOf(host, "Pupil 1.").waitFor();
    await hasRows(host, "Pupil", 105);
    assert.ok(await host.button("Show more").isHidden());
});

test("on a phone a thumb reaches all of the panel, and axe-core finds nothing", async (t) => {
    const { room, host } = await openPanel(t, { device: PHONE });
    const { page } = host;
    const cohost = await room.join({ key: room.key });
    cohost.send({ type: "room", frozen: true, budget: 500, barred: ["fire"] });
    cohost.send({ type: "room", regions: [{ x: 1, y: 1, w: 30, h: 20 }] });
    await page.locator("#regions div").waitFor();

    const { width, height } = PHONE.viewport;
    const faults = [];
    for (const step of ["Rules", "World", "Players", rowOf(host, "Ada")]) {
        await (typeof step === "string" ? host.button(step) : step).tap();
        for (const size of [{ width: height, height: width }, PHONE.viewport]) {
            await page.setViewportSize(size);
            faults.push(...(await thumbFaults(page, "body")));
        }
        faults.push(...(await seriousFaults(page, "#host")));
    }
    assert.deepEqual(faults, []);
    await host.button("Close").tap();
    await host.button("Sand").waitFor();
});
