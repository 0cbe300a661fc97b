// The lockstep stream in real Chromium. A Node client on deltas says what is true.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, visit } from "../support/browser.js";
import { TICKS_UNTIL_HEAT_IS_SENT } from "../support/frames.js";
import { altering, assertAgrees, damaging, watchSocket } from "../support/lockstep.js";
import { openRoom, rect } from "../support/room.js";

const TURN = 4;

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function watchedRoom(t, query, how, options) {
    const room = await openRoom(t, options);
    const witness = await room.join({ key: room.key, name: "<b>Ada</b>" });
    const page = await visit(t, browser, `${room.server.url}r/${room.name}${query}`, how);
    return { room, witness, page };
}

const showsMode = (page, mode) => page.page.locator(`canvas[data-mode=${mode}]`).waitFor();
const makeHeavy = (witness) =>
    witness.apply({ type: "birds", x: 48, y: 30, radius: 28, count: 1500 });

test("a page in lockstep shows the server's pixels, through strokes and a restore", async (t) => {
    const { room, witness, page } = await watchedRoom(t, "?mode=lockstep");
    await witness.apply({ type: "birds", x: 48, y: 20, radius: 15, count: 50 });
    await witness.draw(rect("water", 10, 0, 30, 20));
    await page.stroke([[70, 5]]);
    await witness.until("the page's sand", () => witness.count("sand") > 0);
    witness.send({ type: "undo", seq: ++witness.seq });
    await witness.next("done");
    await page.answered();
    const tick = await assertAgrees(page, witness, "lockstep");
    assert.equal((await page.data()).resyncs, "0");

    const other = await visit(t, browser, `${room.server.url}r/${room.name}?mode=delta`);
    await other.reach(tick);
    assert.ok((await page.pixels()).equals(await other.pixels()));
});

test("a page shows the server's glow in lockstep, and on deltas from a delta or a keyframe", async (t) => {
    const { room, witness, page } = await watchedRoom(t, "?mode=lockstep");
    const openOnDeltas = () => visit(t, browser, `${room.server.url}r/${room.name}?mode=delta`);
    const early = await openOnDeltas();
    const [corner] = await page.pixels();
    await witness.apply({ type: "set", paused: true });
    // The layer holds this temperature exactly.
    const { tick } = await witness.draw(rect("stone", 3, 3, 21, 10, { temperature: 1200 }));
    const late = await openOnDeltas();
    const image = await page.pixelsAt(`${room.server.url}api/rooms/${room.name}/image.png`);
    assert.ok(image[0] > corner + 20, "the stone lights nothing");
    for (const each of [page, early, late]) {
        await each.reach(tick + TICKS_UNTIL_HEAT_IS_SENT);
        assert.ok((await each.pixels()).equals(image));
    }
});

test("a page that gets no refreshes keeps up, and needs no snapshot", async (t) => {
    const prepare = (page) =>
        page.addInitScript(() => {
            window.requestAnimationFrame = () => 0;
        });
    const { witness, page } = await watchedRoom(t, "?mode=lockstep", { prepare });
    const { tick } = await witness.draw(rect("sand", 0, 0, 30, 20));
    const hasReached = (wanted) => Number(document.querySelector("#world").dataset.tick) >= wanted;
    await page.page.waitForFunction(hasReached, tick, { polling: 100 });
    const { mode, resyncs } = await page.data();
    assert.deepEqual({ mode, resyncs }, { mode: "lockstep", resyncs: "0" });
});

test("a mismatch is reported and healed, and the third settles on deltas", async (t) => {
    let spoils = false;
    let welcomes = 0;
    const spoil = (message) => {
        welcomes += typeof message === "string" && JSON.parse(message).type === "welcome";
        if (!spoils || message[0] !== TURN) {
            return message;
        }
        spoils = false;
        return message.map((byte, i) => (i === 7 ? byte ^ 1 : byte)); // within the checksum
    };
    const { room, witness, page } = await watchedRoom(t, "?mode=lockstep", damaging(spoil));
    for (const [i, mode] of ["lockstep", "lockstep", "delta"].entries()) {
        spoils = true;
        await witness.apply({ type: "set", paused: false });
        await witness.draw(rect("sand", 20 * i, 0, 15, 15));
        await page.page.locator(`canvas[data-resyncs="${i + 1}"]`).waitFor();
        await showsMode(page, mode);
        await assertAgrees(page, witness, mode);
    }
    assert.match(room.server.log, /checksum mismatch at tick \d+ .*Chrome/);
    assert.equal(welcomes, 1);
});

test("a browser without SIMD stays on deltas, and never fetches the stepper", async (t) => {
    const fetched = [];
    const prepare = (page) => {
        page.on("request", (request) => fetched.push(request.url()));
        // Chromium has no switch for it any more.
        return page.addInitScript(() => {
            WebAssembly.validate = () => false;
        });
    };
    const { witness, page } = await watchedRoom(t, "?mode=lockstep", { prepare });
    await witness.draw(rect("sand", 0, 0, 30, 20));
    await assertAgrees(page, witness, "delta");
    const modules = fetched.flatMap((url) => url.match(/\w+\.wasm/) ?? []);
    assert.deepEqual(modules, ["decoder.wasm"]);
});

test("a page that is alone fetches the stepper when it needs it, and draws meanwhile", async (t) => {
    const room = await openRoom(t);
    let noteRequest;
    const asked = new Promise((resolve) => {
        noteRequest = resolve;
    });
    const prepare = (page) => page.route("**/lockstep.wasm", noteRequest);
    const witness = await room.join({ key: room.key });
    await makeHeavy(witness);
    await witness.leave();
    const page = await visit(t, browser, `${room.server.url}r/${room.name}`, { prepare });
    const route = await asked;
    const then = Number((await page.data()).tick);
    assert.equal((await page.reach(then + 30)).mode, "delta");
    await route.continue();
    await showsMode(page, "lockstep");
    assert.equal((await page.data()).resyncs, "0");
});

test("auto takes a heavy stream in lockstep, and goes back on a slow device, unseen", async (t) => {
    const { witness, page } = await watchedRoom(t, "");
    assert.equal((await page.data()).mode, "delta");
    await page.canvas.evaluate((canvas) => {
        window.flickers = [];
        window.modes = new Set();
        let last = 0;
        new MutationObserver(() => {
            if (canvas.classList.contains("stale") || Number(canvas.dataset.tick) < last) {
                window.flickers.push({ last, ...canvas.dataset });
            }
            last = Number(canvas.dataset.tick);
            window.modes.add(canvas.dataset.mode);
        }).observe(canvas, { attributes: true });
    });
    await makeHeavy(witness);
    await page.page.waitForFunction(() => window.modes.has("lockstep"));

    // Whatever the page times in lockstep now seems to take 20 ms longer, so it has no time to step.
    await page.canvas.evaluate(({ dataset }) => {
        const now = performance.now.bind(performance);
        let lostMs = 0;
        performance.now = () => {
            lostMs += dataset.mode === "lockstep" ? 20 : 0;
            return now() + lostMs;
        };
    });
    await showsMode(page, "delta");
    await assertAgrees(page, witness, "delta");
    assert.deepEqual(await page.page.evaluate(() => window.flickers), []);
});

for (const mode of ["delta", "lockstep"]) {
    test(`others' cursors show by name on ${mode}, where they point`, async (t) => {
        const socket = watchSocket();
        const { witness, page } = await watchedRoom(t, `?mode=${mode}`, socket);
        await page.moveTo([10, 10]);
        await socket.until("the page's own cursor", () => socket.sent("cursor").length > 0);
        witness.keepPointing(30, 40);
        const cursor = page.page.locator(".cursor");
        await cursor.getByText("<b>Ada</b>").waitFor();
        assert.equal(await cursor.count(), 1);
        const [at, wanted] = [await cursor.boundingBox(), await page.locate(30, 40)];
        assert.ok(Math.hypot(at.x - wanted.x, at.y - wanted.y) < 2);
        witness.leave();
        await cursor.waitFor({ state: "detached" });
    });
}

test("a page reloads, once, when the server comes back as another build", async (t) => {
    let build = "old";
    const rebuild = (message) =>
        typeof message === "string" ? message.replace('"build":"', `$&${build}`) : message;
    const { room, page } = await watchedRoom(t, "", altering(rebuild));
    let loads = 0;
    page.page.on("load", () => loads++);
    const reloaded = page.page.waitForEvent("load");
    build = "new";
    await room.server.restart();
    await reloaded;
    await page.state("live");
    await assertAgrees(page, await room.join({ key: room.key }));
    assert.equal(loads, 1);
});
