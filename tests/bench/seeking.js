// Times the replay page in Chromium: opening a recording, seeking in it, and playing it at 64×.
// Usage: SANDTABLE_BINARY=… node tests/bench/seeking.js FILE [plain]
import { readFileSync } from "node:fs";
import { launchBrowser } from "../e2e/support/browser.js";
import { visitReplay, withoutSimd } from "../e2e/support/replay_page.js";
import { startServer } from "../e2e/support/server.js";

const SEEKS = 20;
const GOLDEN_RATIO = 0.618034; // its multiples spread evenly, with no two in a row near each other
const PLAYING_MS = 3000;

const [path, build] = process.argv.slice(2);
const cleanUps = [];
const scope = { after: (cleanUp) => cleanUps.unshift(cleanUp) };
const browser = await launchBrowser();
scope.after(() => browser.close());
const server = await startServer({ test: scope });
const prepare = build === "plain" ? withoutSimd : undefined;
const replay = await visitReplay(scope, browser, `${server.url}replay`, { prepare });
const { page } = replay;
await replay.state("empty");

// The page times itself, from the event that asks for a picture until that picture is drawn.
await page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    for (const type of ["change", "pointerdown"]) {
        addEventListener(type, ({ timeStamp }) => Object.assign(window, { timeStamp }), true);
    }
    new MutationObserver(() => {
        if (canvas.ariaBusy === "false") {
            window.tookMs ??= performance.now() - window.timeStamp;
        }
    }).observe(canvas, { attributeFilter: ["aria-busy"] });
});
const devtools = await page.context().newCDPSession(page);
await devtools.send("Performance.enable", { timeDomain: "threadTicks" });

async function cpuMs() {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ThreadTime").value;
}

async function measure(action) {
    await page.evaluate(() => Object.assign(window, { tookMs: undefined }));
    const before = await cpuMs();
    await action();
    return { cpu: (await cpuMs()) - before, clock: await page.evaluate(() => window.tookMs) };
}

const file = readFileSync(path);
const opening = await measure(async () => {
    await replay.pick("hour.sandrec", file);
    await replay.pause();
});
console.log(`opening ${(file.length / 1e6).toFixed(1)} MB: ${opening.clock.toFixed(0)} ms`);
await page.locator("#timeline[aria-busy=false]").waitFor();

const seeks = [];
for (let i = 1; i <= SEEKS; i++) {
    seeks.push(await measure(() => replay.scrub((i * GOLDEN_RATIO) % 1)));
}
for (const kind of ["clock", "cpu"]) {
    const times = seeks.map((seek) => Math.round(seek[kind])).sort((a, b) => a - b);
    console.log(`seeking, ${kind} time: median ${times[SEEKS / 2]} ms, worst ${times.at(-1)} ms`);
}

await replay.press("Home", ..."++++++");
const started = performance.now();
await page.keyboard.press("k");
await page.waitForTimeout(PLAYING_MS);
const { tick } = await replay.pause();
console.log(`playing at 64×: ${((tick / 60 / (performance.now() - started)) * 1000).toFixed(0)}×`);

for (const cleanUp of cleanUps) {
    await cleanUp();
}
