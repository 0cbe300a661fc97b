// Drawing, zooming and stamping in real Chromium. A Node client in the same room says what is true.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, PHONE, stopClock, visit } from "../support/browser.js";
import { pngSize } from "../support/png.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";

const [WIDTH, HEIGHT] = [97, 61];
// It waits for no animation, which makes many clicks cheap.
const AT_ONCE = { force: true };

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A paused room, and a page in it that holds a brush of wall, one cell wide. */
async function openEasel(t, { query = "", ...how } = {}) {
    const room = await openRoom(t, { width: WIDTH, height: HEIGHT });
    const witness = await room.join({ key: room.key, name: "Witness" });
    await witness.apply({ type: "set", paused: true });
    const url = `${room.server.url}r/${room.name}`;
    const page = await visit(t, browser, url + query, how);
    const { mouse, keyboard } = page.page;
    const devices = await page.page.context().newCDPSession(page.page);
    const nameAt = (x, y) =>
        witness.welcome.materials.find(({ id }) => id === witness.picture[y * WIDTH + x]).name;
    await page.choose("Wall", 0);
    return {
        ...{ url, witness, page, mouse, keyboard, nameAt },
        sees: (material, count) =>
            witness.until(`${count} of ${material}`, () => witness.count(material) === count),
        seesAt: (material, x, y) =>
            witness.until(`${material} at ${x}, ${y}`, () => nameAt(x, y) === material),
        touch: (type, ...points) =>
            devices.send("Input.dispatchTouchEvent", {
                type,
                touchPoints: points.map((point, id) => ({ id, ...point })),
            }),
        async press(...keys) {
            for (const key of keys) {
                await keyboard.press(key);
            }
        },
    };
}

/** Waits until a cell of the canvas is, or is not, as dark as an empty one. */
function showsAt({ page }, cell, isPainted) {
    return page.waitForFunction(
        ([[x, y], wanted]) => {
            const context = document.querySelector("#world").getContext("2d");
            return context.getImageData(x, y, 1, 1).data[0] > 40 === wanted;
        },
        [cell, isPainted],
    );
}

/** Turns the wheel over the middle of the stage, until the canvas has at least doubled. */
async function zoomByWheel(page) {
    const { x, y, width, height } = await page.locator("#world").boundingBox();
    await page.mouse.move(x + width / 2, y + height / 2);
    for (let turn = 0; turn < 3; turn++) {
        await page.mouse.wheel(0, -500);
    }
    await page.waitForFunction(
        (least) => document.querySelector("#world").clientWidth > least,
        2.8 * width,
    );
}

async function assertCursorAt(page, [x, y]) {
    await page.waitForFunction(
        ([across, down]) => {
            const world = document.querySelector("#world").getBoundingClientRect();
            const tip = document.querySelector(".cursor")?.getBoundingClientRect();
            const off = [world.x + across * world.width, world.y + down * world.height];
            return tip && Math.hypot(tip.x - off[0], tip.y - off[1]) < 1;
        },
        [(x + 0.5) / WIDTH, (y + 0.5) / HEIGHT],
    );
}

for (const ratio of [1, 1.5, 3]) {
    test(`the corner cells can be hit at pixel ratio ${ratio}, zoomed and rotated`, async (t) => {
        const device = { ...PHONE, deviceScaleFactor: ratio };
        const { page, witness, touch, press, sees, seesAt } = await openEasel(t, { device });
        const panTo = async (x, y) => {
            const keys = [
                x ? "Alt+ArrowRight" : "Alt+ArrowLeft",
                y ? "Alt+ArrowDown" : "Alt+ArrowUp",
            ];
            await page.canvas.focus();
            await press(...Array(8).fill(keys).flat());
        };
        const hitCorners = async (approach) => {
            for (const x of [0, WIDTH - 1]) {
                for (const y of [0, HEIGHT - 1]) {
                    await approach?.(x, y);
                    await touch("touchStart", await page.locate(x, y));
                    await touch("touchEnd");
                    await seesAt("wall", x, y);
                }
            }
            await page.answered();
            assert.equal(witness.count("wall"), 4);
            await witness.draw(rect("empty", 0, 0, WIDTH, HEIGHT));
            await sees("wall", 0);
        };
        await hitCorners();
        const whole = await page.canvas.boundingBox();
        await press("+");
        assert.ok((await page.canvas.boundingBox()).width > 1.5 * whole.width);
        await hitCorners(panTo);

        await page.page.setViewportSize({ width: 640, height: 360 });
        await hitCorners(panTo);
        await press("0");
        await hitCorners();
    });
}

test("a pinch zooms and pans, and paints nothing", async (t) => {
    const prepare = (page) => page.clock.install();
    const { page, witness, touch, seesAt } = await openEasel(t, { device: PHONE, prepare });
    const whole = await page.canvas.boundingBox();
    const { x, y } = await page.locate(48, 30);
    // However busy the machine, the second finger lands as soon after the first as a person's.
    await stopClock(page.page);
    await touch("touchStart", { x: x - 20, y });
    await touch("touchMove", { x: x - 40, y });
    await page.page.clock.runFor(200);
    await touch("touchStart", { x: x - 40, y }, { x: x + 40, y });
    await page.page.clock.resume();
    await touch("touchMove", { x: x - 90, y }, { x: x + 150, y });
    await touch("touchEnd", { x: x - 90, y });
    await touch("touchMove", { id: 1, x: x + 150, y: y + 20 });
    await touch("touchEnd");

    const zoom = (await page.canvas.boundingBox()).width / whole.width;
    assert.ok(Math.abs(zoom - 3) < 0.05, `it zoomed ${zoom} times`);
    const held = await page.locate(48, 30);
    assert.ok(Math.hypot(held.x - x - 30, held.y - y - 20) < 2, "the world slipped");
    await touch("touchStart", await page.locate(50, 33));
    await touch("touchEnd");
    await seesAt("wall", 50, 33);
    assert.equal(witness.count("wall"), 1);
});

for (const mode of ["delta", "lockstep"]) {
    test(`on ${mode}, a stroke shows before the room has it, and a pick reads the picture`, async (t) => {
        const held = [];
        const prepare = (page) =>
            page.routeWebSocket(/ws$/, (socket) => {
                const server = socket.connectToServer();
                socket.onMessage((message) => {
                    const pass = () => server.send(message);
                    return JSON.parse(message).seq ? held.push(pass) : pass();
                });
            });
        const easel = await openEasel(t, { prepare, query: `?mode=${mode}` });
        const { page, witness, press, sees } = easel;
        await page.page.locator(`#world[data-mode=${mode}]`).waitFor();
        await page.stroke([
            [10, 10],
            [29, 10],
        ]);
        await showsAt(page, [20, 10], true);
        assert.equal(witness.count("wall"), 0);

        for (const pass of held) {
            pass();
        }
        held.push = (pass) => pass();
        await sees("wall", 20);
        await witness.draw(rect("water", 60, 40, 1, 1));
        await witness.draw(rect("empty", 0, 0, 40, 20));
        await showsAt(page, [20, 10], false);

        await press("i");
        await page.stroke([[60, 40]]);
        await page.page.getByRole("button", { name: "Water", pressed: true }).waitFor();
    });
}

test("shapes, fill, eraser and hovering paint where they point, also when zoomed", async (t) => {
    const { url, page, witness, mouse, press, sees, seesAt } = await openEasel(t);
    const use = async (name, ...cells) => {
        await page.button(name).click(AT_ONCE);
        await page.stroke(cells);
    };
    await zoomByWheel(page.page);
    await use("Rectangle", [55, 35], [40, 26]);
    await sees("wall", 16 * 10);
    await use("Line", [48, 26], [52, 30], [48, 24]);
    await sees("wall", 16 * 10 + 2);
    await use("Erase", [47, 26], [47, 35]);
    await sees("wall", 15 * 10 + 2);
    await page.button("Wood").click(AT_ONCE);
    await use("Fill", [41, 30]);
    await sees("wood", 7 * 10);

    await press("r");
    await page.moveTo([58, 25]);
    await mouse.down();
    await page.moveTo([60, 28]);
    await showsAt(page, [59, 27], true);
    await press("Escape");
    await mouse.up();
    await showsAt(page, [59, 27], false);

    await press("b", "h");
    await page.moveTo([58, 32]);
    await page.moveTo([61, 32]);
    await seesAt("wood", 61, 32);
    await press("h");
    await page.moveTo([61, 25]);
    await page.stroke([[36, 25]]);
    await seesAt("wood", 36, 25);
    assert.equal(witness.count("wood"), 7 * 10 + 4 + 1);

    witness.keepPointing(55, 26);
    await assertCursorAt(page.page, [55, 26]);

    await page.page.goto("about:blank");
    const replay = await visitReplay(t, browser, `${url}/replay`);
    await replay.pause();
    await replay.press("Home");
    await zoomByWheel(replay.page);
    const boxOf = (selector) => replay.page.locator(selector).boundingBox();
    const { x } = await boxOf("#world");
    await replay.page.mouse.down();
    await replay.page.mouse.move(540, 300);
    await replay.page.mouse.up();
    assert.equal(Math.round((await boxOf("#world")).x - x), -100);
    assert.deepEqual(await boxOf("#cursors"), await boxOf("#world"));
    assert.equal((await replay.rest()).tick, 0, "a drag has started the replay");
    await replay.page.mouse.click(540, 300);
    await replay.page.locator('#world:not([data-tick="0"])').waitFor();
});

test("one can draw with the keyboard alone", async (t) => {
    const { page, keyboard, press, sees, seesAt } = await openEasel(t);
    const world = page.page.getByRole("application", { name: /world/ });
    await page.button("Brush").focus();
    await press("Shift+Tab");
    assert.ok(await world.evaluate((canvas) => canvas === document.activeElement));

    await keyboard.down("Space");
    await press("Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowDown");
    await keyboard.up("Space");
    await seesAt("wall", 50, 31);
    await sees("wall", 4);

    await press("r", "Shift+ArrowDown", "Enter", "Shift+ArrowDown", "Shift+ArrowLeft", "Enter");
    await sees("wall", 8);
    await page.page.getByText("Pen up at 49, 33").waitFor({ state: "attached" });
    await press("Control+z");
    await sees("wall", 4);
});

/** Gives the page a 40 by 20 image, by "drop" or "paste": red, then blue, then a clear strip. */
function handImage({ page }, how, { x, y } = {}) {
    return page.evaluate(
        async ([type, clientX, clientY]) => {
            const context = new OffscreenCanvas(40, 20).getContext("2d");
            context.fillStyle = "#e01010";
            context.fillRect(0, 0, 20, 20);
            context.fillStyle = "#1030e0";
            context.fillRect(20, 0, 15, 20);
            const files = new DataTransfer();
            const png = await context.canvas.convertToBlob();
            files.items.add(new File([png], "flag.png", { type: png.type }));
            const event =
                type === "drop"
                    ? new DragEvent(type, { bubbles: true, dataTransfer: files, clientX, clientY })
                    : new ClipboardEvent(type, { bubbles: true, clipboardData: files });
            document.querySelector("#world").dispatchEvent(event);
        },
        [how, x, y],
    );
}

test("an image is stamped in the nearest colours, and a saved picture stamps back", async (t) => {
    const { page, witness, nameAt, press, sees } = await openEasel(t);
    const bar = page.page.getByRole("form", { name: "Stamp an image" });
    const choose = (name, buffer) =>
        page.page.locator("#stamp-file").setInputFiles({ name, mimeType: "image/png", buffer });
    await handImage(page, "drop", await page.locate(25, 15));
    await page.button("Stamp it").click(AT_ONCE);
    await sees("red_wall", 400);
    await sees("blue_wall", 300);
    assert.deepEqual([nameAt(5, 5), nameAt(39, 24)], ["red_wall", "blue_wall"]);

    await page.reach(witness.tick);
    const [download] = await Promise.all([page.page.waitForEvent("download"), press("s")]);
    const png = readFileSync(await download.path());
    assert.deepEqual(pngSize(png), [19 * WIDTH, 19 * HEIGHT]);

    await handImage(page, "paste");
    await bar.waitFor();
    await page.page.getByLabel("As loose sand").check(AT_ONCE);
    await page.stroke([[70, 45]]);
    await page.button("Stamp it").focus();
    await press("Shift+ArrowLeft", "Enter");
    await sees("red_sand", 400);
    await sees("blue_sand", 300);
    assert.equal(nameAt(49, 35), "red_sand");
    await press("Control+z");
    await sees("empty", WIDTH * HEIGHT - 700);

    await choose("notes.png", Buffer.from("not a picture"));
    await hasShown(page.page, "#toast", "notes.png is not a picture");
    await choose("saved.png", png);
    await bar.waitFor();
    await page.button("Line").click(AT_ONCE);
    await bar.waitFor({ state: "hidden" });

    await choose("saved.png", png);
    await page.page.getByLabel("Scale").fill(String(WIDTH));
    await page.button("Stamp it").click(AT_ONCE);
    await sees("empty", 0);
    assert.deepEqual([nameAt(10, 10), nameAt(30, 10)], ["red_sand", "blue_sand"]);
    assert.equal(witness.count("red_sand"), 400);
});
