// Makes screenshot.png: a few bots draw in a real room while Chromium watches. After tests/run:
//
//     SANDTABLE_BINARY=build/test/sandtable node docs/images/screenshot.mjs
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, visit } from "../../tests/e2e/support/browser.js";
import { openRoom } from "../../tests/e2e/support/room.js";

const [WIDTH, HEIGHT, SCALE] = [600, 300, 2];
const POUR_TICKS = 240;

/** Each bot sways about a place while it pours. */
const BOTS = [
    { name: "Sunny Ibex", material: "sand", radius: 4, x: 215, y: 95 },
    { name: "Calm Crab", material: "pink_sand", radius: 3, x: 345, y: 110 },
    { name: "Witty Lark", material: "lava", radius: 2, x: 510, y: 85 },
];

function pour({ material, radius, x, y }, tick) {
    const points = [[x + Math.round(10 * Math.sin(tick / 18 + x)), y]];
    return { type: "brush", material, radius, points };
}

test("screenshot", async (t) => {
    const world = { title: "Lakeside", scene: "ecosystem", width: WIDTH, height: HEIGHT };
    const room = await openRoom(t, world);
    const browser = await launchBrowser();
    const { page } = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`);
    t.after(() => browser.close());

    const stage = await page.locator("#stage").boundingBox();
    const { width, height } = page.viewportSize();
    await page.setViewportSize({
        width: width - stage.width + WIDTH * SCALE,
        height: height - stage.height + HEIGHT * SCALE,
    });
    // Trying a tool dismisses the hint for newcomers.
    for (const key of ["l", "b", "1"]) {
        await page.keyboard.press(key);
    }

    const clients = await Promise.all(BOTS.map(({ name }) => room.join({ name })));
    const [clock] = clients;
    const start = clock.tick;
    let isTaken = false;
    const pouring = (async () => {
        while (!isTaken) {
            BOTS.forEach((bot, i) => {
                clients[i].post(pour(bot, clock.tick - start));
            });
            await clock.frameFrom(clock.tick + 1);
        }
    })();
    await page.waitForFunction(
        (tick) => document.querySelector("canvas").dataset.tick >= tick,
        start + POUR_TICKS,
    );
    await page.screenshot({ path: fileURLToPath(new URL("screenshot.png", import.meta.url)) });
    isTaken = true;
    await pouring;
});
