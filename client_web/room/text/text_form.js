// The fields of the Text tool. They keep their size and material from one use to the next.

import { create, labelSlider } from "../../shared/dom.js";
import { labelOf, nameIn } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { letter } from "./lettering.js";

/** @import { Material } from "../../shared/messages.js" */

const SIZES = { min: "8", max: "120", value: "20" };
const MOST_LETTERS = 400;
// Words of sand would be gone before they were read, so the palette's first choice is not taken up.
const [FIRST_IN_PALETTE, FIRST_MATERIAL] = ["sand", "white_wall"];

export class TextForm {
    words = create("textarea", "");
    #size = Object.assign(create("input", ""), { type: "range", ...SIZES });
    #bold = Object.assign(create("input", ""), { type: "checkbox" });
    #material = create("select", "");
    #chosenInPalette = FIRST_IN_PALETTE;
    fields = [
        this.words,
        this.#material,
        create("label", "slider", t`Size`, this.#size, create("span", "")),
        create("label", "", this.#bold, t`Bold`),
    ];

    /** @param {() => void} onChange Called for a word that is still being composed too. */
    constructor(onChange) {
        Object.assign(this.words, { rows: 1, maxLength: MOST_LETTERS, dir: "auto" });
        this.words.placeholder = t`Your words`;
        this.words.setAttribute("aria-label", t`Your words`);
        this.#material.setAttribute("aria-label", t`Material`);
        this.words.addEventListener("keydown", (event) => {
            if (event.key === "Enter" && !event.shiftKey) {
                event.preventDefault();
                this.words.form?.dispatchEvent(new Event("submit", { cancelable: true }));
            }
        });
        labelSlider(this.#size);
        for (const field of this.fields) {
            field.addEventListener("input", () => {
                labelSlider(this.#size);
                onChange();
            });
        }
    }

    /**
     * @param {Material[]} materials
     * @param {string} chosen In the palette. It is taken up if it has changed since the last time.
     */
    offer(materials, chosen) {
        const wanted = chosen === this.#chosenInPalette ? this.#material.value : chosen;
        this.#chosenInPalette = chosen;
        const listed = materials.filter(({ name, group }) => group && name !== "empty");
        const groups = [...new Set(listed.map(({ group }) => group))].map((group) => {
            const options = listed
                .filter((material) => material.group === group)
                .map((material) => new Option(labelOf(material), material.name));
            return Object.assign(create("optgroup", "", ...options), {
                label: nameIn("group", group),
            });
        });
        this.#material.replaceChildren(...groups);
        this.#material.value =
            [wanted, FIRST_MATERIAL].find((it) => listed.some(({ name }) => name === it)) ?? "wall";
    }

    toPart() {
        return letter(this.words.value, {
            size: this.#size.valueAsNumber,
            isBold: this.#bold.checked,
            material: this.#material.value,
        });
    }
}
