// The replay page in real Chromium.
import { openPage } from "./browser.js";

class ReplayPage {
    constructor(page) {
        this.page = page;
    }

    button(name) {
        return this.page.getByRole("button", { name, exact: true });
    }

    /** Waits for "empty" or "ready". */
    state(name) {
        return this.page.locator(`body[data-state=${name}]`).waitFor();
    }

    /** Picks a file, as the page's own button would. */
    pick(name, buffer) {
        return this.page.locator("#file").setInputFiles({ name, mimeType: "", buffer });
    }

    /** Waits until the page rests on a picture, and returns its { tick, checksum }. */
    async rest() {
        const found = await this.page.waitForFunction(() => {
            const { ariaBusy, dataset } = document.querySelector("canvas");
            const isPaused = document.querySelector("#play").ariaLabel === "Play";
            const isAtRest = document.body.dataset.state === "ready" && ariaBusy === "false";
            return isPaused && isAtRest && { ...dataset, tick: Number(dataset.tick) };
        });
        return found.jsonValue();
    }

    /** Presses keys, and then rests. */
    async press(...keys) {
        for (const key of keys) {
            await this.page.keyboard.press(key);
        }
        return this.rest();
    }

    async pause() {
        await this.state("ready");
        await this.page.evaluate(() => document.querySelector("#play[aria-label=Pause]")?.click());
        return this.rest();
    }

    /** Drags along the timeline, through these shares of its length, and then rests. */
    async scrub(...shares) {
        const { x, y, width, height } = await this.page.locator("#timeline").boundingBox();
        const moveTo = (share) => this.page.mouse.move(x + share * width, y + height / 2);
        await moveTo(shares[0]);
        await this.page.mouse.down();
        for (const share of shares.slice(1)) {
            await moveTo(share);
        }
        await this.page.mouse.up();
        return this.rest();
    }
}

/** Takes the arguments of visit(). */
export async function visitReplay(test, browser, url, how) {
    return new ReplayPage(await openPage(test, browser, url, how));
}

/** A `prepare` that makes the page believe that its browser lacks SIMD. */
export function withoutSimd(page) {
    return page.addInitScript(() => {
        WebAssembly.validate = () => false;
    });
}
