// The switch that shows a world by its temperatures, and the legend of their colours.

import { HEAT_SCALE } from "../constants.js";
import { byId, create } from "../dom.js";
import { t } from "../language.js";
import { formatNumber } from "./degrees.js";

/** @param {HTMLElement} legend */
function fillLegend(legend) {
    const last = HEAT_SCALE.length - 1;
    const bar = create("div", "");
    bar.style.background = `linear-gradient(to right, ${HEAT_SCALE.map(([, color]) => color)})`;
    HEAT_SCALE.forEach(([degrees], i) => {
        const label = create("span", "", formatNumber(degrees));
        label.style.left = `${(100 * i) / last}%`;
        bar.append(label);
    });
    legend.append(bar, "°C");
    const [coldest, hottest] = [HEAT_SCALE[0][0], HEAT_SCALE[last][0]];
    legend.setAttribute("aria-label", t`The colours stand for ${coldest} to ${hottest} °C`);
}

/** It starts switched on if the address has `heat=1`. */
export class HeatView {
    #button = byId("heat-button", HTMLButtonElement);
    #legend = byId("heat-legend", HTMLElement);
    #isWanted = new URLSearchParams(location.search).get("heat") === "1";
    /** @type {boolean | undefined} */
    #hasHeat;
    #onChange;

    /**
     * @param {(isOn: boolean) => void} onChange
     * @param {() => void} explainAbsence Called when it is asked for in a classic world.
     */
    constructor(onChange, explainAbsence) {
        this.#onChange = onChange;
        fillLegend(this.#legend);
        this.#button.addEventListener("click", () => {
            if (this.#hasHeat) {
                this.#isWanted = !this.#isWanted;
                this.#update();
            } else {
                explainAbsence();
            }
        });
    }

    get isOn() {
        return this.#isWanted && this.#hasHeat === true;
    }

    /**
     * Without heat, the page hides all that has the class `needs-standard`.
     * @param {boolean} hasHeat
     */
    followWorld(hasHeat) {
        if (hasHeat !== this.#hasHeat) {
            this.#hasHeat = hasHeat;
            document.body.classList.toggle("classic", !hasHeat);
            this.#update();
        }
    }

    #update() {
        const { isOn } = this;
        this.#button.setAttribute("aria-pressed", String(isOn));
        this.#legend.hidden = !isOn;
        this.#onChange(isOn);
    }
}
