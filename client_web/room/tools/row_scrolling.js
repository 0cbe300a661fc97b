// Most mice have no way to scroll sideways, so a long row takes the wheel, and may have arrows.

import { create, createIcon } from "../../shared/dom.js";

const ARROWS = [
    { side: "before", sign: -1, icon: "M14.5 6l-6 6 6 6" },
    { side: "after", sign: 1, icon: "M9.5 6l6 6-6 6" },
];
const PAGE_SHARE = 0.7;
/** A row ends in padding, which is not worth scrolling to. */
const SLACK_PIXELS = 24;

/** @param {HTMLElement} row */
export function scrollByWheel(row) {
    const scroll = (/** @type {WheelEvent} */ { deltaY }) => row.scrollBy(deltaY, 0);
    row.addEventListener("wheel", scroll, { passive: true });
}

/**
 * An arrow at each end that has more beyond it. The keyboard needs none: a row follows the focus.
 * @param {HTMLElement} row
 */
export function createArrows(row) {
    const arrows = ARROWS.map(({ side, sign, icon }) => {
        const arrow = create("span", `row-arrow ${side} of-${row.id}`, createIcon(icon));
        arrow.addEventListener("click", () =>
            row.scrollBy({ left: sign * PAGE_SHARE * row.clientWidth, behavior: "smooth" }),
        );
        return arrow;
    });
    const update = () => {
        arrows[0].hidden = row.scrollLeft < 1;
        arrows[1].hidden = row.scrollWidth - row.clientWidth - row.scrollLeft <= SLACK_PIXELS;
    };
    row.addEventListener("scroll", update);
    new ResizeObserver(update).observe(row);
    new MutationObserver(update).observe(row, { childList: true, attributes: true, subtree: true });
    return arrows;
}
