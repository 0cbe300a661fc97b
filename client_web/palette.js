// The shelves of the palette: groups of choices, their tabs, and a search across them all.

import { announce } from "./announce.js";
import { byId, create } from "./dom.js";

/**
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {string} help
 * @property {() => Element} picture
 * @property {() => void} choose
 */

/** @param {Choice} choice */
export function buttonFor({ value, label, help, picture, choose }) {
    const button = create("button", "", picture(), create("span", "label", label));
    button.value = value;
    button.title = `${label}: ${help}`;
    button.addEventListener("click", choose);
    return button;
}

/**
 * @param {HTMLElement} row
 * @param {string | undefined} value
 */
export function markPressed(row, value) {
    for (const button of row.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", String(button.value === value));
    }
}

/**
 * @param {string} heading
 * @param {Choice[]} choices
 */
function shelfOf(heading, choices) {
    const row = create("div", "", ...choices.map(buttonFor));
    const shelf = create("fieldset", "", create("legend", "", heading), row);
    shelf.name = heading;
    return shelf;
}

/**
 * Names come before descriptions: "lava" finds lava first, and then all that it acts on.
 * @param {Choice[]} choices
 * @param {string} query In lower case.
 */
function matching(choices, query) {
    /** @param {Choice} choice */
    const rank = ({ label, help }) =>
        [
            label.toLowerCase().startsWith(query),
            label.toLowerCase().includes(query),
            help.toLowerCase().includes(query),
        ].indexOf(true);
    return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

/**
 * Most mice have no way to scroll sideways.
 * @param {HTMLElement} row
 */
export function scrollByWheel(row) {
    const scroll = (/** @type {WheelEvent} */ { deltaY }) => row.scrollBy(deltaY, 0);
    row.addEventListener("wheel", scroll, { passive: true });
}

/** A wide screen shows the open shelf alone. A phone scrolls through them all. */
export class Palette {
    #tabs = byId("groups", HTMLElement);
    #shelves = byId("materials", HTMLElement);
    #search = byId("search", HTMLInputElement);
    /** @type {Map<string, Choice[]>} */
    #groups = new Map();
    #openGroup = "";
    /** @type {string | undefined} */
    #chosen;
    #scrolledTo = 0;

    constructor() {
        this.#search.addEventListener("input", () => this.#fill());
        this.#search.addEventListener("keydown", (event) => this.#onSearchKey(event));
        this.#shelves.addEventListener("scroll", () => this.#followScroll());
        scrollByWheel(this.#tabs);
        scrollByWheel(this.#shelves);
    }

    /** @param {Map<string, Choice[]>} groups */
    setGroups(groups) {
        this.#groups = groups;
        const tabs = [...groups.keys()].map((group) => {
            const tab = create("button", "", group);
            tab.value = group;
            tab.addEventListener("click", () => this.#open(group));
            return tab;
        });
        this.#tabs.replaceChildren(...tabs);
        this.#fill();
    }

    /** @param {string | undefined} value */
    mark(value) {
        this.#chosen = value;
        markPressed(this.#shelves, value);
    }

    /** Opens the group that holds what is marked, or else the first. */
    reveal() {
        const groups = [...this.#groups];
        const home = groups.find(([, all]) => all.some(({ value }) => value === this.#chosen));
        this.#open((home ?? groups[0])?.[0] ?? "");
    }

    #fill() {
        const query = this.#search.value.trim().toLowerCase();
        if (query) {
            const found = matching([...this.#groups.values()].flat(), query);
            const outcome = found.length ? `${found.length} found` : "Nothing found";
            const shelf = shelfOf(outcome, found);
            if (this.#shelves.querySelector("fieldset")?.name !== outcome) {
                announce(outcome);
            }
            shelf.className = "open found";
            this.#shelves.replaceChildren(shelf);
            markPressed(this.#tabs, undefined);
        } else {
            this.#shelves.replaceChildren(...[...this.#groups].map((each) => shelfOf(...each)));
            this.#scrollTo(this.#markOpen(this.#openGroup));
        }
        this.mark(this.#chosen);
    }

    /** @param {string} group */
    #open(group) {
        if (this.#search.value) {
            this.#search.value = "";
            this.#fill();
        }
        this.#scrollTo(this.#markOpen(group));
    }

    /** @param {string} group */
    #markOpen(group) {
        this.#openGroup = group;
        markPressed(this.#tabs, group);
        const tab = [...this.#tabs.querySelectorAll("button")].find(({ value }) => value === group);
        if (tab) {
            this.#tabs.scrollLeft = tab.offsetLeft - (this.#tabs.clientWidth - tab.offsetWidth) / 2;
        }
        const shelves = [...this.#shelves.querySelectorAll("fieldset")];
        for (const shelf of shelves) {
            shelf.classList.toggle("open", shelf.name === group);
        }
        return shelves.find(({ name }) => name === group);
    }

    /** @param {HTMLElement | undefined} shelf */
    #scrollTo(shelf) {
        this.#shelves.scrollTo(0, shelf?.offsetTop ?? 0);
        this.#scrolledTo = this.#shelves.scrollTop;
    }

    /** The last shelves cannot reach the top, so a tab's own scrolling must not overrule it. */
    #followScroll() {
        const { scrollTop, clientHeight } = this.#shelves;
        if (scrollTop === this.#scrolledTo || this.#search.value) {
            return;
        }
        this.#scrolledTo = scrollTop;
        const shelf = [...this.#shelves.querySelectorAll("fieldset")].find(
            ({ offsetTop, offsetHeight }) =>
                offsetTop + offsetHeight > scrollTop + clientHeight / 4,
        );
        if (shelf && shelf.name !== this.#openGroup) {
            this.#markOpen(shelf.name);
        }
    }

    /** @param {KeyboardEvent} event */
    #onSearchKey(event) {
        if (event.key === "Enter" && this.#search.value.trim()) {
            this.#shelves.querySelector("button")?.click();
        } else if (event.key !== "Escape") {
            return;
        }
        event.preventDefault();
        this.reveal();
        byId("world", HTMLElement).focus();
    }
}
