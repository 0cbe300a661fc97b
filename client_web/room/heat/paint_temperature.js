// The temperature that this person paints at. Each material keeps its own choice, so that water is
// not poured at the heat that was meant for metal.

import { MAX_TEMPERATURE, MIN_TEMPERATURE, USUAL_AMBIENT } from "../../shared/constants.js";
import { byId } from "../../shared/dom.js";
import { formatDegrees } from "../../shared/heat/degrees.js";
import { labelOf } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { closePanel } from "../../shared/panels.js";
import { TemperatureField } from "./temperature_field.js";

/** @import { Material } from "../../shared/messages.js" */

export class PaintTemperature {
    #button = byId("temperature-button", HTMLButtonElement);
    #reset = byId("temperature-reset", HTMLButtonElement);
    #field = new TemperatureField(
        byId("temperature-field", HTMLElement),
        { min: MIN_TEMPERATURE, max: MAX_TEMPERATURE },
        (degrees) => this.#choose(degrees),
    );
    /** @type {Map<string, number | undefined>} By the name that a material's colours share. */
    #choices = new Map();
    /** @type {Material | undefined} */
    #material;
    #ambient = USUAL_AMBIENT;

    constructor() {
        this.#reset.addEventListener("click", () => {
            this.#choose(undefined);
            closePanel();
        });
    }

    /** None if the material is to have its own. */
    get chosen() {
        return this.#choices.get(this.#family);
    }

    /** @param {number} degrees */
    set ambient(degrees) {
        this.#ambient = degrees;
        this.#show();
    }

    /** @param {Material | undefined} material None where no temperature can be chosen. */
    offerFor(material) {
        this.#material = material?.name === "wall" ? undefined : material;
        this.#show();
    }

    get #family() {
        return this.#material?.variant_of ?? this.#material?.name ?? "";
    }

    /** @param {number | undefined} degrees */
    #choose(degrees) {
        this.#choices.set(this.#family, degrees);
        this.#show();
    }

    #show() {
        const usual = this.#material?.temperature ?? this.#ambient;
        const degrees = this.chosen ?? usual;
        this.#button.hidden = !this.#material;
        byId("temperature", HTMLElement).hidden = !this.#material;
        this.#button.classList.toggle("chosen", this.chosen !== undefined);
        this.#button.setAttribute("aria-label", t`Temperature: ${formatDegrees(degrees)}`);
        byId("temperature-now", HTMLElement).textContent = formatDegrees(degrees);
        byId("temperature-heading", HTMLElement).textContent =
            t`${labelOf({ name: this.#family })}: paint it at`;
        this.#reset.textContent = t`Use its usual ${formatDegrees(usual)}`;
        this.#field.show(degrees);
    }
}
