// Blast and Push, in real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { assertAgrees, watchSocket } from "../support/lockstep.js";
import { openRoom, rect } from "../support/room.js";

const [WIDTH, GROUND] = [97, 40];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A room with a level bed of sand, which `lay()` makes anew. */
async function openPit(t, options) {
    const room = await openRoom(t, options);
    const host = await room.join({ key: room.key });
    const sand = host.welcome.materials.find(({ name }) => name === "sand").id;
    const lay = async () => {
        await host.apply(rect("empty", 0, 0, WIDTH, 99));
        await host.draw(rect("sand", 0, GROUND, WIDTH, 99));
    };
    await lay();
    const isFlying = () => host.picture.subarray(0, GROUND * WIDTH).includes(sand);
    // It may have landed again by the time that the action returns.
    const seeSandFly = (action) =>
        Promise.all([host.until("sand above the ground", isFlying), action()]);
    return { room, host, lay, seeSandFly, url: `${room.server.url}r/${room.name}` };
}

test("the mouse and the keyboard blast and push, and both streams agree", async (t) => {
    const { room, host, lay, seeSandFly, url } = await openPit(t);
    const socket = watchSocket();
    const tab = await visit(t, browser, `${url}?mode=lockstep#key=${room.key}`, socket);
    const { page } = tab;
    await tab.button("Force").click();
    await tab.button("Push").click();
    await tab.stroke([[20, 10]]);
    await hasShown(page, "#toast", "drag it through something loose");
    await tab.stroke([
        [20, 10],
        [40, 10],
    ]);
    await hasShown(page, "#toast", "nothing loose there to push");
    await seeSandFly(() =>
        tab.stroke([
            [20, GROUND + 6],
            [30, GROUND - 6],
        ]),
    );
    await tab.answered();
    await assertAgrees(tab, host, "lockstep");
    await host.apply({ type: "set", paused: false });

    await lay();
    await tab.stroke([[60, GROUND]]);
    await tab.canvas.focus();
    await seeSandFly(async () => {
        for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) {
            await page.keyboard.press(key);
        }
    });
    await tab.answered();

    await lay();
    await tab.button("Blast").click();
    await tab.moveTo([50, GROUND + 2]);
    const ring = await page.locator("#brush-ring").boundingBox();
    const cell = (await tab.canvas.boundingBox()).width / WIDTH;
    assert.equal(Math.round(ring.width / cell), 2 * 21 + 1);
    await seeSandFly(() => tab.stroke([[50, GROUND + 2]]));
    await lay();
    await seeSandFly(() => tab.canvas.press("Space"));
    await page.keyboard.press("Control+z");
    await socket.until("the undo", () => socket.received("done").length > 0);
    await assertAgrees(tab, host, "lockstep");
    assert.equal((await tab.data()).resyncs, "0");

    await tab.button("Host").click();
    await tab.button("World").click();
    await page.getByText("Gravity pulls on whatever is thrown").waitFor();
    await tab.button("Rules").click();
    await page.getByLabel("Blasts and pushing").click();
    await host.until("the bar", () => host.messages.some((it) => it.force === false));
});

test("a finger blasts, and is told what stops it", async (t) => {
    const { host, seeSandFly, url } = await openPit(t);
    await host.apply(rect("wall", 0, 0, 20, 20));
    const tab = await visit(t, browser, `${url}?mode=delta`, { device: PHONE });
    const tap = async (...cell) => {
        const { x, y } = await tab.locate(...cell);
        await tab.page.touchscreen.tap(x, y);
    };
    await tab.button("Force").tap();
    await tab.button("Blast").tap();
    await tap(10, 10);
    await hasShown(tab.page, "#toast", "no blast can break wall");
    await seeSandFly(() => tap(50, GROUND + 2));

    host.send({ type: "room", barred: ["dynamite"] });
    await host.next("room");
    await tap(50, GROUND);
    await hasShown(tab.page, "#toast", "barred dynamite, and blasts with it");
    host.send({ type: "room", force: false });
    await tab.page.getByText("A host has barred Blast").waitFor();
    assert.equal(await tab.button("Force").count(), 0);
    await assertAgrees(tab, host, "delta");
    assert.equal((await tab.data()).resyncs, "0");
});

test("a classic room offers neither, nor pieces, and its gravity is for bodies", async (t) => {
    const { room, url } = await openPit(t, { materials: { base: "classic" } });
    const tab = await visit(t, browser, `${url}#key=${room.key}`);
    assert.equal(await tab.page.locator("[value=Blast], [value=Push]").count(), 0);
    await tab.button("Bodies").click();
    assert.equal(await tab.page.locator("[value=Loosen], [value=Fix]").count(), 0);
    await tab.button("Host").click();
    await tab.button("World").click();
    await tab.page.getByText("Gravity pulls on springs").waitFor();
});
