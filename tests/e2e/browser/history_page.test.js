// Undo and the history panel, on a room's page in real Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";
import { inTime } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function openAsHost(t, how) {
    const room = await openRoom(t, { width: 200, height: 120 });
    const witness = await room.join({ name: "Mal" });
    const page = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`, how);
    const sees = (what, holds) => witness.until(what, holds);
    return { room, witness, page, sees };
}

test("undo takes back one stroke at a time, even from before a reload", async (t) => {
    const { witness, page, sees } = await openAsHost(t);
    await page.choose("Wall", 0);
    await page.stroke([
        [10, 10],
        [15, 10],
        [19, 10],
    ]);
    await sees("the first stroke", () => witness.count("wall") === 10);
    await page.page.reload();
    await page.state("live");
    await page.choose("Wall", 0);
    await page.stroke([
        [10, 20],
        [14, 20],
    ]);
    await sees("the second stroke", () => witness.count("wall") === 15);

    await page.page.keyboard.press("Control+z");
    await sees("the second stroke to go", () => witness.count("wall") === 10);
    await page.page.locator("#undo[aria-busy=false]").waitFor();
    await page.button("Undo").click();
    await sees("the first stroke to go", () => witness.count("wall") === 0);
});

test("a refused undo says why, and a host can turn undo off", async (t) => {
    const { page } = await openAsHost(t, { device: PHONE });
    await page.button("Undo").tap();
    await hasShown(page.page, "#toast", "stroke");
    await page.button("Host").tap();
    await page.button("Rules").tap();
    await page.page.getByLabel("Players may undo").uncheck();
    await page.page.locator("#undo:disabled").waitFor({ state: "attached" });
});

test("a host removes the work of a player who has left, and loads any scene", async (t) => {
    const { room, witness, page, sees } = await openAsHost(t);
    const vandal = await room.join({ name: "<b>Vic" });
    await witness.draw(rect("wall", 0, 0, 3, 1));
    await witness.frameFrom(await vandal.apply(rect("wall", 20, 20, 50, 50)));
    await page.page.locator("#head-count", { hasText: "3 here" }).waitFor();
    vandal.leave();
    await page.button("Host").click();
    await page.page.getByRole("button", { name: /^<b>Vic.* left$/ }).click();
    await page.button("Revert").click();
    await sees("only the witness's wall", () => witness.count("wall") === 3);

    await page.button("World").click();
    const scenes = page.page.getByLabel("Scene", { exact: true });
    await scenes.selectOption("hourglass");
    const offered = await scenes.evaluate((select) =>
        [...select].slice(1).map(({ value }) => value),
    );
    const served = (await room.server.request("GET", "/api/scenes")).body.scenes;
    assert.deepEqual(offered.sort(), served.map(({ name }) => name).sort());
    const manual = readFileSync(new URL("../../../docs/scenes.md", import.meta.url), "utf8");
    const documented = manual.match(/^\| `[^|]+/gm).flatMap((cell) => cell.match(/\w+/g));
    assert.deepEqual(offered, documented.sort());
    await page.button("Load").click();
    await page.button("Load it").click();
    await sees("the hourglass's sand", () => witness.count("sand") > 0);
});

test("a classic room says why it cannot load a scene that needs heat", async (t) => {
    const room = await openRoom(t, { width: 200, height: 120, materials: { base: "classic" } });
    const page = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`);
    await page.button("Host").click();
    await page.button("World").click();
    await page.page.getByLabel("Scene", { exact: true }).selectOption("kitchen");
    await page.button("Load").click();
    await page.button("Load it").click();
    await page.page.getByText("needs heat").first().waitFor();
});

test("the recording downloads, and dropped on the page it plays", async (t) => {
    const { room, page } = await openAsHost(t);
    await page.button("History").click();
    const watch = await page.page.getByRole("link", { name: "Watch" }).getAttribute("href");
    assert.equal(watch, `${room.server.url}r/${room.name}/replay`);
    const downloading = page.page.waitForEvent("download");
    await page.page.getByRole("link", { name: "Download" }).click();
    const download = await downloading;
    assert.equal(download.suggestedFilename(), `${room.name}.sandrec`);

    await page.page.evaluate(
        (bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "Lesson.SANDREC"));
            window.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        },
        [...readFileSync(await download.path())],
    );
    await page.page.waitForURL(`${room.server.url}replay`);
    await page.page.locator("canvas[width='200'][data-checksum]").waitFor();
});

test("hovering is reported, and notices show while saving has stopped or the room is slow", async (t) => {
    let toPage;
    let onCursor;
    const cursor = new Promise((resolve) => {
        onCursor = resolve;
    });
    const prepare = (page) =>
        page.routeWebSocket(/ws$/, (socket) => {
            toPage = socket;
            const server = socket.connectToServer();
            // A slow machine's own word on the pace must not mix with the test's.
            server.onMessage((data) => data.includes('"type":"pace"') || socket.send(data));
            socket.onMessage((text) => {
                server.send(text);
                if (text.includes("cursor")) {
                    onCursor(JSON.parse(text));
                }
            });
        });
    const { page } = await openAsHost(t, { prepare });
    await page.moveTo([33, 44]);
    assert.deepEqual(await inTime(cursor, "a cursor"), { type: "cursor", x: 33, y: 44 });

    const banner = page.page.getByText("Saving has stopped");
    toPage.send(JSON.stringify({ type: "saving", ok: false }));
    await banner.waitFor();
    toPage.send(JSON.stringify({ type: "saving", ok: true }));
    await banner.waitFor({ state: "hidden" });

    const notice = page.page.locator("#paused");
    for (const [cause, text] of [
        ["room", "Running slowly: a lot is going on in this room"],
        ["server", "Running slowly: the server is busy"],
    ]) {
        toPage.send(JSON.stringify({ type: "pace", ticks_per_second: 20, cause }));
        await notice.getByText(text).waitFor();
    }
    toPage.send(JSON.stringify({ type: "pace", ticks_per_second: 60 }));
    await notice.waitFor({ state: "hidden" });
});
