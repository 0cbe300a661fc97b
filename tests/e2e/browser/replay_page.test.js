// The replay page in real Chromium. `sandtable replay` and Node clients say what is true.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { ask } from "../support/answers.js";
import { hasShown, launchBrowser, PHONE } from "../support/browser.js";
import { join } from "../support/client.js";
import { proxyUnder } from "../support/proxies.js";
import { visitReplay, withoutSimd } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { run, sandtable, startServer, temporaryFolder, waitUntil } from "../support/server.js";

const TICKS = 2700; // three snapshots, and nine pages

let browser;
let server;
let file;
before(async () => {
    const record = `${temporaryFolder()}/pour.sandrec`;
    const commands = Array.from({ length: TICKS / 10 }, (_, i) =>
        rect(i % 3 ? "sand" : "water", (i * 7) % 90, 0, 2, 2, { tick: 10 * i }),
    );
    commands.unshift({ type: "rope", from: [9, 20], to: [80, 20], nodes: 8, pinned: "start" });
    await run({ size: "97x61", ticks: TICKS, commands, record });
    file = readFileSync(record);
    [browser, server] = await Promise.all([launchBrowser(), startServer()]);
});
after(() => Promise.all([browser.close(), server.stop()]));

async function replayed(recording, ...flags) {
    const files = { "it.sandrec": recording };
    const { stdout, stderr, status } = await sandtable(["replay", "it.sandrec", ...flags], {
        files,
    });
    assert.equal(status, 0, stderr);
    const { tick, checksum } = JSON.parse(stdout);
    return { tick, checksum };
}

async function assertIsTrue(shown) {
    assert.deepEqual(shown, await replayed(file, "--to", shown.tick));
}

async function openFile(t, how) {
    const replay = await visitReplay(t, browser, `${server.url}replay`, how);
    await replay.state("empty");
    await replay.pick("pour.sandrec", file);
    await replay.pause();
    return replay;
}

/** Makes a room from the open panel, joins it as its host, and returns how it started. */
async function fork(t, replay, title) {
    await replay.button("Make a room").click();
    const made = replay.page.locator("#forks li", { hasText: title });
    const link = await made.getByLabel("Players").inputValue();
    const [hostLink, key] = (await made.getByLabel("Host").inputValue()).split("#key=");
    assert.equal(hostLink, link);
    const host = await join(t, `${link.replace("http", "ws")}/ws`, { key });
    assert.deepEqual([host.welcome.role, host.welcome.room.title], ["host", title]);
    // The room runs from the moment that it is joined, so a first frame may be some ticks on.
    const history = await fetch(`${link.replace("/r/", "/api/rooms/")}/recording`);
    return replayed(Buffer.from(await history.arrayBuffer()), "--to", 0);
}

/** A room in which a guest built a wall, and the host then drew a line: `built` lies between. */
async function roomWithHistory(t) {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key, name: "Host" });
    const guest = await room.join({ name: "<b>Guest</b>" });
    const brush = { type: "brush", material: "wall", radius: 3 };
    const built = await guest.draw({ ...brush, points: [[20, 30]] });
    const last = await host.draw({ ...brush, points: [[70, 10]] });
    await host.frameFrom(last.tick + 1);
    const base = await proxyUnder(t, room.server, "/sand");
    const url = `${base.replace(/\/?$/, "/")}r/${room.name}/replay?t=${built.tick / 60}`;
    return { room, host, built, last, url };
}

/** A `prepare` that makes the page hold 40 ticks of a room's history at a time. */
function withShortStretches(page) {
    return page.route("**/replay.js", async (route) => {
        const response = await route.fetch();
        const body = (await response.text()).replace(/2\*3600\*[\w$]+/, "40"); // STRETCH_TICKS
        await route.fulfill({ contentType: "text/javascript", body });
    });
}

test("seeking either way equals playing through, and `sandtable replay`", async (t) => {
    const replay = await openFile(t);
    await assertIsTrue(await replay.scrub(0.9));
    const middle = await replay.scrub(0.9, 0.1, 0.7, 0.5);
    assert.equal(middle.tick, TICKS / 2);
    await assertIsTrue(middle);
    const earlier = await replay.press(",");
    assert.equal(earlier.tick, middle.tick - 1);
    await assertIsTrue(earlier);
    assert.deepEqual(await replay.press(".", "ArrowLeft", "ArrowRight"), middle);

    const played = await replay.press("Home", ..."++++++", "Space");
    assert.equal(await replay.page.getByLabel("Speed").inputValue(), "64");
    assert.deepEqual(played, await replayed(file));
    assert.deepEqual(await replay.press("Home", "End"), played);
    assert.match(await replay.page.locator("#activity").getAttribute("d"), /v-1h/);
});

test("a browser without SIMD shows the same pictures", async (t) => {
    const replay = await openFile(t, { prepare: withoutSimd });
    await assertIsTrue(await replay.scrub(0.6));
    const fetched = await replay.page.evaluate(() =>
        performance.getEntriesByType("resource").map(({ name }) => name.split("/").pop()),
    );
    assert.ok(fetched.includes("world_plain.wasm") && !fetched.includes("world.wasm"));
});

test("a bad file says what is wrong with it, and plays as far as it can", async (t) => {
    const replay = await openFile(t);
    const shown = await replay.scrub(0.3);
    const changed = (at) => file.map((byte, i) => (i === at ? byte + 1 : byte));
    for (const [bytes, cause] of [
        [changed(60), "damaged before its first picture"],
        [file.subarray(0, 60), "cut short before its first picture"],
        [changed(8), "newer"],
        [Buffer.from("a shopping list"), "not a Sandtable recording"],
        [Buffer.alloc(0), "empty"],
    ]) {
        await replay.pick("bad.sandrec", bytes);
        await hasShown(replay.page, "#toast", cause);
        assert.deepEqual(await replay.rest(), shown);
    }

    const dataTransfer = await replay.page.evaluateHandle(
        (bytes) => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "cut.sandrec"));
            return transfer;
        },
        [...file.subarray(0, file.length * 0.7)],
    );
    await replay.page.dispatchEvent("main", "drop", { dataTransfer });
    await replay.page.locator("#banner", { hasText: "cut short" }).waitFor();
    await replay.pause();
    const end = await replay.press("End");
    assert.ok(end.tick > 0 && end.tick < TICKS);
    await assertIsTrue(end);

    for (const [name, bytes, notice, last] of [
        ["damaged", changed(Math.floor(file.length * 0.7)), /up to the damage, at 0:\d\d/, end],
        ["longer", Buffer.concat([file, Buffer.from("\n")]), /plays in full/, await replayed(file)],
    ]) {
        await replay.pick(`${name}.sandrec`, bytes);
        await replay.page.locator("#title", { hasText: name }).waitFor();
        await replay.pause();
        assert.match(await replay.page.locator("#banner").innerText(), notice);
        assert.deepEqual(await replay.press("End"), last);
    }
});

test("no page asks for a file by its ending, which iOS would not let anyone pick", async () => {
    let inputs = 0;
    for (const path of ["", "replay", "r/main"]) {
        const html = await (await fetch(server.url + path)).text();
        for (const [input] of html.matchAll(/<input[^>]*type="file"[^>]*>/g)) {
            assert.doesNotMatch(input, /accept="([^"]*,)?\s*\./);
            inputs++;
        }
    }
    assert.ok(inputs >= 2);
});

test("a file's moment continues as a room, as hidden as its maker chose, who stays its host", async (t) => {
    const replay = await openFile(t);
    const shown = await replay.scrub(0.4);
    await replay.button("Continue from here").click();
    assert.equal((await fork(t, replay, "Group 1")).checksum, shown.checksum);
    await replay.page.getByLabel("Who can join").selectOption("public");
    await fork(t, replay, "Group 2");
    const { rooms } = (await server.request("GET", "/api/rooms")).body;
    assert.deepEqual(rooms.map(({ title }) => title).sort(), ["Group 2", "Sandtable"]);

    await replay.page.goto(server.url);
    await replay.button("Yours").click();
    await replay.page.getByRole("link", { name: /Group 1/ }).click();
    await replay.button("Host").waitFor();
});

test("a fork keeps the room's rules, but not its freeze or its pause", async (t) => {
    const { host, room } = await roomWithHistory(t);
    host.send({ type: "room", frozen: true, barred: ["fire"] });
    await host.next("room");
    const { tick } = await host.draw({ type: "set", paused: true });
    const url = `${room.server.url}r/${room.name}/replay?t=${tick / 60}`;
    const replay = await visitReplay(t, browser, url);
    await replay.button("Continue from here").click();
    const make = async (title) => {
        await replay.button("Make a room").click();
        const made = replay.page.locator("#forks li", { hasText: title });
        const link = await made.getByLabel("Players").inputValue();
        const { rules, settings } = (await join(t, `${link.replace("http", "ws")}/ws`)).welcome;
        return [rules.barred, rules.frozen, settings.paused];
    };
    assert.deepEqual(await make("Group 1"), [["fire"], false, false]);
    await replay.page.getByLabel("Keep the rules").uncheck();
    await replay.page.getByLabel("Start paused").check();
    assert.deepEqual(await make("Group 2"), [[], false, true]);
});

test("a link to a moment lets a stranger into an invite-only room's history", async (t) => {
    const room = await openRoom(t, { visibility: "invite" });
    const address = `${room.server.url}r/${room.name}/replay?t=0`;
    const linkOf = async (replay) => {
        await replay.button("Copy a link to this moment").click();
        await replay.page.getByText("It holds the room's invite").waitFor();
        return replay.page.locator("#link input").inputValue();
    };
    const link = await linkOf(await visitReplay(t, browser, `${address}#key=${room.key}`));
    assert.ok(!link.includes(room.key));

    const stranger = await visitReplay(t, browser, `${address}#invite=old`);
    await stranger.page.getByText("cannot be played").waitFor();
    await stranger.page.goto(link);
    await stranger.rest();
    await stranger.page.reload();
    assert.equal(await linkOf(stranger), link);
});

test("a link to a moment that the history lacks says so", async (t) => {
    const address = `${server.url}r/main/replay`;
    const replay = await visitReplay(t, browser, `${address}?t=1:00:00`);
    await hasShown(replay.page, "#toast", "asks for 1:00:00, but the history ends at 0:00");
    await replay.page.goto(`${address}?t=-5`);
    await hasShown(replay.page, "#toast", "“-5”, which is not a time");
});

test("so does a link to a moment that is no longer kept", async (t) => {
    const room = await openRoom(t, { args: ["--keep-history", "1s"] });
    const host = await room.join({ key: room.key });
    // History is cut at snapshots, and loading a scene makes one.
    let tick = 0;
    for (const ticksLater of [45, 80]) {
        await host.frameFrom(tick + ticksLater);
        ({ tick } = await ask(host, { type: "scene", scene: "empty" }));
    }
    await waitUntil("history to be dropped", () => room.server.log.includes("has dropped"));
    const url = `${room.server.url}r/${room.name}/replay?t=0`;
    const { page } = await visitReplay(t, browser, url, { prepare: withShortStretches });
    await hasShown(page, "#toast", "asks for 0:00, which is no longer kept");
    const clip = await room.server.request("GET", `/api/rooms/${room.name}/recording?from=0`);
    assert.equal(clip.status, 200);
});

test("on a small phone all fits, panels leave the timeline free, and close quietly", async (t) => {
    const { room, url } = await roomWithHistory(t);
    const device = { ...PHONE, viewport: { width: 320, height: 568 } };
    const replay = await visitReplay(t, browser, `${url}#key=${room.key}`, { device });
    const { page } = replay;
    const moment = await replay.rest();
    const timeline = await page.locator("#timeline").boundingBox();
    await page.evaluate(() =>
        new MutationObserver((changes) => {
            window.hasPlayed ||= changes.some(({ oldValue }) => oldValue === "Pause");
        }).observe(document.querySelector("#play"), { attributeOldValue: true }),
    );
    for (const id of ["link", "fork", "rewind", "clip"]) {
        await page.locator(`#${id}-button`).tap();
        const { y, height } = await page.locator(`#${id}`).boundingBox();
        assert.ok(y >= 0 && y + height <= timeline.y, id);
        const overflowing = await page.evaluate(() =>
            [...document.querySelectorAll("html, header, footer, #playback, #uses, #clock, .panel")]
                .filter((it) => it.scrollWidth > Math.min(it.clientWidth, 320))
                .map((it) => it.id || it.tagName),
        );
        assert.deepEqual(overflowing, [], id);
        await page.locator("#stage").tap({ position: { x: 160, y: 15 } });
        await page.locator(`#${id}`).waitFor({ state: "hidden" });
        assert.deepEqual(await replay.rest(), moment);
    }
    assert.ok(!(await page.evaluate(() => window.hasPlayed)));

    await replay.button("Download a clip").tap();
    await page.touchscreen.tap(timeline.x + timeline.width - 1, timeline.y + 20);
    const { tick } = await replay.rest();
    await replay.button("Start here").tap();
    const from = await page.getByLabel("From", { exact: true }).inputValue();
    assert.ok(tick > moment.tick);
    assert.equal(Math.round(from.split(":")[1] * 60), tick);
});

test("a link opens a room's history at its moment, to share, clip and hand out", async (t) => {
    const { room, built, last, url } = await roomWithHistory(t);
    const replay = await visitReplay(t, browser, url);
    const { page } = replay;
    const moment = { tick: built.tick, checksum: built.checksum };
    assert.deepEqual(await replay.rest(), moment);
    assert.deepEqual(await page.locator(".cursor").allTextContents(), ["<b>Guest</b>"]);
    assert.ok(await replay.button("Rewind the room to here").isHidden());

    await replay.button("Copy a link to this moment").click();
    await hasShown(page, "button", "Copied");
    await page.goto(await page.locator("#link input").inputValue());
    assert.deepEqual(await replay.rest(), moment);

    await replay.button("Continue from here").click();
    for (const title of ["Group 1", "Group 2"]) {
        assert.equal((await fork(t, replay, title)).checksum, built.checksum);
    }

    await page.keyboard.press("Escape");
    await replay.button("Download a clip").click();
    await page.getByLabel("From", { exact: true }).fill("soon");
    await replay.button("Download as a recording").click();
    await page.getByText("write times like 1:05").waitFor();
    await replay.button("Start here").click();
    await page.getByLabel("To", { exact: true }).fill(String(last.tick / 60));
    const download = page.waitForEvent("download");
    await replay.button("Download as a recording").click();
    const [from, to] = [built, last].map(
        ({ tick }) => `0m${tick < 600 ? 0 : ""}${Number((tick / 60).toFixed(2))}s`,
    );
    assert.equal((await download).suggestedFilename(), `${room.name} ${from} to ${to}.sandrec`);
    const clip = readFileSync(await (await download).path());
    assert.deepEqual(await replayed(clip), { tick: last.tick, checksum: last.checksum });
    await replay.pick("clip.sandrec", clip);
    await page.locator("#title", { hasText: "clip" }).waitFor();
    await replay.pause();
    assert.deepEqual(await replay.press("Home"), moment);
});

test("a history too long for the page comes in stretches, linked to each other", async (t) => {
    const { room, host } = await roomWithHistory(t);
    await host.frameFrom(100);
    const url = `${room.server.url}r/${room.name}/replay?t=0`;
    const replay = await visitReplay(t, browser, url, { prepare: withShortStretches });
    const link = (name) => replay.page.getByRole("link", { name });
    const follow = async (name) => {
        await Promise.all([replay.page.waitForEvent("load"), link(name).click()]);
        const ticks = [await replay.rest(), await replay.press("Home"), await replay.press("End")];
        return ticks.map(({ tick }) => tick);
    };
    await link("Later").waitFor();
    assert.ok(await link("Earlier").isHidden());
    assert.deepEqual(await follow("Later"), [40, 20, 60]);
    assert.deepEqual(await follow("Later"), [60, 40, 80]);
    assert.deepEqual(await follow("Earlier"), [40, 20, 60]);
});

test("a host on a phone rewinds the room, and the timeline then marks it", async (t) => {
    const { room, host, built, last, url } = await roomWithHistory(t);
    const replay = await visitReplay(t, browser, `${url}#key=${room.key}`, { device: PHONE });
    await replay.rest();
    for (const control of await replay.page.locator(":is(button, select):visible").all()) {
        const { x, y, width, height } = await control.boundingBox();
        assert.ok(x >= 0 && x + width <= 360 && y + height <= 640);
    }
    await replay.button("Rewind the room to here").click();
    const restored = host.next("restored");
    await replay.button("Rewind for everyone").click();
    const { tick } = await restored;
    assert.equal((await host.frameFrom(tick)).checksum, built.checksum);
    await replay.page.locator("#status[data-state=live]").waitFor();

    await replay.page.goto(url.replace(/t=.*/, `t=${(tick - 1) / 60}`));
    assert.equal((await replay.rest()).checksum, last.checksum);
    assert.deepEqual(await replay.press("."), { tick, checksum: built.checksum });
    await replay.page.locator(".mark.rewind").waitFor();
});
