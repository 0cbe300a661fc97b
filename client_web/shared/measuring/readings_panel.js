// The panel with the question, the charts, the instruments and the table, beside a room's world or
// a replay's. It stays open while people work in the world.

import { byId, create, createIcon } from "../dom.js";
import { t } from "../language.js";
import { drawChart } from "./chart.js";
import { createBadge, showMarkers } from "./markers.js";
import { inOwnLanguage, NO_READINGS, presentValueOf, QUANTITIES } from "./readings.js";
import { fillTable } from "./table.js";

/** @import { Instrument, Readings } from "./readings.js" */

export const CROSS_ICON = "M6 6l12 12M18 6L6 18";

/**
 * @param {string} id
 * @param {Node | string} label
 * @param {() => void} onClick
 */
export function createButton(id, label, onClick) {
    const button = Object.assign(create("button", "", label), { id, type: "button" });
    button.addEventListener("click", onClick);
    return button;
}

export class ReadingsPanel {
    element = create("aside", "");
    /** For the page's own controls: under the instruments, beside Save, and at the foot. */
    tools = create("div", "tools");
    actions = create("div", "actions");
    foot = create("div", "");
    /** @type {Readings} In the reader's language. */
    readings = NO_READINGS;
    #opener = byId("measuring-button", HTMLButtonElement);
    #layer = create("div", "layer instruments");
    #question = create("p", "lesson-question");
    #charts = create("div", "");
    #list = create("ul", "");
    #table = create("table", "");
    #details = create("details", "", create("summary", "", t`Table of readings`));
    #listed = "";
    #createName;

    /**
     * @param {() => void} saveCsv
     * @param {(instrument: Instrument) => HTMLElement[]} createName The middle of its row.
     */
    constructor(saveCsv, createName) {
        this.#createName = createName;
        const close = createButton("measuring-close", createIcon(CROSS_ICON), () =>
            this.toggle(false),
        );
        close.setAttribute("aria-label", t`Close`);
        const scroller = Object.assign(create("div", "table", this.#table), { tabIndex: 0 });
        scroller.setAttribute("role", "region");
        scroller.setAttribute("aria-label", t`Table of readings`);
        this.#details.append(scroller);
        this.#details.addEventListener("toggle", () => this.#draw());
        this.actions.append(createButton("save-csv", t`Save as CSV`, saveCsv));
        const parts = [this.#question, this.#charts, this.#list, this.tools, this.actions];
        this.element.append(
            create("div", "head", create("h2", "", t`Measuring`), close),
            create("div", "parts", ...parts, this.#details, this.foot),
        );
        Object.assign(this.element, { id: "measuring", hidden: true, tabIndex: -1 });
        this.element.setAttribute("aria-label", t`Measuring`);
        this.element.addEventListener("keydown", (event) => {
            if (event.key === "Escape" && !(event.target instanceof HTMLTextAreaElement)) {
                this.toggle(false);
            }
        });
        this.#layer.setAttribute("aria-hidden", "true");
        byId("world", HTMLElement).after(this.#layer);
        document.querySelector("main")?.after(this.element);
    }

    /** @param {boolean} isOpen */
    toggle(isOpen, { takesFocus = false } = {}) {
        if (!isOpen && this.element.contains(document.activeElement)) {
            this.#opener.focus();
        }
        this.element.hidden = !isOpen;
        document.body.classList.toggle("measuring", isOpen);
        this.#opener.setAttribute("aria-expanded", String(isOpen));
        this.#draw();
        if (takesFocus) {
            this.element.focus({ preventScroll: true });
        }
    }

    /** @param {Readings} readings All of them. */
    show(readings) {
        this.readings = inOwnLanguage(readings);
        const { instruments, question } = this.readings;
        if (this.#question.textContent !== question) {
            this.#question.textContent = question;
        }
        const listed = JSON.stringify(instruments, ["instrument", "kind", "name", ..."xywh"]);
        if (listed !== this.#listed) {
            this.#listed = listed;
            showMarkers(this.#layer, instruments);
            this.#listInstruments();
        }
        this.actions.hidden = this.#details.hidden = instruments.length === 0;
        this.#draw();
    }

    /** A row stays while its instrument does, so that nobody else's change spoils one's typing. */
    #listInstruments() {
        const hadFocus = this.#list.contains(document.activeElement);
        const { instruments } = this.readings;
        const keys = instruments.map((each) => [each.instrument, each.kind, each.name].join());
        for (const row of this.#list.querySelectorAll("li")) {
            if (!keys.includes(row.dataset.key ?? "")) {
                row.remove();
            }
        }
        instruments.forEach((instrument, i) => {
            const next = this.#list.querySelectorAll("li")[i];
            if (next?.dataset.key !== keys[i]) {
                const [name, ...more] = this.#createName(instrument);
                const value = create("span", "value");
                const row = create("li", "", createBadge(instrument), name, value, ...more);
                row.dataset.key = keys[i];
                this.#list.insertBefore(row, next ?? null);
            }
        });
        if (hadFocus && !this.#list.contains(document.activeElement)) {
            this.element.focus({ preventScroll: true });
        }
    }

    #draw() {
        if (this.element.hidden) {
            return;
        }
        const { instruments, interval } = this.readings;
        const charts = Object.keys(QUANTITIES)
            .map((kind) => instruments.filter((each) => each.kind === kind))
            .filter((some) => some.length > 0)
            .map((some) => drawChart(some, interval));
        const advice = t`Nothing is being measured. An instrument's readings are plotted here, for everyone in the room.`;
        this.#charts.replaceChildren(...(charts.length > 0 ? charts : [create("p", "", advice)]));
        this.#list.querySelectorAll(".value").forEach((value, i) => {
            value.textContent = presentValueOf(instruments[i]);
        });
        if (this.#details.open) {
            fillTable(this.#table, this.readings);
        }
    }
}
