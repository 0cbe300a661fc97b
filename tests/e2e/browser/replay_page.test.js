// The replay page in real Chromium. `sandtable replay` and Node clients say what is true.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, PHONE } from "../support/browser.js";
import { join } from "../support/client.js";
import { proxyUnder } from "../support/proxies.js";
import { visitReplay, withoutSimd } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { run, sandtable, startServer, temporaryFolder } from "../support/server.js";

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

/** Makes a room from the open panel, and returns its host's first frame. */
async function fork(t, replay, title) {
    await replay.button("Make a room").click();
    const made = replay.page.locator("#forks li", { hasText: title });
    const link = await made.getByLabel("Players").inputValue();
    const [hostLink, key] = (await made.getByLabel("Host").inputValue()).split("#key=");
    assert.equal(hostLink, link);
    const host = await join(t, `${link.replace("http", "ws")}/ws`, { key });
    assert.deepEqual([host.welcome.role, host.welcome.room.title], ["host", title]);
    return host.frameFrom(0);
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

test("a bad file says what is wrong with it, and a cut one plays up to the cut", async (t) => {
    const replay = await openFile(t);
    const shown = await replay.scrub(0.3);
    const changed = (at) => file.map((byte, i) => (i === at ? byte + 1 : byte));
    for (const [bytes, cause] of [
        [changed(file.length >> 1), "damaged at byte"],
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
});

test("a file's moment continues as a live room", async (t) => {
    const replay = await openFile(t);
    const shown = await replay.scrub(0.4);
    await replay.button("Continue from here").click();
    assert.equal((await fork(t, replay, "Group 1")).checksum, shown.checksum);
});

test("a link opens a room's history at its moment, to share, clip and hand out", async (t) => {
    const { built, last, url } = await roomWithHistory(t);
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
    await replay.button("Download").click();
    await page.getByText("write times like 1:05").waitFor();
    await replay.button("Start here").click();
    await page.getByLabel("To", { exact: true }).fill(String(last.tick / 60));
    const download = page.waitForEvent("download");
    await replay.button("Download").click();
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
    const prepare = (page) =>
        page.route("**/replay.js", async (route) => {
            const response = await route.fetch();
            const body = (await response.text()).replace(/2\*3600\*[\w$]+/, "40"); // STRETCH_TICKS
            await route.fulfill({ contentType: "text/javascript", body });
        });
    const url = `${room.server.url}r/${room.name}/replay?t=0`;
    const replay = await visitReplay(t, browser, url, { prepare });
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
