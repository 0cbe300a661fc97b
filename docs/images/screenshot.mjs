// Makes screenshot.png: a few bots draw in a real room while Chromium watches. After tests/run:
//
//     SANDTABLE_BINARY=build/test/sandtable node docs/images/screenshot.mjs
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { launchBrowser, visit } from "../../tests/e2e/support/browser.js";
import { openRoom, rect } from "../../tests/e2e/support/room.js";

const [WIDTH, HEIGHT, SCALE] = [426, 213, 3];
const POUR_TICKS = 700;

const brush = (material, radius, points) => ({ type: "brush", material, radius, points });

/** Points along a curve, from `place(0)` to `place(1)`. */
function curve(place) {
    return Array.from({ length: 65 }, (_, i) => place(i / 64).map(Math.round));
}

/** The lower half of an ellipse, whose right rim is `tilt` cells lower than its left. */
function bowl(x, y, width, depth, tilt) {
    return curve((t) => [
        x - width * Math.cos(Math.PI * t),
        y + depth * Math.sin(Math.PI * t) + tilt * t,
    ]);
}

/** An S-shaped slope. */
function slope([x0, y0], [x1, y1]) {
    return curve((t) => [x0 + (x1 - x0) * t, y0 + ((y1 - y0) * (1 - Math.cos(Math.PI * t))) / 2]);
}

const walls = [
    slope([38, 40], [80, 96]),
    slope([130, 40], [88, 96]),
    bowl(345, 52, 38, 26, -9),
    bowl(292, 108, 34, 22, 9),
];
const hills = [
    slope([0, 196], [150, 204]),
    slope([150, 204], [215, 176]),
    slope([215, 176], [300, 212]),
];

const ground = hills.flat().map(([x, y]) => rect("sand", x, y, 3, HEIGHT));

/** Each bot's name, and what it does at a tick. */
const bots = {
    "Sunny Ibex": (tick) => brush("sand", 5, [[84 + Math.round(20 * Math.sin(tick / 25)), 6]]),
    "Calm Crab": (tick) => brush("water", 5, [[348 + Math.round(14 * Math.sin(tick / 15)), 4]]),
    "Witty Lark": (tick) => brush("sand", 4, [[200 + Math.round(16 * Math.sin(tick / 16)), 10]]),
};

test("screenshot", async (t) => {
    const room = await openRoom(t, { title: "Dunes", width: WIDTH, height: HEIGHT });
    const clients = await Promise.all(Object.keys(bots).map((name) => room.join({ name })));
    const host = await room.join({ key: room.key, name: "Golden Oryx" });
    const scenery = [...walls.map((points) => brush("wall", 2, points)), ...ground];
    for (const command of [...scenery, rect("water", 225, 190, WIDTH, HEIGHT)]) {
        host.post(command);
    }

    const browser = await launchBrowser();
    const view = await visit(t, browser, `${room.server.url}r/${room.name}#key=${room.key}`);
    t.after(() => browser.close());
    const stage = await view.page.locator("#stage").boundingBox();
    const bars = view.page.viewportSize().height - stage.height;
    await view.page.setViewportSize({ width: WIDTH * SCALE, height: HEIGHT * SCALE + bars });
    await view.stroke([[170, 60]]);

    const start = host.tick;
    while (host.tick < start + POUR_TICKS) {
        Object.values(bots).forEach((act, i) => {
            clients[i].post(act(host.tick - start));
        });
        await host.frameFrom(host.tick + 1);
    }
    await view.moveTo([170, 60]);
    await view.page.screenshot({ path: fileURLToPath(new URL("screenshot.png", import.meta.url)) });
});
