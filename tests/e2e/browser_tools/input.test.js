// Fingers, pens, layouts and input methods in real Chromium. A Node client says what was drawn.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, PHONE, visit } from "../support/browser.js";
import { openRoom } from "../support/room.js";

const WIDTH = 97;
const [ALT, CTRL] = [1, 2];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

async function devicesOf(page) {
    const session = await page.context().newCDPSession(page);
    return {
        touch: (type, ...points) =>
            session.send("Input.dispatchTouchEvent", {
                type,
                touchPoints: points.map((point, id) => ({ id, ...point })),
            }),
        /** Both are down, and the second is this much later than it really is. */
        touchLate: (seconds, first, second) =>
            session.send("Input.dispatchTouchEvent", {
                type: "touchStart",
                touchPoints: [first, second].map((point, id) => ({ id, ...point })),
                timestamp: Date.now() / 1000 + seconds,
            }),
        pen: (type, point) =>
            session.send("Input.dispatchMouseEvent", {
                ...{ type, pointerType: "pen", button: "left" },
                ...point,
            }),
        key: (key, code, modifiers = 0) =>
            session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, code, modifiers }),
        compose: (text) =>
            session.send("Input.imeSetComposition", { text, selectionStart: 1, selectionEnd: 1 }),
    };
}

/** A paused room, and its host's page, which holds a brush of wall, one cell wide. */
async function openEasel(t, how) {
    const room = await openRoom(t, { title: "Пляж" });
    const witness = await room.join({ key: room.key, name: "Straße" });
    await witness.apply({ type: "set", paused: true });
    const url = `${room.server.url}r/${room.name}`;
    const easel = await visit(t, browser, `${url}#key=${room.key}`, how);
    await easel.choose("Wall", 0);
    const nameAt = (x, y) =>
        witness.welcome.materials.find(({ id }) => id === witness.picture[y * WIDTH + x]).name;
    return {
        ...{ room, url, witness, easel, page: easel.page },
        ...(await devicesOf(easel.page)),
        seesAt: (material, x, y) =>
            witness.until(`${material} at ${x}, ${y}`, () => nameAt(x, y) === material),
        async press(...keys) {
            for (const key of keys) {
                await easel.page.keyboard.press(key);
            }
        },
    };
}

test("a touch that was not meant to draw is taken back, and nothing else", async (t) => {
    const { easel, witness, touch, touchLate, pen, seesAt } = await openEasel(t, { device: PHONE });
    const rest = async (x, y) => {
        const point = await easel.locate(x, y);
        await touch("touchStart", point);
        await seesAt("wall", x, y);
        return point;
    };
    await rest(10, 10);
    await touch("touchEnd");

    await t.test("the first finger of a slow pinch", async () => {
        for (const seconds of [0.4, 5]) {
            await touchLate(seconds, await rest(40, 30), await easel.locate(60, 30));
            await seesAt("empty", 40, 30);
            await touch("touchEnd");
        }
    });
    await t.test("but not a line that a second finger only ends", async () => {
        await rest(30, 40);
        const end = await easel.locate(59, 40);
        await touch("touchMove", end);
        await seesAt("wall", 59, 40);
        await touchLate(5, end, await easel.locate(80, 20));
        await touch("touchEnd");
    });
    await t.test("a palm before the pen", async () => {
        await rest(70, 50);
        await pen("mousePressed", await easel.locate(20, 20));
        await pen("mouseReleased", await easel.locate(24, 20));
        await seesAt("wall", 24, 20);
        await seesAt("empty", 70, 50);
        await touch("touchEnd");
    });
    await t.test("a palm that the system rejects", async () => {
        await rest(80, 50);
        await touch("touchCancel");
        await seesAt("empty", 80, 50);
    });
    await t.test("an undo of a stroke that the room lacks spares the last one", async () => {
        await witness.apply({ type: "rect", material: "wall", x: 0, y: 0, w: 1, h: 1, stroke: 5 });
        await seesAt("wall", 0, 0);
        witness.send({ type: "undo", stroke: 6, seq: ++witness.seq });
        await witness.until("a refusal", () =>
            witness.messages.some(({ code }) => code === "nothing_to_undo"),
        );
    });
    assert.equal(witness.count("wall"), 1 + 30 + 5 + 1);
});

test("the keyboard", async (t) => {
    const { room, url, easel, page, witness, key, compose, press, seesAt } = await openEasel(t);
    const pressedIn = (row) => page.locator(`${row} [aria-pressed=true]`).getAttribute("value");

    await t.test("works the tools on any layout, and leaves chords alone", async () => {
        await key("д", "KeyL");
        assert.equal(await pressedIn("#tools"), "Line");
        await key("и", "KeyB", CTRL);
        await key("b", "KeyB", ALT);
        assert.equal(await pressedIn("#tools"), "Line");
        await key("b", "KeyN"); // Dvorak
        assert.equal(await pressedIn("#tools"), "Brush");
        await key("ъ", "BracketRight");
        await key("]", "Digit6", ALT);
        await key("]", "Digit9", CTRL | ALT);
        assert.equal(await page.locator("#radius").inputValue(), "3");
        await page.locator("#radius").fill("0");
    });

    await t.test("changes the tool under a pen that is down", async () => {
        await easel.stroke([[10, 10]]);
        await press("Enter", "Shift+ArrowRight", "Shift+ArrowRight");
        await seesAt("wall", 12, 10);
        await press("e", "Shift+ArrowLeft");
        await seesAt("empty", 11, 10);
        await press("l", "Shift+ArrowDown", "Shift+ArrowRight", "r", "Enter");
        await seesAt("wall", 11, 11);
        assert.equal(witness.count("wall"), 1 + 4);
    });

    await t.test("keeps the pen down and in sight through zooming and panning", async () => {
        const assertInSight = async () => {
            const ring = await page.locator("#brush-ring.pen").boundingBox();
            const stage = await page.locator("#stage").boundingBox();
            assert.ok(ring.x > stage.x && ring.x < stage.x + stage.width, `at ${ring.x} across`);
            assert.ok(ring.y > stage.y && ring.y < stage.y + stage.height, `at ${ring.y} down`);
        };
        const pan = Array(6).fill("Alt+ArrowRight");
        await press("Shift+ArrowRight", "l", "Enter", "+", "+");
        await assertInSight();
        await page.locator("#zoom-in").click();
        await easel.stroke([[16, 14]], "middle");
        await press(...pan);
        await assertInSight();
        await press("Shift+ArrowRight", "Enter");
        await seesAt("wall", 14, 11);
        assert.equal(witness.count("wall"), 5 + 2);
        await press(...pan);
        await assertInSight();
    });

    await t.test("leaves Enter and Esc to an input method", async () => {
        const staysIn = async (field) => {
            await field.fill("");
            for (const name of ["Enter", "Escape"]) {
                await compose("s");
                await press(name);
                assert.ok(await field.evaluate((it) => it.matches(":focus") && it.value !== ""));
            }
            await field.fill("");
        };
        await staysIn(page.locator("#search"));
        await page.locator("#me").click();
        await staysIn(page.locator("#name"));
        await easel.button("Host").click();
        await staysIn(page.getByLabel("Find a player"));
    });

    await t.test("finds things whatever their case and width", async () => {
        await page.getByLabel("Find a player").fill("ＳＴＲＡＳＳＥ");
        await page.locator("#host").getByText("Straße").waitFor();
        await page.locator("#search").fill("ｓａｎｄ");
        assert.equal(await page.locator("#materials button").first().getAttribute("value"), "sand");
        await page.goto(room.server.url);
        for (const isMine of [false, true]) {
            await page.locator("#search").fill("nowhere");
            await page.getByText("No room matches.").waitFor();
            if (isMine) {
                await page.locator("#mine").click();
            }
            await page.locator("#search").fill("пляж");
            await page.locator("#rooms").getByText("Пляж").waitFor();
        }
    });

    await t.test("works a replay on any layout", async () => {
        await page.goto(`${url}/replay`);
        const speed = page.locator("#speed");
        const cursors = page.locator("#cursors");
        await page.locator("body[data-state=ready]").waitFor();
        await key("с", "KeyC");
        assert.equal(await cursors.getAttribute("hidden"), "");
        const before = await speed.inputValue();
        await key("+", "Digit1", ALT);
        assert.notEqual(await speed.inputValue(), before);
    });
});
