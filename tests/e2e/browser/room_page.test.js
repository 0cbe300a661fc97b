// The web client in real Chromium, against the real server. A Node client in the same room says
// what is true.
import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { after, before, test } from "node:test";
import { bigPack } from "../support/big_pack.js";
import { hasShown, launchBrowser, PHONE, visit } from "../support/browser.js";
import { join } from "../support/client.js";
import { KEYFRAME, parseHeader } from "../support/frames.js";
import { damaging } from "../support/lockstep.js";
import { proxyUnder } from "../support/proxies.js";
import { openRoom, rect } from "../support/room.js";
import { startServer } from "../support/server.js";

const [WIDTH, HEIGHT] = [97, 61];

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** A new room, with a host's Node client in it as the `witness`. */
async function watchedRoom(t, options) {
    const room = await openRoom(t, { width: WIDTH, height: HEIGHT, ...options });
    const witness = await room.join({ key: room.key, name: "Witness" });
    const url = `${room.server.url}r/${room.name}`;
    return {
        witness,
        open: (how) => visit(t, browser, url, how),
        openOnDeltas: (how) => visit(t, browser, `${url}?mode=delta`, how),
        openAsHost: (how) => visit(t, browser, `${url}#key=${room.key}`, how),
        sees: (material, count) =>
            witness.until(`${count} of ${material}`, () => witness.count(material) === count),
        seesOver: (material, count) =>
            witness.until(`over ${count} of ${material}`, () => witness.count(material) > count),
    };
}

/** Pauses the world, and asserts that the page shows the witness's picture, cell for cell. */
async function assertShows(page, witness) {
    const { tick, checksum } = await witness.draw({ type: "set", paused: true });
    assert.equal((await page.reach(tick)).checksum, checksum);
    const colors = new Map(witness.welcome.materials.map((each) => [each.id, each.colors]));
    const pixels = await page.pixels();
    witness.picture.forEach((id, i) => {
        const color = `#${pixels.toString("hex", 4 * i, 4 * i + 3)}`;
        assert.ok(colors.get(id).includes(color), `cell ${i} holds ${id} but shows ${color}`);
    });
}

test("two pages draw, and show the same world", async (t) => {
    const room = await watchedRoom(t);
    const pages = await Promise.all([room.openOnDeltas(), room.openOnDeltas()]);
    await pages[1].choose("Water", 6);
    await pages[0].stroke([
        [10, 10],
        [40, 15],
    ]);
    await pages[1].stroke([
        [80, 10],
        [55, 20],
    ]);
    await room.seesOver("sand", 0);
    await room.seesOver("water", 0);
    for (const page of pages) {
        await page.answered();
    }
    for (const page of pages) {
        await page.button("3 here").waitFor();
        await assertShows(page, room.witness);
        const { mode, resyncs } = await page.data();
        assert.deepEqual({ mode, resyncs }, { mode: "delta", resyncs: "0" });
    }
    assert.deepEqual(await pages[0].pixels(), await pages[1].pixels());
});

test("a damaged or lost frame is caught, counted and healed", async (t) => {
    const room = await watchedRoom(t);
    let damage = null;
    const damageOnce = (message) => {
        // Only a frame with cells is this long.
        const isTarget = damage && Buffer.isBuffer(message) && message.length > 16;
        const passed = isTarget && message[0] !== KEYFRAME ? damage(message) : message;
        if (passed !== message) {
            damage = null;
        }
        return passed;
    };
    const page = await room.openOnDeltas(damaging(damageOnce));
    const flip = (frame, at) => frame.map((byte, i) => (i === at ? byte ^ 0x10 : byte));
    // A flipped bit among the cells can be harmless, as in the length of a run of empty ones.
    const withWrongCells = (frame) => {
        const header = frame.subarray(0, -parseHeader(frame).body.length);
        const wall = room.witness.welcome.materials.find(({ name }) => name === "wall");
        const wallInTheCorner = [1, 2, (1 << 2) | 1, wall.id];
        return Buffer.from([header[0], 0, ...header.subarray(2), ...wallInTheCorner]);
    };
    const damages = [
        withWrongCells,
        (frame) => flip(frame, 7), // the checksum
        (frame) => flip(frame, 1), // the flags
        (frame) => frame.subarray(0, -3),
        () => null,
    ];
    for (const [i, each] of damages.entries()) {
        damage = each;
        await room.witness.apply({ type: "set", paused: false });
        await room.witness.draw(rect("sand", 15 * i, 0, 14, 20, { density: 50 }));
        await page.page.locator(`canvas[data-resyncs="${i + 1}"]`).waitFor();
        await assertShows(page, room.witness);
    }
    assert.equal((await page.data()).resyncs, String(damages.length));
});

test("a held pointer keeps pouring, and stops when it is let go", async (t) => {
    const room = await watchedRoom(t);
    const page = await room.open();
    await page.choose("Sand", 2);
    await page.moveTo([48, 3]);
    await page.page.mouse.down();
    await room.seesOver("sand", 3 * 13); // a brush of radius 2 covers 13 cells
    await page.page.mouse.up();

    // Once the page's next command shows, so has all that it poured.
    await page.choose("Wall", 0);
    await page.stroke([[0, 0]]);
    await room.sees("wall", 1);
    const poured = room.witness.count("sand");
    await room.witness.frameFrom(room.witness.tick + 10);
    assert.equal(room.witness.count("sand"), poured);
});

test("a fast stroke leaves no gap, and the right button erases", async (t) => {
    const room = await watchedRoom(t);
    const page = await room.open();
    const cells = [
        [0, 0],
        [WIDTH - 1, 0],
        [WIDTH - 1, HEIGHT - 1],
        [0, HEIGHT - 1],
        [0, 0],
    ];
    await page.choose("Wall", 0);
    await page.stroke(cells);
    await room.sees("wall", 2 * (WIDTH + HEIGHT) - 4);
    await page.stroke(cells, "right");
    await room.sees("wall", 0);
});

test("a pen draws", async (t) => {
    const room = await watchedRoom(t);
    const page = await room.open({ device: PHONE });
    await page.choose("Wall", 0);
    const devices = await page.page.context().newCDPSession(page.page);
    for (const [type, x] of Object.entries({ mousePressed: 0, mouseMoved: 9, mouseReleased: 9 })) {
        const pen = { type, pointerType: "pen", button: "left", ...(await page.locate(x, 0)) };
        await devices.send("Input.dispatchMouseEvent", pen);
    }
    await room.sees("wall", 10);
});

test("every material of a big pack can be chosen on a phone, and the world stays put", async (t) => {
    const room = await watchedRoom(t, { materials: bigPack });
    const page = await room.open({ device: PHONE });
    const box = await page.canvas.boundingBox();
    for (const group of new Set(bigPack.materials.map((material) => material.group))) {
        await page.button(group).tap();
        const shown = await page.page
            .locator("#materials .open button")
            .evaluateAll((buttons) => buttons.map((button) => button.value));
        const members = room.witness.welcome.materials.filter(
            (material) => material.group === group && !material.variant_of,
        );
        assert.deepEqual(
            shown,
            members.map(({ name }) => name),
        );
    }
    for (const name of ["Solids", "Brick", "Colour", "Black brick"]) {
        await page.button(name).tap();
    }
    assert.deepEqual(await page.canvas.boundingBox(), box);
    await page.canvas.tap();
    await room.seesOver("black_brick", 0);
});

test("a host's link is wiped and remembered, and opens the panel", async (t) => {
    const room = await watchedRoom(t);
    const page = await room.openAsHost();
    assert.equal(new URL(page.page.url()).hash, "");
    await page.page.reload();
    await page.button("Host").click();
    await page.button("World").click();

    const changed = room.witness.next("settings");
    await page.page.getByLabel("Fall speed").fill("3");
    assert.equal((await changed).settings.fall, 3);
    await page.button("Pause").click();
    await page.button("Resume").waitFor();

    await room.witness.draw(rect("wall", 0, 0, WIDTH, HEIGHT));
    await page.button("Clear").click();
    await page.button("Clear it").click();
    await room.sees("wall", 0);
});

test("a wrong key joins as a painter, and names stay text", async (t) => {
    const { server, name } = await openRoom(t, { title: "<i>Dunes</i>" });
    const page = await visit(t, browser, `${server.url}r/${name}#key=wrong`);
    await hasShown(page.page, "#toast", "key does not fit");
    assert.equal(await page.button("Host").count(), 0);
    await page.page.getByRole("heading", { name: "<i>Dunes</i>" }).waitFor();

    await page.button("1 here").click();
    const field = page.page.getByLabel("Your name");
    await field.fill("\u200b\u3164");
    await field.press("Enter");
    assert.match(await field.evaluate((it) => it.validationMessage), /name that others can see/);
    await field.fill("<b>Ada</b>");
    await page.button("Save").click();
    await page.page.getByRole("listitem").getByText("<b>Ada</b>").waitFor();
});

test("a page comes back by itself after the server restarts", async (t) => {
    const server = await startServer({ test: t });
    const page = await visit(t, browser, `${server.url}r/main`);
    await server.stop();
    await page.state("reconnecting");
    await server.start();
    await page.state("live");

    const witness = await join(t, server.socketUrl());
    const walls = witness.count("wall");
    await page.choose("Wall", 3);
    await page.stroke([[300, 150]]);
    await witness.until("the page's wall", () => witness.count("wall") > walls);
});

test("a page whose room was lost with the server's data says so", async (t) => {
    const { server, name } = await openRoom(t);
    const page = await visit(t, browser, `${server.url}r/${name}`);
    await server.stop();
    rmSync(server.dataFolder, { recursive: true });
    await server.start();
    await page.state("closed");
    await page.page.getByText("no longer here").waitFor();
});

test("a page works under a path prefix, and says so when its room is deleted", async (t) => {
    const { server, name, key } = await openRoom(t);
    const base = await proxyUnder(t, server, "/games/sand");
    const page = await visit(t, browser, `${base}r/${name}`);
    assert.equal(await page.canvas.getAttribute("width"), String(WIDTH));

    await server.request("DELETE", `/api/rooms/${name}`, { key });
    await page.state("closed");
    assert.match(await page.page.locator("#banner").innerText(), /deleted/);
});
