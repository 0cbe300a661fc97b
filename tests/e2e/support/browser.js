// Room pages in real Chromium, seen and handled as a person would.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { PATIENCE_MS } from "./server.js";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

export function launchBrowser(args = []) {
    return chromium.launch({ args, executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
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

    /** The canvas's RGBA bytes, once what has been verified is drawn. */
    async pixels() {
        const text = await this.canvas.evaluate(async (canvas) => {
            await new Promise(requestAnimationFrame);
            const { width, height } = canvas;
            return canvas.getContext("2d").getImageData(0, 0, width, height).data.join();
        });
        return Buffer.from(text.split(","));
    }

    /** The middle of a cell, on the screen. */
    locate(cellX, cellY) {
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

/** The same for a room's page, which is live on return. */
export async function visit(test, browser, url, how) {
    const roomPage = new RoomPage(await openPage(test, browser, url, how));
    await roomPage.state("live");
    return roomPage;
}
