// Host links, invites and the admin's link, as people use them, behind a path prefix.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { hasLoaded, hasShown, launchBrowser, openPage, visit } from "../support/browser.js";
import { proxyUnder } from "../support/proxies.js";
import { scanQrCode } from "../support/qr.js";
import { sandtable, startServer, waitUntil } from "../support/server.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

const live = (page) => page.locator("#status[data-state=live]").waitFor();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

test("an invite-only room works in full by its link, until that is replaced", async (t) => {
    const server = await startServer({ test: t });
    const root = await proxyUnder(t, server, "/sand");
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
    const host = await openPage(t, browser, root, { prepare });
    await host.getByLabel("Size").selectOption("320x180");
    await host.getByLabel("Who can join").selectOption("invite");
    await host.getByRole("button", { name: /^Empty/ }).click();
    await live(host);
    const address = host.url();
    await press(host, "Share");
    const field = host.getByLabel("Link", { exact: true });
    const link = await field.inputValue();
    const [, invite] = link.split("#invite=");
    await hasLoaded(host.getByAltText("QR code"));
    assert.equal(scanQrCode(await host.getByAltText("QR code").screenshot()), link);
    const screen = await openPage(t, browser, await host.getByLabel("Embed").inputValue());
    await screen.locator("canvas[data-tick]").waitFor();

    const guest = await openPage(t, browser, address, { prepare });
    await guest.getByText("This room is invite-only").waitFor();
    await guest.goto(link);
    await live(guest);
    assert.equal(guest.url(), address);
    await press(guest, "History");
    const downloading = guest.waitForEvent("download");
    await guest.getByText("Download the recording").click();
    assert.equal((await sandtable(["replay", await (await downloading).path()])).status, 0);
    await guest.getByText("Watch the replay").click();
    await guest.locator("body[data-state=ready]").waitFor();
    await guest.locator("#fork-button").click();
    await press(guest, "Make a room");
    assert.match(await guest.getByLabel("Players").inputValue(), /#invite=\w{32}$/);
    await guest.goto(address);
    await live(guest);

    await press(host, "New invite");
    await press(host, "Replace it");
    await guest.getByText("your link no longer opens it").waitFor();
    await waitUntil("the new link", async () => (await field.inputValue()) !== link);
    await guest.goto(await field.inputValue());
    await live(guest);

    await host.goto(root);
    await press(host, "Yours");
    await hasLoaded(host.locator("#rooms .card", { hasText: "invite-only" }).locator("img"));
    assert.deepEqual(
        asked.filter((url) => url.includes(invite)),
        [],
    );
});

test("a host keeps the room through a stale link, and through replacing their own", async (t) => {
    const server = await startServer({ test: t });
    const room = await server.createRoom({ width: 64, height: 36 });
    const address = `${server.url}r/${room.name}`;
    const { page } = await visit(t, browser, `${address}#key=${room.host_key}`);
    const hostKey = async () => {
        await page.reload();
        await live(page);
        await press(page, "Share");
        await page.getByText(/^Your host link/).click();
        return (await page.locator("#share details input").inputValue()).split("#key=")[1];
    };
    await page.goto(`${address}#key=mistyped`);
    await hasShown(page, "#toast", "key does not fit");
    assert.equal(await hostKey(), room.host_key);

    await press(page, "New host link");
    // The panel is made anew from the change's answer, and again once the page is back in the room.
    const answers = ["POST", "GET"].map(async (method) => {
        const isIt = (it) => it.url().endsWith("/access") && it.request().method() === method;
        await (await page.waitForResponse(isIt)).finished();
    });
    await Promise.all([...answers, press(page, "Replace it")]);
    await hasShown(page, "#toast", "has a new host link");
    await page.getByLabel("Access").selectOption("invite");
    await press(page, "Make it invite-only");
    await page.getByRole("button", { name: "New invite" }).waitFor();
    const status = async (key) =>
        (await server.request("GET", `/api/rooms/${room.name}`, { key })).status;
    assert.deepEqual([await status(await hostKey()), await status(room.host_key)], [200, 403]);
    await live(page);
});

test("the admin's link opens the making of rooms, and is never offered for sharing", async (t) => {
    const server = await startServer({ test: t, args: ["--room-makers", "admin"] });
    const link = readFileSync(`${server.dataFolder}/admin-link.txt`, "utf8").trim();
    const page = await openPage(t, browser, server.url);
    await page.locator("#gallery").waitFor({ state: "hidden" });
    await page.goto(link);
    await page.getByRole("button", { name: "Leave admin" }).waitFor();
    assert.equal(page.url(), server.url);
    await page.getByRole("button", { name: /^Empty/ }).click();
    await live(page);

    await page.goto(`${server.url}r/main`);
    await live(page);
    await press(page, "Share");
    await page.getByText(/^Your host link/).click();
    await page.getByText("here as the admin").waitFor();
    assert.equal(await page.locator("#share details input").count(), 0);

    await page.goto(server.url);
    await press(page, "Leave admin");
    await page.locator("#gallery").waitFor({ state: "hidden" });
});
