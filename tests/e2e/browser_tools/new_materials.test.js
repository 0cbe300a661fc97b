// The room's page and the replay page across a change of materials, in real Chromium.
import { after, before, test } from "node:test";
import { launchBrowser, visit } from "../support/browser.js";
import { assertAgrees, watchSocket } from "../support/lockstep.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { waitUntil } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

const colourAt = (page, x, y) =>
    page.evaluate(
        (cell) => {
            const canvas = document.querySelector("canvas");
            return canvas
                .getContext("2d")
                .getImageData(...cell, 1, 1)
                .data.slice(0, 3)
                .join();
        },
        [x, y],
    );

test("the page comes back with its material in hand, and a replay changes its colours", async (t) => {
    const room = await openRoom(t, { materials: { base: "classic" } });
    const url = `${room.server.url}r/${room.name}`;
    const socket = watchSocket();
    const tab = await visit(t, browser, `${url}?mode=lockstep`, socket);
    await tab.choose("Wood", 2);
    await (await room.join()).draw(rect("wall", 0, 51, 97, 10));

    const slime = { name: "slime", colors: ["#0f0"], motion: "liquid", speed: 90, group: "Basics" };
    const body = { base: "standard", materials: [slime, { name: "wall", colors: ["#f00"] }] };
    const path = `/api/rooms/${room.name}/materials`;
    const { tick } = (await room.server.request("PUT", path, { body, key: room.key })).body;
    await tab.reach(tick);
    await tab.button("Slime").waitFor();
    const host = await room.join({ key: room.key });
    await tab.stroke([[40, 48]]);
    await host.until("the stroke", () => host.count("wood") > 0);
    await assertAgrees(tab, host, "lockstep");

    const replay = await visitReplay(t, browser, `${url}/replay`);
    await replay.pause();
    await replay.press("Home");
    await replay.button("Play").click();
    await replay.page.waitForFunction(
        (wanted) => Number(document.querySelector("canvas").dataset.tick) >= wanted,
        tick,
    );
    await waitUntil("a red wall", async () =>
        /^2\d\d,\d,\d$/.test(await colourAt(replay.page, 5, 55)),
    );
    await replay.page.locator(".mark.materials").waitFor();
});
