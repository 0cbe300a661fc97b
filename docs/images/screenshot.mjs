// Makes screenshot.png and host_panel.png: bots draw in real rooms while Chromium watches. After
// tests/run:
//
//     SANDTABLE_BINARY=build/test/sandtable node docs/images/screenshot.mjs
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, rowOf, visit } from "../../tests/e2e/support/browser.js";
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

const save = (page, name) =>
    page.screenshot({ path: fileURLToPath(new URL(name, import.meta.url)) });

/** As a host who is past the hints for newcomers. */
async function openAsHost(t, room) {
    const browser = await launchBrowser();
    const tab = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`);
    t.after(() => browser.close());
    await tab.page.locator("#hint").evaluate((hint) => hint.remove());
    return tab;
}

test("screenshot", async (t) => {
    const world = { title: "Lakeside", scene: "ecosystem", width: WIDTH, height: HEIGHT };
    const room = await openRoom(t, world);
    const { page } = await openAsHost(t, room);

    const stage = await page.locator("#stage").boundingBox();
    const { width, height } = page.viewportSize();
    await page.setViewportSize({
        width: width - stage.width + WIDTH * SCALE,
        height: height - stage.height + HEIGHT * SCALE,
    });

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
    await save(page, "screenshot.png");
    isTaken = true;
    await pouring;
});

test("host's panel", async (t) => {
    const room = await openRoom(t, { title: "Class 7b", scene: "garden", width: 435, height: 245 });
    const tab = await openAsHost(t, room);
    const teacher = await room.join({ key: room.key, name: "Teacher" });
    teacher.send({ type: "room", regions: [{ x: 6, y: 88, w: 80, h: 154 }] });
    const [, , lark] = await Promise.all(BOTS.map(({ name }) => room.join({ name })));
    await tab.reach(2 * POUR_TICKS);
    const points = [
        [170, 55],
        [258, 130],
        [265, 48],
        [178, 122],
    ];
    await lark.draw({ type: "brush", material: "wall", radius: 3, points });
    lark.keepPointing(...points.at(-1));
    await tab.button("Host").click();
    await rowOf(tab, BOTS[2].name).click();
    await tab.reach(lark.tick + 60);
    await save(tab.page, "host_panel.png");
});
