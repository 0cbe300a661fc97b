// The pages' main jobs, once in each browser that the other tests do not use. $SCREENSHOTS names a
// folder for a picture of each step.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { launchBrowser, openPage } from "../support/browser.js";
import { join } from "../support/client.js";
import { launchFirefox } from "../support/firefox.js";
import { rect } from "../support/room.js";
import { startServer, waitUntil } from "../support/server.js";
import { launchWebKit } from "../support/webkit.js";

const skip = !process.env.SANDTABLE_ALL_PLATFORMS && "needs tests/run --platforms";
const SAFARI_15 =
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko) " +
    "Version/15.4 Safari/605.1.15";

function removeWhatSafari15Lacks() {
    delete window.CompressionStream;
    delete window.DecompressionStream;
    delete HTMLElement.prototype.showPopover;
    delete HTMLElement.prototype.inert;
    delete PointerEvent.prototype.getCoalescedEvents;
    WebAssembly.validate = () => false;
}

/** Has those of launchWebKit()'s methods that doMainJobs() needs, and a mouse of its own. */
async function launchLikeSafari15(t) {
    const browser = await launchBrowser();
    const page = await openPage(t, browser, "about:blank", {
        device: { viewport: { width: 1280, height: 800 }, userAgent: SAFARI_15 },
        prepare: (page) => page.addInitScript(removeWhatSafari15Lacks),
    }).finally(() => t.after(() => browser.close()));
    return {
        goto: (url) => page.goto(url),
        run: (action, ...args) => page.evaluate(`(${action})(...${JSON.stringify(args)})`),
        screenshot: () => page.screenshot(),
        async perform([{ actions }]) {
            for (const { type, x, y } of actions) {
                const method = type.replace("pointer", "").toLowerCase();
                await (method === "move" ? page.mouse.move(x, y) : page.mouse[method]());
            }
        },
    };
}

/** Runs in the page. Gives a point at these shares of an element, if nothing covers it there. */
function pointIn(selector, across = 0.5, down = 0.5) {
    const element = document.querySelector(selector);
    element?.scrollIntoView({ block: "nearest" });
    const box = element?.getBoundingClientRect();
    if (!box?.width) {
        return null;
    }
    const [x, y] = [box.x + across * box.width, box.y + down * box.height].map(Math.round);
    return element.contains(document.elementFromPoint(x, y)) ? { x, y } : null;
}

/** Runs in the page. */
function differsFromSky(x, y) {
    const context = document.querySelector("#world").getContext("2d");
    const colourAt = (across) => context.getImageData(across, y, 1, 1).data.join();
    return colourAt(x) !== colourAt(1);
}

async function doMainJobs(t, name, launch) {
    const server = await startServer({ test: t });
    const tab = await launch(t);

    /** Errors count as "not yet", since the page may be between two documents. */
    async function until(action, ...args) {
        let result;
        await waitUntil(`${action.name} ${args}`, async () => {
            result = await tab.run(action, ...args).catch(() => undefined);
            return result;
        });
        return result;
    }
    const exists = (selector) => until((it) => document.querySelector(it) !== null, selector);
    function drag(from, ...rest) {
        const move = (point) => ({ type: "pointerMove", ...point });
        const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
        const actions = [move(from), down, ...rest.map(move), up];
        return tab.perform([{ type: "pointer", id: "mouse", actions }]);
    }
    const click = async (selector) => drag(await until(pointIn, selector));
    async function photograph(step) {
        if (process.env.SCREENSHOTS) {
            writeFileSync(`${process.env.SCREENSHOTS}/${name}-${step}.png`, await tab.screenshot());
        }
    }

    await tab.goto(server.url);
    await exists("#scenes [value=empty]");
    await exists("#main-room:not([hidden])"); // which moves all that is below it
    await photograph("lobby");
    await click("#scenes [value=empty]");
    await exists("#status[data-state=live]");
    await exists("#player-list li"); // their avatars take room in the header
    const room = await tab.run(() => location.pathname.split("/").pop());
    const other = await join(t, server.socketUrl(room));

    await other.apply(rect("wood", 300, 250, 80, 20));
    await until(differsFromSky, 320, 260);

    await click("#materials [value=wall]");
    await drag(await until(pointIn, "#world", 0.2, 0.5), await until(pointIn, "#world", 0.4, 0.5));
    await other.until("the stroke", () => other.count("wall") > 1000);
    await until(differsFromSky, 192, 180);
    await click("#undo");
    await other.until("the undo", () => other.count("wall") === 0);

    await click("#share-button");
    await until(pointIn, "#share.open input");
    await photograph("share");
    await click("#host-button");
    await exists("#share:not(.open)");
    await until(pointIn, "#host-tabs button");
    await photograph("host");

    await click("#history-button");
    await click("#watch");
    await exists("body[data-state=ready]");
    await drag(await until(pointIn, "#timeline", 0.5), await until(pointIn, "#timeline", 0.98));
    await until(differsFromSky, 320, 260);
    await click("#fork-button");
    await until(pointIn, "#fork.open .primary");
    await photograph("replay");
    const fetched = await tab.run(() =>
        performance.getEntriesByType("resource").map((it) => it.name),
    );
    assert.equal(fetched.join().includes("pako.js"), launch === launchLikeSafari15);
}

test("the main jobs work in Chromium without what Safari 15 lacks", (t) =>
    doMainJobs(t, "old", launchLikeSafari15));
test("the main jobs work in WebKit", { skip }, (t) => doMainJobs(t, "webkit", launchWebKit));
test("the main jobs work in Firefox", { skip }, (t) => doMainJobs(t, "firefox", launchFirefox));

test("only Safari 15 gets the wider content security policy that it needs", async (t) => {
    const server = await startServer({ test: t });
    for (const [agent, isWider] of [
        [SAFARI_15, true],
        ["Mozilla/5.0 (iPad; CPU OS 15_8 like Mac OS X) CriOS/125.0 Mobile/15E148", true],
        [SAFARI_15.replace("15.4", "16.0"), false],
    ]) {
        const { headers } = await fetch(`${server.url}r/main`, {
            headers: { "user-agent": agent },
        });
        const policy = headers.get("content-security-policy");
        assert.equal(policy.includes("'unsafe-eval'"), isWider, agent);
        assert.equal(policy.includes("wss:"), isWider, agent);
        assert.match(policy, /frame-ancestors 'self'/);
        assert.match(headers.get("vary"), /user-agent/);
    }
});

test("each page tells a browser that is too old, or has no JavaScript", async (t) => {
    const server = await startServer({ test: t });
    const browser = await launchBrowser();
    const withoutHas = (page) =>
        page.route("**/*.css", async (route) => {
            const response = await route.fetch();
            const body = (await response.text()).replaceAll(":has(", ":unknown(");
            await route.fulfill({ response, body });
        });
    try {
        for (const [how, notice] of [
            [{ prepare: withoutHas }, /too old.*Safari 15\.4/],
            [{ device: { javaScriptEnabled: false } }, /needs JavaScript/],
        ]) {
            const page = await openPage(t, browser, "about:blank", how);
            for (const path of ["", "replay", "r/main"]) {
                await page.goto(server.url + path);
                assert.match(await page.locator(".unsupported:visible").textContent(), notice);
            }
        }
    } finally {
        t.after(() => browser.close());
    }
});
