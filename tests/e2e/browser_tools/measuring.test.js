// Instruments, their chart and lesson files, in real Chromium.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { seriousFaults } from "../support/access.js";
import { launchBrowser, openPage, visit } from "../support/browser.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function saved(page, button) {
    const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    return readFileSync(await download.path());
}

/** Once it has so many readings. */
async function tableOf(page, count) {
    await page.getByText("Table of readings").click();
    await page.locator(`#measuring tbody tr:nth-child(${count}):last-child`).waitFor();
    return page
        .locator("#measuring tbody tr")
        .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((it) => it.textContent)));
}

test("a class measures, saves its readings, and takes the lesson to another server", async (t) => {
    const room = await openRoom(t, { title: "理科" });
    const url = `${room.server.url}r/${room.name}`;
    const host = await room.join({ key: room.key });
    await host.apply({ type: "set", paused: true });
    await host.apply(rect("copper", 8, 16, 8, 8, { temperature: 400 }));
    await host.apply(rect("water", 50, 0, 20, 10));

    const teacher = await visit(t, browser, `${url}?mode=lockstep#key=${room.key}`);
    const { page } = teacher;
    await teacher.button("Measuring").click();
    await teacher.button("Place a thermometer").click();
    await teacher.stroke([[12, 20]]);
    await teacher.button("Count it in an area").click();
    await teacher.stroke([
        [96, 60],
        [0, 30],
    ]);
    await page.getByLabel("Name of instrument 2").fill('=水,"下"');
    await page.keyboard.press("Enter");
    await teacher.button('Remove =水,"下"').waitFor();
    await page.getByText("Make it a lesson").click();
    await page.fill("#question-text", "<b>なぜ</b>\n冷える?");
    await teacher.button("Show the question").click();
    await page.locator(".lesson-question", { hasText: "<b>なぜ</b> 冷える?" }).waitFor();
    await host.apply({ type: "set", steps: 60 });
    const table = await tableOf(page, 3);

    const pupil = await visit(t, browser, `${url}?mode=delta`);
    assert.deepEqual(await tableOf(pupil.page, 3), table);
    assert.deepEqual(
        [(await teacher.data()).mode, (await pupil.data()).mode],
        ["lockstep", "delta"],
    );
    assert.deepEqual(table[0], ["0.0", "400.0", "0"]);
    assert.ok(Number(table[2][1]) < 400 && table[2][2] === "200", `${table[2]}`);
    assert.equal(await pupil.page.locator(".instruments > div").count(), 2);
    assert.equal(await pupil.page.locator(".chart .axis").count(), 4);
    assert.ok(await pupil.page.locator("#lesson").isHidden());
    assert.deepEqual(await seriousFaults(page, "#measuring"), []);

    const csv = await saved(pupil.page, "#save-csv");
    const heading = `\uFEFFTime (s),"Thermometer 1 (°C)","'=水,""下"" (cells)"`;
    assert.equal(csv.toString(), `${[heading, ...table].join("\r\n")}\r\n`);
    const recording = await fetch(`${room.server.url}api/rooms/${room.name}/recording`);
    const files = { "room.sandrec": Buffer.from(await recording.arrayBuffer()) };
    const { folder } = await sandtable(["replay", "room.sandrec", "--csv", "out.csv"], { files });
    assert.deepEqual(readFileSync(join(folder, "out.csv")), csv);

    const replay = await visitReplay(t, browser, `${url}/replay?t=0`);
    await replay.rest();
    await replay.press("End");
    assert.deepEqual(await tableOf(replay.page, 3), table);
    assert.deepEqual(await saved(replay.page, "#save-csv"), csv);

    const buffer = await saved(page, "#save-lesson");
    const lobby = await openPage(t, browser, (await startServer({ test: t })).url);
    const pick = (buffer) =>
        lobby.setInputFiles("#lesson-file", { name: "a.sandlesson", mimeType: "", buffer });
    await pick(buffer.subarray(0, -9));
    await lobby
        .locator("#trouble", { hasText: "was not opened: it is damaged" })
        .waitFor({ state: "attached" });
    await pick(buffer);
    await lobby.locator(".lesson-question", { hasText: "冷える?" }).waitFor();
    assert.equal(await lobby.textContent("#title"), "理科");
    assert.equal(await lobby.getByLabel("Name of instrument 2").inputValue(), '=水,"下"');
});
