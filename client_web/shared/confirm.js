// Asks before an action that affects others. The question stands in the page, next to its cause.

import { create } from "./dom.js";
import { t } from "./language.js";

/** Answers no to the open question, if there is one. */
let withdraw = () => {};

/**
 * Puts a question after `anchor`, in place of any other that is open.
 * @param {Element} anchor
 * @param {string} question
 * @param {string} answer The label of the button that says yes.
 * @returns {Promise<boolean>}
 */
export function confirmAfter(anchor, question, answer, { takesFocus = true } = {}) {
    withdraw();
    const opener = document.activeElement;
    const [yes, no] = [create("button", "sure", answer), create("button", "", t`Cancel`)];
    const text = create("p", "", question);
    text.setAttribute("role", "alert");
    const box = create("div", "question", text, yes, no);
    anchor.after(box);
    box.scrollIntoView({ block: "nearest" });
    if (takesFocus) {
        no.focus();
    }
    return new Promise((resolve) => {
        /** @param {boolean} isSure */
        const settle = (isSure) => {
            if (box.contains(document.activeElement) && opener instanceof HTMLElement) {
                opener.focus();
            }
            box.remove();
            resolve(isSure);
        };
        withdraw = () => settle(false);
        yes.addEventListener("click", () => settle(true));
        no.addEventListener("click", () => settle(false));
        box.addEventListener("keydown", (event) => {
            if (event.key === "Escape") {
                // The panel around it stays open.
                event.preventDefault();
                event.stopPropagation();
                settle(false);
            }
        });
    });
}

export function withdrawQuestion() {
    withdraw();
}
