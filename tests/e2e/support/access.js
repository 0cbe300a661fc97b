// Whether everyone can use a page: what axe-core finds, and what a thumb can press.
import assert from "node:assert/strict";
import axe from "axe-core";
import { isLaidOut } from "./browser.js";

const THUMB_PIXELS = 44;

/** The serious and critical faults of what the page shows now, or of one part of it. */
export async function seriousFaults(page, selector = "html") {
    if (!(await page.evaluate(() => "axe" in window))) {
        await page.evaluate(axe.source);
    }
    const { violations, passes } = await page.evaluate(
        (part) => window.axe.run(part, { resultTypes: ["violations"] }),
        selector,
    );
    assert.ok(passes.length > 0, `axe-core checked nothing in ${selector}`);
    return violations
        .filter(({ impact }) => ["serious", "critical"].includes(impact))
        .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

/** Runs in the page. It scrolls only what a finger could. */
function tryControls(part, least) {
    const controls = [...part.querySelectorAll("a, button, input, select, summary")].filter(
        (control) => control.checkVisibility({ visibilityProperty: true }),
    );
    const faults = controls.flatMap((control) => {
        const target = control.type === "checkbox" ? control.closest("label") : control;
        for (let box = target.parentElement; box; box = box.parentElement) {
            const [inner, outer] = [target, box].map((each) => each.getBoundingClientRect());
            const { overflowX, overflowY } = getComputedStyle(box);
            const by = (overflow, start, size) =>
                overflow === "auto"
                    ? inner[start] + inner[size] / 2 - outer[start] - outer[size] / 2
                    : 0;
            box.scrollBy(by(overflowX, "x", "width"), by(overflowY, "y", "height"));
        }
        const { x, y, width, height } = target.getBoundingClientRect();
        const name = control.id || control.name || control.textContent.trim();
        if (Math.round(Math.min(width, height)) < least) {
            return `${name} is ${width} by ${height}`;
        }
        // The middle of each side, just inside it.
        const points = [
            [x + 2, y + height / 2],
            [x + width - 2, y + height / 2],
            [x + width / 2, y + 2],
            [x + width / 2, y + height - 2],
        ];
        // A phone lets a page grow past its screen, and finds elements there too.
        const { clientWidth, clientHeight } = document.documentElement;
        const isClear = ([left, top]) =>
            left < clientWidth &&
            top < clientHeight &&
            target.contains(document.elementFromPoint(left, top));
        return points.every(isClear) ? [] : `${name} is covered or off the screen`;
    });
    return { count: controls.length, faults };
}

/** The controls within `selector` that are too small for a thumb, covered or out of reach. */
export async function thumbFaults(page, selector) {
    await isLaidOut(page);
    const { count, faults } = await page.locator(selector).evaluate(tryControls, THUMB_PIXELS);
    assert.ok(count > 0, `${selector} shows no control`);
    return faults;
}
