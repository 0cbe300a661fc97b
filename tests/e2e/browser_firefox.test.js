// Two browsers' WebAssembly engines step one room. It takes a minute, nearly all of it waiting.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, visit } from "./support/browser.js";
import { openInFirefox } from "./support/firefox.js";
import { startPainters } from "./support/lockstep.js";
import { openRoom } from "./support/room.js";

const TICKS = 3000;

/** Runs in the page, and returns once it is in lockstep. */
function noteChecksums() {
    const canvas = document.querySelector("#world");
    window.verified = {};
    return new Promise((resolve) => {
        new MutationObserver(() => {
            if (canvas.dataset.mode === "lockstep") {
                window.verified[canvas.dataset.tick] = canvas.dataset.checksum;
                resolve();
            }
        }).observe(canvas, { attributeFilter: ["data-tick"] });
    });
}

const report = () => ({ ...document.querySelector("#world").dataset, verified: window.verified });

test("Firefox and Chromium, in lockstep in one room, agree for 3,000 ticks", async (t) => {
    const room = await openRoom(t, { width: 160, height: 90, scene: "ecosystem" });
    const url = `${room.server.url}r/${room.name}?mode=lockstep`;
    const inFirefox = await openInFirefox(t, url);
    const browser = await launchBrowser();
    const device = { viewport: { width: 320, height: 400 } };
    const chromium = await visit(t, browser, url, { device }).finally(() => {
        t.after(() => browser.close());
    });
    const browsers = [inFirefox, (action) => chromium.page.evaluate(action)];
    await Promise.all(browsers.map((run) => run(noteChecksums)));

    const witness = await room.join({ key: room.key });
    await witness.apply({ type: "set", wind: 40 });
    await witness.apply({ type: "birds", x: 80, y: 20, radius: 15, count: 100 });
    const first = await witness.apply({ type: "rope", from: [20, 15], to: [90, 15], nodes: 12 });
    const stopPainters = await startPainters(t, room, 2);
    await witness.frameFrom(first + 200);
    await stopPainters();
    while (witness.tick < first + TICKS) {
        await chromium.reach(witness.tick + 300);
    }
    await witness.frameFrom(witness.tick + 60);

    const reports = await Promise.all(browsers.map((run) => run(report)));
    for (const { mode, resyncs, verified } of reports) {
        assert.deepEqual({ mode, resyncs }, { mode: "lockstep", resyncs: "0" });
        const shared = witness.frames.filter(({ tick }) => tick in verified);
        assert.ok(shared.at(-1).tick - shared[0].tick >= TICKS);
        for (const { tick, checksum } of shared) {
            assert.equal(verified[tick], checksum, `tick ${tick}`);
        }
        t.diagnostic(`${shared.length} pictures compared with the server's`);
    }
});
