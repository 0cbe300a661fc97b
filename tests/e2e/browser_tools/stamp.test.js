// Stamping the kinds of picture that people have, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { launchBrowser, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";
import { waitUntil } from "../support/server.js";

const [WIDTH, HEIGHT] = [160, 100];

test("an image keeps what it shows when it is stamped", async (t) => {
    const browser = await launchBrowser();
    const room = await openRoom(t, { width: WIDTH, height: HEIGHT });
    const witness = await room.join({ key: room.key });
    const sent = [];
    const prepare = (it) =>
        it.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
    const { page } = await visit(t, browser, `${room.server.url}r/${room.name}`, { prepare });
    t.after(() => browser.close());

    /** A PNG that `draw` paints in a canvas of this size. */
    async function png(width, height, draw) {
        const url = await page.evaluate(`(() => {
            const canvas = Object.assign(document.createElement("canvas"), ${JSON.stringify({ width, height })});
            (${draw})(canvas.getContext("2d"));
            return canvas.toDataURL();
        })()`);
        return { mimeType: "image/png", buffer: Buffer.from(url.split(",")[1], "base64") };
    }

    async function stamp(file) {
        await witness.draw(rect("empty", 0, 0, WIDTH, HEIGHT));
        await page.locator("#stamp-file").setInputFiles({ name: "picture", ...file });
        await page.getByLabel("Scale").fill("80");
        await page.getByRole("button", { name: "Stamp it" }).click({ force: true });
        await witness.until("the stamp", () => witness.count("empty") < WIDTH * HEIGHT);
    }

    await t.test("an SVG, with no size of its own", async () => {
        const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0h2v1H0z" fill="#e01010"/></svg>`;
        await stamp({ mimeType: "image/svg+xml", buffer: Buffer.from(svg) });
        assert.equal(witness.count("red_wall"), 80 * 40);
    });

    await t.test("its tiles are one group, which lands in one tick", async () => {
        await waitUntil("the last tile", () =>
            sent.some((text) => JSON.parse(text).more === false),
        );
        const tiles = sent.map((text) => JSON.parse(text)).filter(({ type }) => type === "stamp");
        assert.deepEqual(
            tiles.map(({ more }) => more),
            [true, true, true, true, true, false],
        );
    });

    await t.test("the hairlines of a large drawing", async () => {
        await stamp(
            await png(2000, 1000, (it) => {
                it.fillStyle = "white";
                it.fillRect(0, 0, 2000, 1000);
                it.fillStyle = "black";
                for (let x = 103; x < 2000; x += 200) {
                    it.fillRect(x, 0, 1, 1000);
                }
            }),
        );
        assert.equal(witness.count("black_wall"), 10 * 40);
        assert.equal(witness.count("white_wall"), 70 * 40);
    });

    await t.test("the shading of a photo", async () => {
        await stamp(
            await png(800, 400, (it) => {
                it.fillStyle = it.createLinearGradient(0, 0, 800, 0);
                it.fillStyle.addColorStop(0, "#303030");
                it.fillStyle.addColorStop(1, "#e0e0e0");
                it.fillRect(0, 0, 800, 400);
            }),
        );
        const greens = new Map(
            witness.welcome.materials.map(({ id, colors }) => [
                id,
                Number.parseInt(colors[0].slice(3, 5), 16),
            ]),
        );
        for (let band = 0; band < 10; band++) {
            let sum = 0;
            for (let cell = 0; cell < 8 * 40; cell++) {
                const [x, y] = [40 + 8 * band + (cell % 8), 30 + (cell >> 3)];
                sum += greens.get(witness.picture[y * WIDTH + x]);
            }
            const wanted = 0x30 + ((0xe0 - 0x30) * (band + 0.5)) / 10;
            assert.ok(Math.abs(sum / 320 - wanted) < 6, `band ${band} is ${sum / 320}`);
        }
    });

    await t.test("a black logo, which the ground would hide", async () => {
        await stamp(await png(80, 40, (it) => it.fillRect(0, 10, 20, 20)));
        assert.equal(witness.count("black_wall"), 20 * 20);
        assert.equal(witness.count("white_wall"), 4 * 20);
    });
});
