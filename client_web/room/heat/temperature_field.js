// A temperature to choose: a slider over round figures, and a box that takes any other.

import { create } from "../../shared/dom.js";
import { formatDegrees } from "../../shared/heat/degrees.js";
import { t } from "../../shared/language.js";

/** Close together where water, wax and weather are. */
const STOPS = [
    -273, -200, -150, -100, -60, -40, -30, -20, -10, -5, 0, 5, 10, 15, 20, 25, 30, 40, 50, 60, 70,
    80, 90, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1200, 1500, 2000, 2500, 3000,
];

export class TemperatureField {
    #slider = create("input", "");
    #box = create("input", "");
    #stops;

    /**
     * @param {HTMLElement} place It takes its name from this element's `data-label`.
     * @param {{ min: number, max: number }} range
     * @param {(degrees: number) => void} onChoice
     */
    constructor(place, { min, max }, onChoice) {
        const [slider, box] = [this.#slider, this.#box];
        const { label = "" } = place.dataset;
        this.#stops = STOPS.filter((stop) => stop >= min && stop <= max);
        Object.assign(slider, { type: "range", max: this.#stops.length - 1 });
        Object.assign(box, { type: "number", min, max, required: true });
        slider.setAttribute("aria-label", label);
        box.setAttribute("aria-label", t`${label} in °C`);
        place.append(slider, box, "°C");
        slider.addEventListener("input", () => this.show(this.#stops[slider.valueAsNumber]));
        for (const input of [slider, box]) {
            input.addEventListener("change", () => {
                if (box.reportValidity()) {
                    this.show(box.valueAsNumber);
                    onChoice(box.valueAsNumber);
                }
            });
        }
    }

    /** @param {number} degrees */
    show(degrees) {
        this.#box.valueAsNumber = degrees;
        this.#slider.valueAsNumber = this.#stops.findIndex((stop) => stop >= degrees);
        this.#slider.setAttribute("aria-valuetext", formatDegrees(degrees));
    }
}
