// The bar that lies over the palette while Select, Parts or Text is in hand.

import { byId, create, createIcon } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { announce } from "../announce.js";

/**
 * @param {string} label
 * @param {() => void} action
 * @param {{ icon?: string, keys?: string }} options With an icon, the label is written small.
 */
export function button(label, action, { icon, keys } = {}) {
    const it = icon
        ? create("button", "pictured", createIcon(icon), label)
        : create("button", "", label);
    it.type = "button";
    it.addEventListener("click", action);
    if (keys) {
        it.title = `${label} (${keys})`;
        it.setAttribute("aria-keyshortcuts", keys.replace("Ctrl", "Control"));
    }
    return it;
}

/**
 * The button that Enter presses, from a field too.
 * @param {string} label
 */
export const mainButton = (label) => create("button", "main", label);

/** @param {Node[]} controls */
export const row = (...controls) => create("div", "row", ...controls);

export class Bar {
    #form = create("form", "");
    #line = create("p", "");
    #onSubmit = () => {};

    constructor() {
        this.#form.id = "workbench";
        this.#form.hidden = true;
        this.#form.setAttribute("aria-label", t`Select, parts and text`);
        this.#form.addEventListener("submit", (event) => {
            event.preventDefault();
            this.#onSubmit();
        });
        byId("toolbar", HTMLElement).before(this.#form);
    }

    /**
     * @param {string} line What to do now.
     * @param {Node[]} contents
     * @param {() => void} onSubmit
     */
    show(line, contents, onSubmit = () => {}) {
        this.#giveUpFocus();
        this.#form.replaceChildren(this.#line, ...contents);
        this.#form.hidden = false;
        this.#onSubmit = onSubmit;
        this.say(line);
    }

    /** @param {string} line */
    say(line) {
        if (this.#line.textContent !== line) {
            this.#line.textContent = line;
            announce(line);
        }
    }

    /**
     * Presses the button that has a key, as a shortcut does.
     * @param {string} keys
     */
    press(keys) {
        const found = [...this.#form.querySelectorAll("button")].find(
            (it) => it.getAttribute("aria-keyshortcuts")?.toLowerCase() === keys,
        );
        found?.click();
        return found !== undefined;
    }

    hide() {
        this.#giveUpFocus();
        this.#form.hidden = true;
        this.#form.replaceChildren();
        this.#line.textContent = "";
    }

    #giveUpFocus() {
        if (document.activeElement?.closest("#workbench, #toolbar")) {
            byId("world", HTMLElement).focus();
        }
    }
}
