// Room pages in real Chromium, seen and handled as a person would.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { PATIENCE_MS, waitUntil } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** The headless shell is Chromium without windows, and takes half the processor time. */
export function launchBrowser(args = []) {
    const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell";
    return chromium.launch({ args, executablePath });
}

/** Runs in every page, and notes the texts that come into view where they soon go again. */
function noteBriefTexts() {
    window.briefTexts = [];
    new MutationObserver((changes) => {
        for (const { target, addedNodes } of changes) {
            const place = target.closest?.("#toast, #trouble, [role=log], button");
            if (place?.checkVisibility({ visibilityProperty: true })) {
                const text = [...addedNodes].map((node) => node.textContent).join("");
                window.briefTexts.push({ place, text });
            }
        }
    }).observe(document, { childList: true, subtree: true });
}

/**
 * Waits until `text`, a string or a pattern, has shown in a toast, the announcements or a button, as
 * `selector` says. A slow machine may look only once it has gone. Each showing counts once.
 */
export async function hasShown(page, selector, text) {
    await page.waitForFunction(
        ([where, what]) => {
            const found = window.briefTexts.findIndex(
                ({ place, text }) =>
                    place.matches(where) && (what.test?.(text) ?? text.includes(what)),
            );
            return found >= 0 && window.briefTexts.splice(found, 1);
        },
        [selector, text],
    );
}

/** Waits until an image, whose address may yet be unset, has come and is not broken. */
export const hasLoaded = (image) =>
    waitUntil("a picture", () => image.evaluate((it) => it.naturalWidth > 0));

/**
 * The rows of the host's list of players that hold `text`. Letter case counts, or "Bo" would also
 * find a page that happened to name itself "Sunny Jerboa".
 */
export const rowOf = ({ page }, text) =>
    page.locator("#roster-list .person", { hasText: new RegExp(text.replace(/\W/g, "\\$&")) });

/** Whether the page would ask before it is left, as it does while anything is unanswered. */
export const warnsOfLeaving = ({ page }) =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** Stops a page's timers, until `page.clock` runs or resumes them. It must have been installed. */
export async function stopClock({ clock }) {
    const now = Date.now();
    await clock.setFixedTime(now); // or that moment would have passed before the pause
    await clock.pauseAt(now);
}

/** Waits for the page's next layout, in which the world has followed any change of its stage. */
export function isLaidOut(page) {
    return page.evaluate(
        () =>
            new Promise((resolve) => {
                const observer = new ResizeObserver(() => resolve(observer.disconnect()));
                observer.observe(document.documentElement);
            }),
    );
}

class RoomPage {
    constructor(page) {
        this.page = page;
        this.canvas = page.locator("canvas");
    }

    button(name) {
        return this.page.getByRole("button", { name, exact: true });
    }

    /** Waits for a connection state: "live", "reconnecting" or "closed". */
    state(name) {
        return this.page.locator(`#status[data-state=${name}]`).waitFor();
    }

    /** The canvas's data attributes: { mode, resyncs, tick, checksum }. */
    data() {
        return this.canvas.evaluate((canvas) => ({ ...canvas.dataset }));
    }

    /** Waits until the page has verified this tick or a later one, and returns data() of then. */
    async reach(tick) {
        const found = await this.page.waitForFunction((wanted) => {
            const { dataset } = document.querySelector("canvas");
            return Number(dataset.tick) >= wanted && { ...dataset };
        }, tick);
        return found.jsonValue();
    }

    /** Waits until the room has answered all that the page has sent, such as a stroke's end. */
    answered() {
        return waitUntil("the room's answers", async () => !(await warnsOfLeaving(this)));
    }

    /** The canvas's RGBA bytes, once what has been verified is drawn. */
    async pixels() {
        const text = await this.canvas.evaluate(async (canvas) => {
            await new Promise(requestAnimationFrame);
            const { width, height } = canvas;
            return canvas.getContext("2d").getImageData(0, 0, width, height).data.join();
        });
        return Buffer.from(text.split(","));
    }

    /** The RGBA bytes of an image that the server has. */
    async pixelsAt(url) {
        const text = await this.page.evaluate(async (address) => {
            const image = await createImageBitmap(await (await fetch(address)).blob());
            const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
            context.drawImage(image, 0, 0);
            return context.getImageData(0, 0, image.width, image.height).data.join();
        }, url);
        return Buffer.from(text.split(","));
    }

    /** The middle of a cell, on the screen. */
    async locate(cellX, cellY) {
        await isLaidOut(this.page);
        return this.canvas.evaluate(
            (canvas, [x, y]) => {
                const box = canvas.getBoundingClientRect();
                const scale = box.width / canvas.width;
                return { x: box.x + (x + 0.5) * scale, y: box.y + (y + 0.5) * scale };
            },
            [cellX, cellY],
        );
    }

    async moveTo(cell) {
        const { x, y } = await this.locate(...cell);
        await this.page.mouse.move(x, y);
    }

    /** Drags the mouse through these cells, with one event for each. */
    async stroke(cells, button = "left") {
        await this.moveTo(cells[0]);
        await this.page.mouse.down({ button });
        for (const cell of cells.slice(1)) {
            await this.moveTo(cell);
        }
        await this.page.mouse.up({ button });
    }

    async choose(material, radius) {
        await this.button(material).click();
        await this.page.getByLabel("Size").fill(String(radius));
    }
}

/**
 * Opens `url` as a new visitor. `prepare(page)` runs first. An uncaught exception or a breach of the
 * content security policy fails `test` when it ends.
 */
export async function openPage(test, browser, url, { device = DESKTOP, prepare } = {}) {
    const context = await browser.newContext(device);
    context.setDefaultTimeout(PATIENCE_MS);
    await context.addInitScript(noteBriefTexts);
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) {
            faults.push(message.text());
        }
    });
    test.after(async () => {
        await context.close();
        assert.deepEqual(faults, []);
    });
    await prepare?.(page);
    await page.goto(String(url));
    return page;
}

/**
 * The same for a room's page, which on return is live and knows who is here. That list may come half
 * a second after the picture, and until then the page names nobody and announces no arrival.
 */
export async function visit(test, browser, url, how) {
    const roomPage = new RoomPage(await openPage(test, browser, url, how));
    await roomPage.state("live");
    await roomPage.page.locator("#player-list li").first().waitFor({ state: "attached" });
    return roomPage;
}
