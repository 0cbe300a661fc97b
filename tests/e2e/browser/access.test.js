// The pages as people use them with a thumb, a keyboard or a screen reader.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { seriousFaults, thumbFaults } from "../support/access.js";
import { hasShown, launchBrowser, openPage, PHONE, visit } from "../support/browser.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom } from "../support/room.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function visitAsHost(t, how) {
    const room = await openRoom(t);
    const url = `${room.server.url}r/${room.name}`;
    return { room, url, view: await visit(t, browser, `${url}#key=${room.key}`, how) };
}

/** Opens each of the page's panels in turn, with all of it unfolded, and yields its selector. */
async function* eachPanel(page) {
    const ids = await page.locator(".panel").evaluateAll((all) => all.map(({ id }) => id));
    assert.ok(ids.length > 0);
    for (const id of ids) {
        const panel = page.locator(`#${id}`);
        await panel.evaluate((element) => {
            document.querySelector(`[data-panel=${element.id}]`).click();
            for (const details of element.querySelectorAll("details")) {
                details.open = true;
            }
        });
        await page.locator(`#${id}.open`).waitFor();
        yield `#${id}`;
        await page.keyboard.press("Escape");
    }
}

async function beginStamp(page, { server, name }) {
    const image = await fetch(`${server.url}api/rooms/${name}/image.png`);
    const buffer = Buffer.from(await image.arrayBuffer());
    await page
        .locator("#stamp-file")
        .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
    await page.locator("#stamp-bar").waitFor();
}

const hears = (page, text) => hasShown(page, "[role=log]", text);

test("on a phone, upright and on its side, a thumb reaches every control", async (t) => {
    const { room, view } = await visitAsHost(t, { device: PHONE });
    const { page } = view;
    const { width, height } = PHONE.viewport;
    for (const size of [PHONE.viewport, { width: height, height: width }]) {
        await page.setViewportSize(size);
        const faults = await thumbFaults(page, "body");
        for await (const panel of eachPanel(page)) {
            faults.push(...(await thumbFaults(page, panel)));
        }
        await beginStamp(page, room);
        faults.push(...(await thumbFaults(page, "#stamp-bar")));
        await view.button("Cancel").tap();
        assert.deepEqual(faults, [], `at ${size.width} by ${size.height}`);
    }

    const witness = await room.join();
    await view.button("Wall").tap();
    await view.button("More").tap();
    await page.touchscreen.tap(...Object.values(await view.locate(10, 30)));
    await page.locator("#more").waitFor({ state: "hidden" });
    await view.button("Wood").tap();
    await view.canvas.tap();
    await witness.until("wood", () => witness.count("wood") > 0);
    assert.equal(witness.count("wall"), 0, "the tap that closed the menu painted");

    await view.button("More").tap();
    await view.button("Help").tap();
    await view.button("Close").tap();
    await page.locator("#more").waitFor({ state: "hidden" });
    assert.equal(await page.locator(".panel.open").count(), 0);
});

test("axe-core finds nothing serious in a room, its replay or the lobby", async (t) => {
    const { room, url, view } = await visitAsHost(t);
    const faultsWithPanels = async (page) => {
        const faults = await seriousFaults(page);
        for await (const panel of eachPanel(page)) {
            faults.push(...(await seriousFaults(page, panel)));
        }
        return faults;
    };
    await view.button("Help").click();
    assert.deepEqual(await seriousFaults(view.page), []);
    await view.button("Close").click();
    await view.page.setViewportSize(PHONE.viewport);
    assert.deepEqual(await faultsWithPanels(view.page), []);
    await beginStamp(view.page, room);
    assert.deepEqual(await seriousFaults(view.page, "#stamp-bar"), []);

    const replay = await visitReplay(t, browser, `${url}/replay#key=${room.key}`);
    await replay.pause();
    assert.deepEqual(await faultsWithPanels(replay.page), []);

    const lobby = await openPage(t, browser, room.server.url);
    await lobby.locator("a[href*='r/main']").first().waitFor();
    await lobby.getByText("Hourglass").first().waitFor();
    assert.deepEqual(await seriousFaults(lobby), []);
});

test("keys search and choose, and changes are announced", async (t) => {
    const { room, view } = await visitAsHost(t);
    const { page } = view;
    const chosen = () => page.locator("#description b").innerText();
    const keys = async (...all) => {
        for (const key of all) {
            await page.keyboard.press(key);
        }
    };

    await keys("2");
    assert.equal(await chosen(), "Water");
    // In the search, L is a letter and not the line tool.
    await keys("/", "o", "Control+z");
    assert.equal(await page.getByRole("searchbox").inputValue(), "", "Ctrl+Z was the room's");
    await keys(..."lava");
    const found = await page.locator("#materials button").allInnerTexts();
    assert.equal(found[0], "Lava");
    assert.ok(found.includes("Sand"), "descriptions are searched too");
    await hears(page, `${found.length} found`);
    await keys("Enter");
    const { materials } = (await room.join()).welcome;
    const lava = materials.find(({ name }) => name === "lava");
    assert.equal(await page.locator("#description").innerText(), `Lava ${lava.description}`);
    assert.equal(await view.button("Brush").getAttribute("aria-pressed"), "true");

    for (const [key, tool] of Object.entries({ l: "Line", r: "Rectangle", e: "Erase" })) {
        await keys(key);
        assert.equal(await chosen(), tool);
    }
    await keys("]");
    await hears(page, "Size 13 across");
    await keys("h");
    await hears(page, "Pour without pressing: on");
    await keys("?");
    await page.locator("#keys").getByText("Previous or next group").waitFor();

    const ada = await room.join({ name: "Ada", key: room.key });
    await hears(page, "Ada joined.");
    await ada.apply({ type: "set", paused: true });
    await hears(page, "The world is paused.");
    ada.leave();
    await hears(page, "Ada left.");
});

test("a panel takes the focus, and gives it back when Esc or its button closes it", async (t) => {
    const { view } = await visitAsHost(t, { device: { viewport: PHONE.viewport } });
    const { keyboard } = view.page;
    const state = () =>
        view.page.evaluate(() => ({
            focus: document.activeElement.id,
            open: [...document.querySelectorAll(".panel.open")].map(({ id }) => id).join(),
            expanded: document.querySelector("[data-panel][aria-expanded=true]")?.id ?? "",
        }));
    const closed = { focus: "more-button", open: "", expanded: "" };
    await view.button("More").press("Enter");
    assert.deepEqual(await state(), { focus: "more", open: "more", expanded: "more-button" });
    await view.button("Help").press("Enter");
    assert.deepEqual(await state(), { focus: "keys", open: "keys", expanded: "keys-button" });
    const letters = await view.page
        .locator("#key-list kbd")
        .filter({ hasText: /^.$/ })
        .allTextContents();
    assert.deepEqual(letters, [...new Set(letters)], "a key has one meaning");
    await keyboard.press("Escape");
    assert.deepEqual(await state(), closed);
    await view.button("More").click();
    await view.button("More").click();
    assert.deepEqual(await state(), closed);
});
