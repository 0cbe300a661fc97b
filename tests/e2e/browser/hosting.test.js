// What a host does to a whole room, and what those in it then see.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { hasShown, launchBrowser, openPage, PHONE, visit } from "../support/browser.js";
import { connect, join } from "../support/client.js";
import { rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";

const ADMIN_KEY = "the admin's own key";
let browser;
let server;
before(async () => {
    [browser, server] = await Promise.all([
        launchBrowser(),
        startServer({ args: ["--admin-key", ADMIN_KEY] }),
    ]);
});
after(() => Promise.all([browser.close(), server.stop()]));

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const shows = (page, text) => page.getByText(text).filter({ visible: true }).waitFor();
const reaches = (page, state) =>
    page.locator(`#status[data-state=${state}]`).waitFor({ state: "attached" });

async function makeRoom(t, options) {
    const made = await server.createRoom({ width: 96, height: 64, ...options });
    const { name, host_key: key } = made;
    const url = `${server.url}r/${name}`;
    return {
        name,
        key,
        url,
        hostUrl: `${url}#key=${key}`,
        join: (hello) => join(t, server.socketUrl(name), hello),
        access: (key, body) =>
            server.request(body ? "POST" : "GET", `/api/rooms/${name}/access`, { key, body }),
    };
}

test("a host whose new link goes unanswered keeps the room", async (t) => {
    const room = await makeRoom(t, { visibility: "invite" });
    const { page } = await visit(t, browser, room.hostUrl);
    const replace = async (handle) => {
        await page.route("**/access", (route) =>
            route.request().method() === "POST" ? handle(route) : route.continue(),
        );
        await press(page, "New host link");
        await shows(page, "An embed link in OBS or on a web page stops too");
        await press(page, "Replace it");
    };
    await press(page, "Share");
    await page.getByText("Your host link (secret)").click();

    let wish;
    await replace((route) => {
        wish = route.request().postDataJSON();
        return route.abort();
    });
    await hasShown(page, "#toast", "It is safe to try again");
    assert.equal((await room.access(room.key)).status, 200);

    await replace(async (route) => {
        await route.fetch();
        await route.abort();
    });
    await hasShown(page, "#toast", "has a new host link");
    await reaches(page, "live");
    await page.reload();
    await page.getByRole("button", { name: "Host", exact: true }).waitFor();
    assert.equal((await room.access(room.key)).status, 403);

    const before = await room.access(wish.host_key);
    const repeated = await room.access(wish.host_key, wish);
    assert.deepEqual(repeated.body, { ...before.body, host_key: wish.host_key });
    for (const bad of [{ host_key: "1234" }, { host_key: 7 }, { ...wish, new_host_key: true }]) {
        assert.equal((await room.access(wish.host_key, bad)).status, 400);
    }
});

test("arrow keys alone do not open an invite-only room", async (t) => {
    const room = await makeRoom(t, { visibility: "invite" });
    const { page } = await visit(t, browser, room.hostUrl);
    const visibility = async () => (await room.access(room.key)).body.visibility;
    await press(page, "Share");
    const list = page.getByLabel("Access");
    await list.press("ArrowUp");
    await page.keyboard.press("ArrowUp");
    await shows(page, "Anyone can then find the room");
    await press(page, "Cancel");
    assert.deepEqual([await list.inputValue(), await visibility()], ["invite", "invite"]);

    await list.press("ArrowUp");
    await press(page, "Make it unlisted");
    await waitUntil("the change", async () => (await visibility()) === "unlisted");
});

test("a co-host clears and loads, the pause stays, and one press goes back", async (t) => {
    const room = await makeRoom(t, { scene: "hourglass" });
    const owner = await room.join({ key: room.key, name: "Ada" });
    const { page } = await visit(t, browser, room.url);
    owner.send({ type: "player", player: owner.welcome.player + 1, role: "host" });
    await owner.apply({ type: "set", paused: true, gravity: 100 });
    await owner.draw(rect("wood", 0, 0, 3, 1));
    const picture = () => ["wood", "sand", "wall"].map((material) => owner.count(material));
    const settings = async () => (await room.join({ mode: "off" })).welcome.settings;
    const restore = async (button) => {
        const restored = owner.next("restored");
        await press(page, button);
        await owner.frameFrom((await restored).tick);
    };
    const original = picture();
    await press(page, "Host");
    await press(page, "World");
    assert.equal(await page.getByText("Delete this room").isVisible(), false);

    await page.getByLabel("Scene", { exact: true }).selectOption("slope");
    await press(page, "Load");
    await restore("Load it");
    assert.notDeepEqual(picture(), original);
    assert.equal((await settings()).paused, true);
    await restore("Go back");
    assert.deepEqual(picture(), original);

    await press(page, "Clear");
    await page.keyboard.press("Escape");
    await press(page, "Clear");
    await restore("Clear it");
    const { paused, gravity } = await settings();
    assert.deepEqual({ paused, gravity }, { paused: true, gravity: 100 });
    await owner.frameFrom((await owner.apply({ type: "set", paused: false })) + 70);
    assert.deepEqual(picture(), [0, 0, 0], "the hourglass came back");

    await owner.apply({ type: "set", paused: true });
    await restore("Go back");
    assert.deepEqual(picture(), original);
    await page.locator("#go-back").waitFor({ state: "hidden" });
});

test("an address ban blames no latecomer, and a clean view gets in, or back in", async (t) => {
    const room = await makeRoom(t);
    const owner = await room.join({ key: room.key });
    const vandal = await room.join();
    const { player } = vandal.welcome;
    const tell = async (message) => {
        owner.send(message);
        await owner.apply({ type: "set", wind: 0 });
    };
    await tell({ type: "ban", player, address: true });

    const late = await openPage(t, browser, room.url);
    await shows(late, "A host has banned someone on your network");
    await press(late, "Try again");
    await hasShown(late, "#toast", "That did not get you in");

    const identity = "a secret of some length";
    const { welcome } = await room.join({ role: "viewer", identity });
    const painter = await connect(t, server.socketUrl(room.name));
    const refusal = painter.next("error");
    painter.send({ type: "hello", protocol: 1, token: welcome.token, identity });
    assert.equal((await refusal).code, "banned", "watching was a way round the ban");

    const prepare = (page) => page.clock.install();
    const screen = await openPage(t, browser, `${room.url}?view=clean`, { prepare });
    await reaches(screen, "live");
    await tell({ type: "unban", player });
    await press(late, "Try again");
    await reaches(late, "live");

    await room.access(room.key, { visibility: "invite" });
    await shows(late, "This room is invite-only");
    await reaches(screen, "closed");
    await room.access(room.key, { visibility: "public" });
    await screen.clock.fastForward(5000);
    await reaches(screen, "live");
});

test("a room's maker is offered its host link, and deletes it under a guest", async (t) => {
    const host = await openPage(t, browser, server.url);
    await host.getByLabel("Size").selectOption("320x180");
    await host.getByRole("button", { name: /^Empty/ }).click();
    await shows(host, "Keep your host link");
    const downloading = host.waitForEvent("download");
    await press(host, "Save a file");
    const [link] = readFileSync(await (await downloading).path(), "utf8").match(/http\S+/);
    const [url, key] = link.split("#key=");
    const path = `/api/rooms/${url.split("/").at(-1)}/access`;
    assert.equal((await server.request("GET", path, { key })).status, 200);
    await host.locator("#host-link-offer").waitFor({ state: "hidden" });

    const guest = await visit(t, browser, url);
    await press(host, "Host");
    await press(host, "World");
    await press(host, "Delete this room");
    await press(host, "Delete it");
    await shows(guest.page, "A host has deleted this room");
    assert.equal((await server.request("GET", path, { key })).status, 404);
    await guest.page.getByRole("link", { name: "Find another room" }).click();
    await guest.page.waitForURL(server.url);

    const other = await makeRoom(t, { title: "Abandoned" });
    const lobby = guest.page;
    await lobby.reload();
    await lobby.locator("#rooms li").first().waitFor();
    assert.equal(await lobby.getByRole("button", { name: /^Delete/ }).count(), 0);
    await lobby.goto(`${server.url}#key=${encodeURIComponent(ADMIN_KEY)}`);
    await lobby.getByLabel("Find a room").fill("Abandoned");
    await shows(lobby, /^1 room/);
    await press(lobby, "Delete Abandoned");
    await press(lobby, "Delete it");
    await shows(lobby, "No room matches");
    assert.equal((await other.access(other.key)).status, 404);
});

test("a co-host rewinds from the replay, and is offered the host link of a fork", async (t) => {
    const room = await makeRoom(t, { visibility: "invite" });
    const owner = await room.join({ key: room.key });
    const { invite_key } = (await room.access(room.key)).body;
    const { page } = await visit(t, browser, `${room.url}#invite=${invite_key}`, { device: PHONE });
    owner.send({ type: "player", player: owner.welcome.player + 1, role: "host" });
    await page.locator("#host-button:not([hidden])").waitFor({ state: "attached" });

    await page.goto(`${room.url}/replay?t=0`);
    await press(page, "Rewind the room to here");
    const restored = owner.next("restored");
    await press(page, "Rewind for everyone");
    assert.equal((await restored).cause, "rewind");
    await reaches(page, "live");

    await page.goto(`${room.url}/replay?t=0`);
    await page.locator("#fork-button").click();
    await press(page, "Make a room");
    await page.goto(await page.locator("#forks h3 a").getAttribute("href"));
    await shows(page, "Keep your host link");
    const { height } = await page.locator("#host-link-offer").boundingBox();
    assert.ok(height < 80, `the offer is ${height} pixels high`);
});

test("others hear of an undo, unless it is as slight as a stray touch's", async (t) => {
    const room = await makeRoom(t);
    const [slight, far] = [await room.join({ name: "Slight" }), await room.join({ name: "Far" })];
    let tell;
    const prepare = (page) =>
        page.routeWebSocket(/ws$/, (socket) => {
            socket.connectToServer();
            tell = (message) => socket.send(JSON.stringify(message));
        });
    const { page } = await visit(t, browser, room.url, { prepare });
    const undo = { type: "restored", cause: "undo", tick: 600 };
    tell({ ...undo, player: slight.welcome.player, from: 540 });
    tell({ ...undo, player: far.welcome.player, from: 300 });
    await hasShown(page, "#toast", "Far took back a stroke");
    const texts = await page.evaluate(() => window.briefTexts.map(({ text }) => text));
    assert.doesNotMatch(texts.join(), /took back/);
});
