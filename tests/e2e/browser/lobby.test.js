// The lobby, sharing and the clean view, as on a LAN: over plain HTTP, outside a secure context.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { hasLoaded, hasShown, launchBrowser, openPage, PHONE, visit } from "../support/browser.js";
import { join } from "../support/client.js";
import { proxyUnder } from "../support/proxies.js";
import { scanQrCode } from "../support/qr.js";
import { startServer, waitUntil } from "../support/server.js";

const HOST = "sandtable.test";
const MOST_PAGE_BYTES = 150_000;
const MOST_STEPPER_BYTES = 160_000;

let browser;
let server;
before(async () => {
    browser = await launchBrowser([`--host-resolver-rules=MAP ${HOST} 127.0.0.1`]);
    server = await startServer();
});
after(() => Promise.all([browser.close(), server.stop()]));

const onLan = (url) => url.replace("127.0.0.1", HOST);
const smallRoom = (options) => server.createRoom({ width: 64, height: 36, ...options });

test("one click makes a room to draw in and share, with nothing from elsewhere", async (t) => {
    const root = onLan(await proxyUnder(t, server, "/sand"));
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
    const page = await openPage(t, browser, root, { prepare });
    const secure = await page.evaluate(() => [isSecureContext, "clipboard" in navigator]);
    assert.deepEqual(secure, [false, false]);

    const { scenes } = (await server.request("GET", "/api/scenes")).body;
    const names = scenes.map((scene) => scene.name);
    const valuesOf = async (selector) => {
        await page.locator(selector).first().waitFor({ state: "attached" });
        return page.locator(selector).evaluateAll((all) => all.map((each) => each.value));
    };
    assert.deepEqual(await valuesOf("#scenes button"), names);
    await page.getByLabel("Size").selectOption("320x180");
    await page.getByRole("button", { name: /^Empty/ }).dblclick();
    await page.locator("#status[data-state=live]").waitFor();
    const [room, ...others] = (await server.request("GET", "/api/lobby?search=Empty")).body.rooms;
    assert.deepEqual([room.scene, room.width, others], ["empty", 320, []]);
    const link = `${root}r/${room.name}`;
    assert.equal(page.url(), link);
    await page.locator("#host-button").click();
    assert.deepEqual(await valuesOf('#scene option:not([value=""])'), names);
    await page.locator("#host-close").click();

    const witness = await join(t, server.socketUrl(room.name));
    await page.locator("#world").click();
    await witness.until("the host's sand", () => witness.count("sand") > 0);

    await page.getByRole("button", { name: "Share" }).click();
    const code = page.getByAltText("QR code");
    await hasLoaded(code);
    assert.equal(scanQrCode(await code.screenshot()), link);
    assert.equal(await page.getByLabel("Embed").inputValue(), `${link}?view=clean`);
    const hostLink = page.locator("#share details input");
    assert.ok(await hostLink.isHidden(), "the key is folded away");
    const key = (await hostLink.inputValue()).replace(`${link}#key=`, "");
    assert.equal((await join(t, server.socketUrl(room.name), { key })).welcome.role, "host");
    await page.getByRole("button", { name: "Copy" }).first().click();

    await page.getByRole("link", { name: "All rooms" }).click();
    await page.locator(`a.card[href$="${room.name}"]`).getByText("Host").waitFor();
    await page.getByLabel("Title").press("Control+V");
    assert.equal(await page.getByLabel("Title").inputValue(), link);
    assert.deepEqual(
        asked.filter((url) => !url.startsWith(root)),
        [],
    );
});

test("a phone's lobby shows pictures, head counts and titles as text, and finds rooms", async (t) => {
    const title = `<b>Busy</b> ${"W".repeat(80)}`;
    const busy = await smallRoom({ title });
    for (let i = 0; i < 9; i++) {
        await smallRoom({ title: `Group ${i}` });
    }
    await join(t, server.socketUrl(busy.name));
    const players = async () => (await server.request("GET", "/api/lobby")).body.players;
    await waitUntil("the head count", async () => (await players()) === 1);

    const page = await openPage(t, browser, onLan(server.url), { device: PHONE });
    const cards = page.locator("#rooms .card");
    await cards.first().getByText("1 here").waitFor();
    assert.equal(await cards.first().locator("strong").textContent(), title);
    await hasLoaded(cards.first().locator("img"));
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(width, PHONE.viewport.width);

    assert.equal(await cards.count(), 8);
    await page.getByRole("button", { name: "Show more" }).tap();
    await cards.getByText("Group 0").waitFor();
    await page.getByLabel("Find a room").fill("group 7");
    await cards.nth(1).waitFor({ state: "detached" });
    assert.match(await cards.textContent(), /Group 7/);

    const error = { code: "server_full", message: "there are too many rooms" };
    await page.route("**/api/rooms", (route) => route.fulfill({ status: 503, json: { error } }));
    // A phone may still be scrolling to the search, and a tap is aimed before it lands.
    await page.getByRole("button", { name: /^Empty/ }).press("Enter");
    await hasShown(page, "#trouble[role=alert]", error.message);
});

test("the clean view fills another site's frame with the world, and cannot draw", async (t) => {
    const room = await smallRoom();
    const witness = await join(t, server.socketUrl(room.name));
    const page = await openPage(t, browser, `${server.url}healthz`);
    const source = onLan(`${server.url}r/${room.name}?view=clean`);
    await page.setContent(`<iframe src="${source}" width="480" height="270"></iframe>`);
    const frame = page.frameLocator("iframe");
    await frame.locator("canvas[data-tick]").waitFor();

    const shown = await frame
        .locator("body *")
        .evaluateAll((all) =>
            all
                .filter((each) => each.checkVisibility({ visibilityProperty: true }))
                .map((each) => [each.id, each.clientWidth, each.clientHeight]),
        );
    assert.deepEqual(shown, [["world", 480, 270]]);

    const sent = await frame.locator("body").evaluateHandle(() => {
        const types = [];
        const { send } = WebSocket.prototype;
        WebSocket.prototype.send = function (text) {
            types.push(JSON.parse(text).type);
            send.call(this, text);
        };
        return types;
    });
    await page.locator("iframe").click();
    await page.keyboard.press("Tab");
    await page.keyboard.press("Space");
    const { tick } = await witness.draw({ type: "rect", material: "wall", x: 0, y: 0, w: 9, h: 9 });
    const canvas = frame.locator("canvas");
    await waitUntil("the wall", async () => (await canvas.getAttribute("data-tick")) >= tick);
    assert.deepEqual(await sent.evaluate((types) => types.filter((type) => type !== "seen")), []);
});

test("another site's frame gets no controls, even by a query that fools the server", async (t) => {
    const room = await smallRoom();
    const page = await openPage(t, browser, `${server.url}healthz`);
    const source = onLan(`${server.url}r/${room.name}?x=1;view=clean`);
    await page.setContent(`<iframe src="${source}"></iframe>`);
    const frame = page.frameLocator("iframe");
    await frame.locator("canvas[data-tick]").waitFor();
    assert.equal(await frame.locator("button:visible").count(), 0);
});

test("a host's first visit, up to a stroke that lands, weighs at most 150 KB in all", async (t) => {
    const room = await smallRoom();
    const url = onLan(`${server.url}r/${room.name}#key=${room.host_key}`);
    const requests = [];
    const prepare = (page) => page.on("request", (request) => requests.push(request));
    const { page } = await visit(t, browser, url, { prepare });
    await page.locator("#host-button").waitFor();
    const picture = await page.locator("canvas").getAttribute("data-checksum");
    await page.locator("canvas").click();
    await page.locator(`canvas:not([data-checksum="${picture}"])`).waitFor();

    // A file that is asked for twice, as the icon is, comes from the cache the second time.
    const urls = requests.map((request) => request.url());
    const files = requests.filter((request, i) => urls.indexOf(request.url()) === i);
    const sizes = await Promise.all(files.map((request) => request.sizes()));
    const total = (part) => sizes.reduce((sum, size) => sum + size[part], 0);
    const [bytes, headers] = [total("responseBodySize"), total("responseHeadersSize")];
    t.diagnostic(`${files.length} files of ${bytes} bytes, and ${headers} bytes of HTTP headers`);
    assert.deepEqual(
        urls.flatMap((each) => each.match(/\w+\.wasm/) ?? []),
        ["decoder.wasm"],
    );
    assert.ok(files.length < 10, `it takes ${files.length} requests, and the stepper is one more`);
    const unweighed = files.filter((_, i) => !(sizes[i].responseBodySize > 0));
    assert.deepEqual(
        unweighed.map((request) => request.url()),
        [],
    );
    assert.ok(bytes + headers <= MOST_PAGE_BYTES, `it weighs ${bytes + headers} bytes`);
});

test("the stepper, which company or a busy world makes a page fetch, weighs at most 160 KB", async (t) => {
    const { headers } = await fetch(`${server.url}static/lockstep.wasm`);
    const bytes = Number(headers.get("content-length"));
    t.diagnostic(`${bytes} bytes`);
    assert.ok(bytes > 0 && bytes <= MOST_STEPPER_BYTES, `it weighs ${bytes} bytes`);
});
