// The host's panel, under Rules: who may draw, where, with what and how much.

import { MAX_BUDGET_CELLS, MAX_REFILL_CELLS, MAX_REGIONS } from "../../shared/constants.js";
import { byId, create, createIcon } from "../../shared/dom.js";
import { labelOf } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { ERASER } from "../tools/brush_tools.js";
import { swatchOf } from "../tools/swatch.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { Pointing } from "./pointing.js" */
/** @import { Material, Region, Rules, ServerMessage } from "../../shared/messages.js" */
/** @import { Cell } from "../view/view.js" */

// Some twenty seconds of the usual brush, which come back in under two minutes.
const FIRST_BUDGET = { budget: 50_000, refill: 500 };

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Region}
 */
function regionBetween([fromX, fromY], [toX, toY]) {
    const [x, y] = [Math.min(fromX, toX), Math.min(fromY, toY)];
    return { x, y, w: Math.abs(toX - fromX) + 1, h: Math.abs(toY - fromY) + 1 };
}

/** @param {Region} region */
const outlineOf = ({ x, y, w, h }) => `M${x - 0.5} ${y - 0.5}h${w}v${h}h${-w}z`;

/**
 * A list that reads the same is left alone, so that it keeps the focus.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 */
function replaceIfChanged(list, items) {
    if (list.textContent !== items.map(({ textContent }) => textContent).join("")) {
        list.replaceChildren(...items);
    }
}

export class RulesTab {
    #send;
    #freeze = byId("freeze", HTMLButtonElement);
    #newcomers = byId("newcomers", HTMLInputElement);
    #hasBudget = byId("has-budget", HTMLInputElement);
    #protect = byId("protect", HTMLButtonElement);
    #allowed = byId("allowed", HTMLElement);
    /** Each is named after its rule. */
    #fields = [...byId("host-rules", HTMLElement).querySelectorAll("input")].filter(
        ({ name }) => name,
    );
    /** @type {Rules | undefined} As the server last gave them. */
    #confirmed;
    /** @type {Partial<Rules>} On a slow link, a second change must build on the first. */
    #asked = {};
    #unanswered = 0;

    /**
     * @param {PanelContext} context
     * @param {Pointing} pointing
     */
    constructor({ send }, pointing) {
        this.#send = send;
        byId("budget", HTMLInputElement).max = String(MAX_BUDGET_CELLS);
        byId("refill", HTMLInputElement).max = String(MAX_REFILL_CELLS);
        this.#freeze.addEventListener("click", () => this.#set({ frozen: !this.#rules.frozen }));
        this.#newcomers.addEventListener("change", () => {
            this.#set({ newcomers: this.#newcomers.checked ? "painter" : "viewer" });
        });
        this.#hasBudget.addEventListener("change", () => {
            this.#set(this.#hasBudget.checked ? FIRST_BUDGET : { budget: 0 });
        });
        for (const field of this.#fields) {
            field.addEventListener("change", () => {
                if (field.reportValidity()) {
                    const value = field.type === "number" ? field.valueAsNumber : field.checked;
                    this.#set({ [field.name]: value });
                }
            });
        }
        byId("allow-all", HTMLElement).addEventListener("click", () => this.#set({ barred: [] }));
        byId("allow-none", HTMLElement).addEventListener("click", () => {
            this.#set({ barred: this.#materialButtons.map(({ value }) => value) });
        });
        pointing.offer(this.#protect, {
            name: "Protect",
            help: t`Drag over what only hosts may draw on.`,
            dragHelp: t`A region needs a size: press at one corner, and drag to the opposite one.`,
            sketch: (from, to) => outlineOf(regionBetween(from, to)),
            act: (from, to) => {
                this.#set({ regions: [...this.#rules.regions, regionBetween(from, to)] });
            },
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#listMaterials(message.materials);
            this.#confirmed = message.rules;
        } else if (message.type === "room") {
            this.#confirmed = message;
        } else {
            return;
        }
        this.#show();
    }

    /** @returns {Rules} */
    get #rules() {
        return /** @type {Rules} */ ({ ...this.#confirmed, ...this.#asked });
    }

    get #materialButtons() {
        return [...this.#allowed.querySelectorAll("button")];
    }

    /** @param {Partial<Rules>} change */
    async #set(change) {
        Object.assign(this.#asked, change);
        this.#show();
        this.#unanswered++;
        await this.#send({ type: "room", ...change });
        if (--this.#unanswered === 0) {
            this.#asked = {};
            this.#show();
        }
    }

    /** @param {Material[]} materials */
    #listMaterials(materials) {
        /**
         * @param {string} name
         * @param {Element} picture
         * @param {string} label
         */
        const toggle = (name, picture, label) => {
            const button = create("button", "", picture, label);
            button.value = name;
            button.addEventListener("click", () => {
                const { barred } = this.#rules;
                const others = barred.filter((each) => each !== name);
                this.#set({ barred: barred.includes(name) ? others : [...others, name] });
            });
            return button;
        };
        // Those that the palette leaves out are here too: a program can still paint with them.
        const families = materials.filter(
            ({ name, variant_of }) => !variant_of && name !== "empty",
        );
        replaceIfChanged(this.#allowed, [
            toggle("empty", createIcon(ERASER.icon), t`Eraser`),
            ...families.map((each) => toggle(each.name, swatchOf(each), labelOf(each))),
        ]);
    }

    #show() {
        const rules = this.#rules;
        this.#freeze.setAttribute("aria-pressed", String(rules.frozen));
        this.#newcomers.checked = rules.newcomers === "painter";
        this.#hasBudget.checked = rules.budget > 0;
        byId("budget-fields", HTMLElement).hidden = rules.budget === 0;
        for (const field of this.#fields) {
            const value = rules[/** @type {keyof Rules} */ (field.name)];
            if (typeof value === "boolean") {
                field.checked = value;
            } else if (field !== document.activeElement) {
                field.value = String(value);
            }
        }
        for (const button of this.#materialButtons) {
            button.setAttribute("aria-pressed", String(!rules.barred.includes(button.value)));
        }
        this.#protect.disabled = rules.regions.length >= MAX_REGIONS;
        this.#protect.textContent = this.#protect.disabled ? t`No more fit` : t`Add a region`;
        this.#listRegions(rules.regions);
    }

    /** @param {Region[]} regions */
    #listRegions(regions) {
        const rows = regions.map((region, i) => {
            const remove = create("button", "", t`Remove`);
            remove.setAttribute("aria-label", t`Remove region ${i + 1}`);
            remove.addEventListener("click", () => {
                this.#set({ regions: this.#rules.regions.filter((_, at) => at !== i) });
                this.#protect.focus();
            });
            const size = create("small", "", t`${region.w} × ${region.h} cells`);
            return create("li", "row", create("span", "", t`Region ${i + 1}`, " ", size), remove);
        });
        replaceIfChanged(byId("region-list", HTMLElement), rows);
    }
}
