// A newcomer's hints, the chat, a painter's speed buttons, and the clean view's extras.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ask } from "../support/answers.js";
import { hasLoaded, hasShown, launchBrowser, openPage, visit } from "../support/browser.js";
import { scanQrCode } from "../support/qr.js";
import { openRoom, rect } from "../support/room.js";

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

const addressOf = ({ server, name }) => new URL(`/r/${name}`, server.url).href;

test("a newcomer gets hints once, then talks, pauses, is muted, and moderates as a co-host", async (t) => {
    const room = await openRoom(t, { width: 128, height: 72 });
    const host = await room.join({ key: room.key, name: "Teacher" });
    const bo = await room.join({ name: "Bo" });
    await ask(host, { type: "scene", scene: "acid" });
    const tab = await visit(t, browser, addressOf(room));
    const { page } = tab;
    const hint = page.locator("#hint");
    assert.match(await hint.textContent(), /^Press and drag to pour.*glass/);
    await tab.stroke([[9, 9]]);
    await page.reload();
    await tab.state("live");
    assert.ok(await hint.isHidden());
    assert.ok(await tab.button("Chat").isHidden());

    host.send({ type: "say", text: "Welcome" });
    await hasShown(page, "#announcements", "Teacher says: Welcome");
    await tab.button("Chat").click();
    await page.getByText("Chat is off").waitFor();
    await ask(host, { type: "room", chat: true, controls: true });
    const field = page.getByLabel("Your message");
    await field.fill("あ".repeat(167));
    await field.press("Enter");
    await page.getByText("too long").waitFor();
    await field.fill("");
    const input = await page.context().newCDPSession(page);
    await input.send("Input.imeSetComposition", {
        text: "すな",
        selectionStart: 2,
        selectionEnd: 2,
    });
    await page.keyboard.press("Enter");
    await input.send("Input.insertText", { text: "砂" });
    const heard = bo.next("said");
    await page.keyboard.press("Enter");
    const { text, player } = await heard;
    assert.equal(text, "砂");

    const markup = "<img src=x>\u202e";
    bo.keepPointing(20, 20);
    await page.locator(".cursor bdi").waitFor();
    bo.send({ type: "say", text: markup });
    await page.locator(`.cursor[data-said="${markup}"]`).waitFor({ state: "attached" });
    assert.equal(await page.locator("#chat-list li > p > bdi").last().textContent(), markup);
    await ask(host, { type: "player", player, muted: true });
    await page.getByText("A host has muted you.").waitFor();
    assert.ok(await field.isHidden());

    await ask(host, { type: "player", player, role: "host" });
    const told = bo.next("you");
    await tab.button("Mute Bo").click();
    assert.equal((await told).muted, true);
    await tab.button("Remove this message").last().click();
    await page.locator("#chat-list", { hasNotText: "img" }).waitFor();
    assert.equal(await page.locator('.cursor[data-said*="img"]').count(), 0);

    await ask(host, { type: "player", player, role: "painter" });
    for (const [name, key, value] of [
        ["Slow motion", "slow", 4],
        ["Pause", "paused", true],
    ]) {
        const change = bo.next("settings");
        await tab.button(name).click();
        assert.equal((await change).settings[key], value);
    }
});

test("the share panel's switches make a clean view that shows an invite only if asked", async (t) => {
    const room = await openRoom(t, { visibility: "invite" });
    const host = await room.join({ key: room.key, name: "Streamer" });
    await host.draw(rect("wall", 0, 0, 1, 1));
    host.keepPointing(20, 20);
    const { page } = await visit(t, browser, `${addressOf(room)}#key=${room.key}`);
    await page.locator("#share-button").click();
    for (const label of ["Show cursors", "Show the invite", "Transparent"]) {
        await page.getByLabel(label).check();
    }
    const link = await page.getByLabel("Link", { exact: true }).inputValue();
    const embed = await page.getByLabel("Embed").inputValue();
    const screen = await openPage(t, browser, embed);
    const scan = async () => {
        await hasLoaded(screen.locator("#join img"));
        return scanQrCode(await screen.locator("#join img").screenshot());
    };
    assert.equal(await scan(), link);
    await screen.locator(".cursor bdi", { hasText: "Streamer" }).waitFor();
    await screen.waitForFunction(() => {
        const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 2, 1);
        return data[3] === 255 && data[7] === 0;
    });

    await screen.goto(embed.replace("join=invite", "join=1"));
    assert.equal(await scan(), addressOf(room));
    assert.ok(!(await screen.content()).includes(link.split("=")[1]));
});
