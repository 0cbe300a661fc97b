// A room's page in real Chromium, when its link, its server or its person goes away.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import { DESKTOP, launchBrowser, PHONE, stopClock, visit } from "../support/browser.js";
import { openLink } from "../support/link.js";
import { assertAgrees, startPainters, watchSocket } from "../support/lockstep.js";
import { openRoom, rect } from "../support/room.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** Each is a ball and its pin, so one that is applied twice shows, as a second wall would not. */
async function hangSpring(page, x) {
    await page.stroke([
        [x, 10],
        [x, 25],
    ]);
}

async function chooseSpring(page) {
    await page.button("Bodies").click();
    await page.button("Spring").click();
}

async function assertSprings(witness, count) {
    const pins = () => witness.figures.nodes.filter(({ pinned }) => pinned).map(({ x }) => x);
    await witness.until("the last spring", () => pins().includes(10 * count));
    assert.deepEqual(
        pins(),
        Array.from({ length: count }, (_, i) => 10 * (i + 1)),
    );
}

function assertSamePerson(socket) {
    const [welcomes, hellos] = [socket.received("welcome"), socket.sent("hello")];
    assert.ok(welcomes.length > 1);
    assert.deepEqual([welcomes.at(-1).player, welcomes.at(-1).role], [welcomes[0].player, "host"]);
    assert.equal(hellos.at(-1).name, hellos[0].name);
}

/** By the page's own timers, which a busy machine delays but keeps in order. */
function hasBannerWithin(page, limitMs) {
    return page.page.locator("#banner").evaluate(
        (banner, ms) =>
            new Promise((resolve) => {
                new MutationObserver(() => resolve(true)).observe(banner, { childList: true });
                setTimeout(() => resolve(!banner.hidden), ms);
            }),
        limitMs,
    );
}

test("a silent drop shows a banner, mends by itself, and applies every stroke once", async (t) => {
    const room = await openRoom(t);
    const witness = await room.join();
    const link = await openLink(t, room.server);
    const socket = watchSocket();
    const prepare = (page) => Promise.all([socket.prepare(page), page.clock.install()]);
    const page = await visit(t, browser, `${link.url}r/${room.name}#key=${room.key}`, { prepare });
    await chooseSpring(page);

    await stopClock(page.page); // or it might give up on the link before it has drawn
    link.down.isCut = true;
    await hangSpring(page, 10); // it arrives, and its ack is lost
    await assertSprings(witness, 1);
    link.up.isCut = true;
    await hangSpring(page, 20); // it is lost
    await page.page.clock.runFor(5000);
    assert.ok(await page.page.locator("#banner").isVisible());
    link.mend();
    await page.page.clock.resume();
    await page.state("live");
    await hangSpring(page, 30);

    await assertSprings(witness, 3);
    assertSamePerson(socket);
    assert.deepEqual(socket.received("error"), []);
    assert.equal(await page.page.locator("#banner").isVisible(), false);
});

test("a crash loses no stroke, not even one made while the server is down", async (t) => {
    const room = await openRoom(t);
    const socket = watchSocket();
    const url = `${room.server.url}r/${room.name}?mode=lockstep#key=${room.key}`;
    const page = await visit(t, browser, url, socket);
    await chooseSpring(page);
    await hangSpring(page, 10);
    await hangSpring(page, 20);
    await room.server.kill();
    assert.ok(await hasBannerWithin(page, 5000));
    await hangSpring(page, 30);
    await room.server.start();
    await page.state("live");

    const witness = await room.join({ key: room.key });
    await assertSprings(witness, 3);
    await assertAgrees(page, witness, "lockstep");
    assertSamePerson(socket);
});

/** A headless browser's tabs are all in view, so this tells the page what a real one would. */
function setHidden(page, hidden) {
    return page.page.evaluate((value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
}

for (const mode of ["delta", "lockstep"]) {
    test(`a hidden tab stops its ${mode} stream, and is current when it comes back`, async (t) => {
        const room = await openRoom(t);
        const witness = await room.join({ key: room.key });
        const socket = watchSocket();
        const page = await visit(
            t,
            browser,
            `${room.server.url}r/${room.name}?mode=${mode}`,
            socket,
        );
        const stopPainters = await startPainters(t, room, 1);
        await setHidden(page, true);
        // The answer to a command comes after every frame that was already on its way.
        await page.stroke([[5, 5]]);
        await socket.until("an ack", () => socket.received("ack").length > 0);
        const frames = socket.frames;
        const { tick } = await witness.frameFrom(witness.tick + 30);
        assert.equal(socket.frames, frames);

        const shownAt = performance.now();
        await setHidden(page, false);
        await page.reach(tick);
        t.diagnostic(`current after ${Math.round(performance.now() - shownAt)} ms`);
        await stopPainters();
        await assertAgrees(page, witness, mode);
        assert.equal(socket.sent("hello").length, 1);
    });
}

/**
 * Ticks behind the room, five times a second. `isBusy` is whether the machine has by then been slow
 * to answer, over loopback, by more than half a second within five samples.
 */
async function sampleLags(page, clock, count) {
    const samples = [];
    let isBusy = false;
    while (samples.length < count) {
        const dueMs = performance.now() + 200;
        await delay(200);
        const tick = await clock.apply(rect("wall", 0, 0, 1, 1));
        const lag = tick - Number((await page.data()).tick);
        const lateMs = performance.now() - dueMs;
        isBusy ||= samples.slice(-4).reduce((sum, each) => sum + each.lateMs, lateMs) > 500;
        samples.push({ lag, lateMs, isBusy });
    }
    return samples;
}

test("at 256 kbit/s and 200 ms, with four painting, a page stays under 2 s behind", async (t) => {
    const SAMPLES = 40; // deltas alone would be 2 s behind by about the 25th
    const room = await openRoom(t, { width: 640, height: 360 });
    const clock = await room.join({ mode: "off" });
    const link = await openLink(t, room.server);
    const socket = watchSocket();
    const page = await visit(t, browser, `${link.url}r/${room.name}`, { ...socket, device: PHONE });
    assert.equal((await page.data()).mode, "delta");
    // It has company, so it fetches the stepper before any stream is heavy.
    await page.page.waitForFunction(() =>
        performance.getEntriesByType("resource").some(({ name }) => name.endsWith("lockstep.wasm")),
    );
    link.throttle(256_000, 200);
    const stopPainters = await startPainters(t, room, 4);

    const samples = await sampleLags(page, clock, SAMPLES);
    const summary = `ticks behind: ${samples.map(({ lag }) => lag).join(" ")}`;
    t.diagnostic(summary);
    const firstTooFar = samples.find(({ lag }) => !(lag < 120));
    assert.ok(!firstTooFar || firstTooFar.isBusy, summary);
    await socket.until("lockstep", () => socket.sent("stream")[0]?.mode === "lockstep");
    await stopPainters();
    await assertAgrees(page, await room.join({ key: room.key }));
    if (firstTooFar) {
        t.skip("the machine was too busy to time all of it");
    }
});

test("with reduced motion the picture is still, but for one's own strokes, until Play", async (t) => {
    const room = await openRoom(t);
    const witness = await room.join({ key: room.key });
    const device = { ...DESKTOP, reducedMotion: "reduce" };
    const page = await visit(t, browser, `${room.server.url}r/${room.name}?mode=delta`, { device });
    const still = await page.pixels();
    const { tick } = await witness.draw(rect("sand", 0, 0, 40, 20));
    await witness.frameFrom(tick + 20);
    assert.deepEqual(await page.pixels(), still);

    await page.stroke([[70, 5]]);
    await page.reach(tick);
    assert.notDeepEqual(await page.pixels(), still);
    await page.button("Play").click();
    await page.button("Hold still").waitFor();
    await assertAgrees(page, witness, "delta");
});
