// Two browsers' WebAssembly engines step one room. It takes a minute, nearly all of it waiting.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, visit } from "../support/browser.js";
import { openInFirefox } from "../support/firefox.js";
import { assertAgrees, startPainters } from "../support/lockstep.js";
import { openRoom } from "../support/room.js";

const TICKS = 3000;

/** Runs in the page, and returns once it is in lockstep. */
function noteChecksums() {
    const canvas = document.querySelector("#world");
    document.body.style.display = "none"; // painting it in software would cost more than all else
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
    await witness.apply({ type: "rope", from: [20, 15], to: [90, 15], nodes: 12 });
    const stopPainters = await startPainters(t, room, 2);
    await witness.frameFrom(witness.tick + 200);
    await stopPainters();

    const reports = () => Promise.all(browsers.map((run) => run(report)));
    let shared;
    do {
        await witness.frameFrom(witness.tick + 120);
        const [one, other] = await reports();
        for (const { mode, resyncs } of [one, other]) {
            assert.deepEqual({ mode, resyncs }, { mode: "lockstep", resyncs: "0" });
        }
        shared = Object.keys(one.verified).filter((tick) => tick in other.verified);
        for (const tick of shared) {
            assert.equal(one.verified[tick], other.verified[tick], `tick ${tick}`);
        }
        assert.ok(witness.tick < 3 * TICKS, "a browser has stopped");
    } while (!(shared.at(-1) - shared[0] >= TICKS));
    t.diagnostic(`${shared.length} pictures compared`);
    await assertAgrees(chromium, witness, "lockstep");
});
