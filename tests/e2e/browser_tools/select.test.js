// Select, Parts, Text, the shapes and redo, in real Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { seriousFaults, thumbFaults } from "../support/access.js";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";

const SIZE = { width: 160, height: 100 };

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function openTable(t, device) {
    const room = await openRoom(t, SIZE);
    const host = await room.join({ key: room.key });
    const tab = await visit(t, browser, `${room.server.url}r/${room.name}`, { device });
    const { page } = tab;
    tab.canvas = page.locator("#world");
    const cellsOf = (name) => {
        const { id } = host.welcome.materials.find((material) => material.name === name);
        const found = [...host.picture.keys()].filter((i) => host.picture[i] === id);
        return found.map((i) => [i % SIZE.width, Math.floor(i / SIZE.width)]);
    };
    const boxOf = (name) => {
        const [xs, ys] = [0, 1].map((axis) => cellsOf(name).map((cell) => cell[axis]));
        return [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)].join();
    };
    return {
        host,
        tab,
        page,
        cellsOf,
        see: (name, box) => host.until(`${name} at ${box}`, () => boxOf(name) === box.join()),
        count: (name, count) => host.until(`${count} of ${name}`, () => host.count(name) === count),
        press: (name) =>
            page.locator("#workbench").getByRole("button", { name, exact: true }).click(),
        async take(key) {
            await page.keyboard.press(key);
            await page.locator("#workbench").waitFor();
        },
        async clear() {
            await tab.reach((await host.draw(rect("empty", 0, 0, SIZE.width, SIZE.height))).tick);
        },
    };
}

const drop = (page, name, text) =>
    page.evaluate(
        ([name, text]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([text], name));
            const [clientX, clientY] = [innerWidth / 2, innerHeight / 3];
            const how = { dataTransfer, clientX, clientY, bubbles: true, cancelable: true };
            document.querySelector("#world").dispatchEvent(new DragEvent("drop", how));
        },
        [name, text],
    );

test("making things with a mouse and keys, and taking one to another server", async (t) => {
    const { host, tab, page, cellsOf, see, count, press, take, clear } = await openTable(t);
    const { keyboard } = page;
    const placeIt = page.getByRole("button", { name: "Place it" });

    await t.test("a move is one stroke to undo and to redo", async () => {
        await host.draw(rect("brick", 10, 10, 40, 4));
        await take("m");
        await tab.stroke([
            [5, 5],
            [60, 20],
        ]);
        assert.deepEqual(await seriousFaults(page, "#workbench"), []);
        await tab.stroke([
            [20, 12],
            [60, 52],
        ]);
        await placeIt.waitFor();
        await keyboard.press("r");
        await keyboard.press("Shift+ArrowRight");
        await keyboard.press("Enter");
        await see("brick", [69, 32, 72, 71]);
        await page.locator("#undo-seconds:not(:empty)").waitFor();
        await keyboard.press("Control+z");
        await see("brick", [10, 10, 49, 13]);
        await page.locator("#redo[aria-disabled=false]").click();
        await see("brick", [69, 32, 72, 71]);
    });

    await t.test("a move that the room would refuse erases nothing", async () => {
        host.send({ type: "room", regions: [{ x: 100, y: 0, w: 60, h: 100 }] });
        await page.locator("#regions div").waitFor();
        await take("m");
        await keyboard.press("Control+a");
        await keyboard.press("Control+x");
        await hasShown(page, "#toast", "protected area");
        await tab.stroke([
            [60, 20],
            [60, 20],
        ]);
        await placeIt.waitFor();
        await keyboard.press("Escape");
        await tab.stroke([
            [60, 20],
            [80, 80],
        ]);
        await keyboard.press("Control+x");
        await count("brick", 0);
        host.send({ type: "room", regions: [] });
        await page.locator("#regions div").waitFor({ state: "detached" });
    });

    await t.test("what was cut out is pasted from the system's clipboard", async () => {
        await press("Done");
        await keyboard.press("Control+v");
        await placeIt.click();
        await count("brick", 160);
    });

    await t.test("shapes", async () => {
        await clear();
        await tab.button("Basics").click();
        await tab.choose("Wood", 0);
        await keyboard.press("o");
        await tab.stroke([
            [10, 10],
            [69, 49],
        ]);
        await see("wood", [10, 10, 69, 49]);
        assert.ok(Math.abs(host.count("wood") - Math.PI * 30 * 20) < 20);
        await clear();
        await tab.button("Frame").click();
        await tab.stroke([
            [69, 49],
            [10, 10],
        ]);
        await count("wood", 60 * 40 - 58 * 38);
        await clear();
        await tab.button("Ring").click();
        await tab.stroke([
            [10, 10],
            [69, 49],
        ]);
        await see("wood", [10, 10, 69, 49]);
        await host.draw({ type: "fill", material: "glass", x: 40, y: 30 });
        await see("glass", [11, 11, 68, 48]);
    });

    await t.test(
        "small letters keep their strokes and gaps, and an input method its Enter",
        async () => {
            await clear();
            await take("a");
            await page.locator("#workbench").getByLabel("Material").selectOption("copper");
            await page.locator("#workbench").getByLabel("Size").fill("9");
            await page.getByLabel("Your words").focus();
            const session = await page.context().newCDPSession(page);
            await session.send("Input.imeSetComposition", {
                text: "る",
                selectionStart: 1,
                selectionEnd: 1,
            });
            await keyboard.press("Enter");
            await session.send("Input.insertText", { text: "lllll" });
            await keyboard.press("Enter");
            await host.until("the words", () => host.count("copper") > 0);
            const columns = [...new Set(cellsOf("copper").map(([x]) => x))];
            assert.equal(columns.length, 5);
            assert.ok(columns.every((x) => !columns.includes(x + 1)));
        },
    );

    await t.test("a bad file is refused by its name, and missing materials are named", async () => {
        await drop(page, "big.sandpart", " ".repeat((2 << 20) + 1));
        await hasShown(page, "#toast", "big.sandpart cannot be opened. It is over 2 MB");
        const legend = { h: "honey", g: "glass" };
        await drop(
            page,
            "jar.sandpart",
            JSON.stringify({ sandtable_part: 1, legend, rows: ["ghg"] }),
        );
        await page.locator("#workbench").getByText("left out: Honey").waitFor();
        await placeIt.click();
        await count("glass", 2);
    });

    let file;
    await t.test("a running machine is kept on the shelf, and saved", async () => {
        await clear();
        await take("p");
        await press("Motor wheel");
        // In single steps, so that the wheel is always kept at the same angle.
        await host.apply({ type: "set", paused: true });
        await placeIt.click();
        await tab.answered();
        await host.frameFrom((await host.apply({ type: "set", steps: 20 })) + 20);
        await host.until("the motor", () => host.count("motor_on") > 0);
        await take("m");
        await keyboard.press("Control+a");
        await press("Keep");
        await page.getByLabel("The part's name").fill("<b>風車");
        await keyboard.press("Enter");
        await hasShown(page, "#toast", "<b>風車 is on your shelf");
        await keyboard.press("p");
        await press("<b>風車");
        await press("Keep");
        const [download] = await Promise.all([page.waitForEvent("download"), press("Save a file")]);
        file = readFileSync(await download.path(), "utf8");
    });

    await t.test("it turns on another server, where a finger puts it", async (t) => {
        const other = await openTable(t, PHONE);
        await drop(other.page, "mill.sandpart", file);
        await other.page.getByRole("button", { name: "Place it" }).waitFor();
        assert.deepEqual(await thumbFaults(other.page, "#workbench"), []);
        const { x, y } = await other.tab.locate(120, 55);
        await other.page.touchscreen.tap(x, y);
        await other.press("Place it");
        await other.count("metal", host.count("metal"));
        const poses = new Set();
        await other.host.until(
            "the wheel to turn",
            () => poses.add(String(other.cellsOf("wood"))).size > 15,
        );
        assert.ok(other.cellsOf("metal").every(([x, y]) => Math.abs(x - 120) < 9 && y < 55));
    });
});
