// Loosening, fixing and handling pieces, in real Chromium.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { assertAgrees, watchSocket } from "../support/lockstep.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";

const [WIDTH, FLOOR] = [200, 70];
const BLOCK = [20, 10, 12, 8];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A block of wood that hangs over a floor of stone. */
async function openYard(t) {
    const room = await openRoom(t, { width: WIDTH, height: 80 });
    const host = await room.join({ key: room.key });
    const wood = host.welcome.materials.find(({ name }) => name === "wood").id;
    await host.apply(rect("wall", 0, 0, 5, 5));
    await host.apply(rect("stone", 0, FLOOR, WIDTH, 10));
    await host.draw(rect("wood", ...BLOCK));
    const seeBlock = (what, isThere) =>
        host.until(`the block ${what}`, () => {
            const first = host.picture.indexOf(wood);
            return isThere(first % WIDTH, Math.floor(first / WIDTH));
        });
    return { room, host, seeBlock, url: `${room.server.url}r/${room.name}` };
}

const seeOutline = ({ page }, box) =>
    page.waitForFunction((wanted) => {
        const found = document.querySelector("#outline")?.getBBox();
        return (
            wanted === String(found && [found.x + 0.5, found.y + 0.5, found.width, found.height])
        );
    }, String(box));

test("mouse and keys loosen, pin, cut and throw in lockstep, and the replay plays it", async (t) => {
    const { room, host, seeBlock, url } = await openYard(t);
    const socket = watchSocket();
    const tab = await visit(t, browser, `${url}?mode=lockstep#key=${room.key}`, socket);
    const { page } = tab;
    const use = (name) => tab.button(name).click();
    const isRefused = async (cell, reason) => {
        await tab.stroke([cell]);
        await hasShown(page, "#toast", reason);
    };
    await use("Bodies");
    await use("Grab");
    await isRefused([25, 14], "loosen it first");
    await use("Fix");
    await isRefused([25, 14], "that is not loose");
    await use("Loosen");
    await isRefused([2, 2], "wall always stays put");
    await isRefused([25, 9], "nothing solid there");
    await tab.canvas.focus();
    await page.keyboard.press("ArrowDown");
    await seeOutline(tab, BLOCK);
    await page.keyboard.press("Space");
    await seeBlock("on the floor", (_, y) => y === FLOOR - 8);
    await tab.moveTo([25, FLOOR + 2]);
    await seeOutline(tab, [0, FLOOR, WIDTH, 10]);
    await isRefused([25, FLOOR - 3], "loose already");

    await use("Pin");
    for (const count of [1, 0]) {
        await tab.stroke([[25, FLOOR - 3]]);
        await host.until(`${count} axles`, () => host.figures.holds.length === count);
        await tab.reach(host.frames.at(-1).tick);
    }

    // Letting go on the move is left to the room's clock, and not to this machine's.
    await use("Grab");
    await tab.moveTo([25, FLOOR - 3]);
    await page.mouse.down();
    await host.until("a hand", () => host.figures.holds.length === 1);
    await host.apply({ type: "set", paused: true });
    await tab.moveTo([90, 10]);
    await socket.until("the drag's ack", () => {
        const drag = socket.sent("drag").find(({ x }) => x === 90);
        return drag && socket.received("ack").some(({ seq }) => seq >= drag.seq);
    });
    await host.frameFrom((await host.apply({ type: "set", steps: 5 })) + 6);
    const [letGo] = host.figures.holds;
    await page.mouse.up();
    await host.until("no hand", () => host.figures.holds.length === 0);
    host.post({ type: "set", paused: false });
    await seeBlock("thrown", (x) => x > letGo.x + 20);

    await host.apply({ type: "set", paused: true });
    await host.apply(rect("metal", 50, 2, 40, 2, { replace: true }));
    await host.apply({ type: "loosen", x: 50, y: 2 });
    await use("Cut");
    await tab.stroke([
        [70, 0],
        [70, 6],
    ]);
    await use("Fix");
    await tab.moveTo([55, 2]);
    await page.waitForFunction(() => document.querySelector("#outline")?.getBBox().width < 22);

    await use("Host");
    await use("World");
    await page.getByText("on loose pieces and waves").waitFor();
    await page.getByLabel("Things collapse").uncheck();
    await host.until("the setting", () =>
        host.messages.some(({ settings }) => settings?.collapse === false),
    );
    await assertAgrees(tab, host, "lockstep");
    assert.equal((await tab.data()).resyncs, "0");

    const { tick, checksum } = await tab.data();
    const replay = await visitReplay(t, browser, `${url}/replay?t=${tick / 60}#key=${room.key}`);
    const shown = await replay.rest();
    assert.deepEqual([shown.tick, shown.checksum], [Number(tick), checksum]);
});

test("on deltas a finger sees what it will loosen, and acts as it lifts", async (t) => {
    const { host, seeBlock, url } = await openYard(t);
    const tab = await visit(t, browser, `${url}?mode=delta`, { device: PHONE });
    const session = await tab.page.context().newCDPSession(tab.page);
    const touch = async (type, cell) =>
        session.send("Input.dispatchTouchEvent", {
            type,
            touchPoints: cell ? [await tab.locate(...cell)] : [],
        });
    await tab.button("Bodies").tap();
    await tab.button("Loosen").tap();
    await touch("touchStart", [100, FLOOR + 4]);
    await seeOutline(tab, [0, FLOOR, WIDTH, 10]);
    await touch("touchMove", [25, 14]);
    await seeOutline(tab, BLOCK);
    await touch("touchEnd");
    await seeBlock("on the floor", (_, y) => y === FLOOR - 8);
    await seeOutline(tab, undefined);

    const { tick } = await host.draw({ type: "pin", x: 25, y: FLOOR - 4 });
    await tab.reach(tick);
    const [axle] = host.figures.holds;
    const glint = 4 * ((axle.y - 1) * WIDTH + axle.x - 1);
    assert.deepEqual([...(await tab.pixels()).subarray(glint, glint + 3)], [255, 255, 255]);
    await tab.button("Fix").tap();
    await touch("touchStart", [25, FLOOR - 4]);
    await touch("touchEnd");
    await host.until("the axle to go with its piece", () => host.figures.holds.length === 0);

    host.send({ type: "room", bodies: false });
    await tab.page.getByText("A host has barred Fix").waitFor();
    await assertAgrees(tab, host, "delta");
});
