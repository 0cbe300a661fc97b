// The palette: a section for each group of choices, their tabs, and a search across them all.

import { byId, create } from "../../shared/dom.js";
import { nameIn } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { foldKana, withoutUnfinishedKana } from "../../shared/text_search.js";
import { announce } from "../announce.js";
import { createArrows, scrollByWheel } from "./row_scrolling.js";

/**
 * @typedef {object} Choice
 * @property {string} value
 * @property {string} label
 * @property {string[]} spellings All the names by which a search finds it.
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
 * @param {(string | undefined)[]} values
 */
export function markPressed(row, ...values) {
    for (const button of row.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", String(values.includes(button.value)));
    }
}

/**
 * @param {string} heading
 * @param {Choice[]} choices
 */
function sectionOf(heading, choices) {
    const row = create("div", "", ...choices.map(buttonFor));
    const section = create("fieldset", "", create("legend", "", nameIn("group", heading)), row);
    section.name = heading;
    return section;
}

/**
 * Names come before descriptions: "lava" finds lava first, and then all that it acts on.
 * @param {Choice[]} choices
 * @param {string} query
 */
function matching(choices, query) {
    const wanted = withoutUnfinishedKana(foldKana(query));
    /** @param {Choice} choice */
    const rank = ({ spellings, help }) => {
        const names = spellings.map(foldKana);
        return [
            names.includes(wanted),
            names.some((name) => name.startsWith(wanted)),
            names.some((name) => name.includes(wanted)),
            foldKana(help).includes(wanted),
        ].indexOf(true);
    };
    return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

/** A wide screen shows the open section alone. A phone scrolls through them all. */
export class Palette {
    #tabs = byId("groups", HTMLElement);
    #sections = byId("materials", HTMLElement);
    #search = byId("search", HTMLInputElement);
    /** @type {Map<string, Choice[]>} */
    #groups = new Map();
    #openGroup = "";
    /** @type {(string | undefined)[]} */
    #chosen = [];
    #scrolledTo = 0;
    #onNothingFound;

    /** @param {() => void} onNothingFound */
    constructor(onNothingFound) {
        this.#onNothingFound = onNothingFound;
        this.#search.addEventListener("input", () => this.#fill());
        this.#search.addEventListener("keydown", (event) => this.#onSearchKey(event));
        this.#sections.addEventListener("scroll", () => this.#followScroll());
        scrollByWheel(this.#tabs);
        scrollByWheel(this.#sections);
        this.#sections.after(...[this.#tabs, this.#sections].flatMap(createArrows));
    }

    /** @param {Map<string, Choice[]>} groups */
    setGroups(groups) {
        this.#groups = groups;
        const tabs = [...groups.keys()].map((group) => {
            const tab = create("button", "", nameIn("group", group));
            tab.value = group;
            tab.addEventListener("click", () => this.#open(group));
            return tab;
        });
        this.#tabs.replaceChildren(...tabs);
        this.#fill();
    }

    /** @param {(string | undefined)[]} values A shape and its material are marked together. */
    mark(...values) {
        this.#chosen = values;
        markPressed(this.#sections, ...values);
    }

    /** Opens the group that holds what is marked, or else the first. */
    reveal() {
        const groups = [...this.#groups];
        const home = groups.find(([, all]) => all.some(({ value }) => value === this.#chosen[0]));
        this.#open((home ?? groups[0])?.[0] ?? "");
    }

    #fill() {
        const query = this.#search.value.trim();
        if (query) {
            const found = matching([...this.#groups.values()].flat(), query);
            const outcome = found.length ? t`${found.length} found` : t`Nothing found`;
            const section = sectionOf(outcome, found);
            if (this.#sections.querySelector("fieldset")?.name !== outcome) {
                announce(outcome);
                if (found.length === 0) {
                    this.#onNothingFound();
                }
            }
            section.className = "open found";
            this.#sections.replaceChildren(section);
            markPressed(this.#tabs, undefined);
        } else {
            this.#sections.replaceChildren(...[...this.#groups].map((each) => sectionOf(...each)));
            this.#scrollTo(this.#markOpen(this.#openGroup));
        }
        this.mark(...this.#chosen);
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
        const sections = [...this.#sections.querySelectorAll("fieldset")];
        for (const section of sections) {
            section.classList.toggle("open", section.name === group);
        }
        return sections.find(({ name }) => name === group);
    }

    /** @param {HTMLElement | undefined} section */
    #scrollTo(section) {
        this.#sections.scrollTo(0, section?.offsetTop ?? 0);
        this.#scrolledTo = this.#sections.scrollTop;
    }

    /** The last sections cannot reach the top, so a tab's own scrolling must not overrule it. */
    #followScroll() {
        const { scrollTop, clientHeight } = this.#sections;
        if (scrollTop === this.#scrolledTo || this.#search.value) {
            return;
        }
        this.#scrolledTo = scrollTop;
        const section = [...this.#sections.querySelectorAll("fieldset")].find(
            ({ offsetTop, offsetHeight }) =>
                offsetTop + offsetHeight > scrollTop + clientHeight / 4,
        );
        if (section && section.name !== this.#openGroup) {
            this.#markOpen(section.name);
        }
    }

    /** @param {KeyboardEvent} event */
    #onSearchKey(event) {
        if (event.key === "Enter" && this.#search.value.trim()) {
            this.#sections.querySelector("button")?.click();
        } else if (event.key !== "Escape") {
            return;
        }
        event.preventDefault();
        this.reveal();
        byId("world", HTMLElement).focus();
    }
}
