// The editor's form: shows a draft, reads it back, and puts each mistake beside its field.

import { MAX_TEMPERATURE, MIN_TEMPERATURE } from "../../shared/constants.js";
import { byId, create } from "../../shared/dom.js";
import { formatDegrees } from "../../shared/heat/degrees.js";
import { labelOf } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { draftOf } from "./edits.js";
import { changeFact, partnersOf } from "./facts.js";
import { formNames, nextState, paler, pointOn, WAYS } from "./forms.js";
import { USUAL_DENSITY } from "./pack.js";
import { reactionRow } from "./reaction_rows.js";

/** @import { Draft } from "./edits.js" */
/** @import { Entries, Entry, Motion, Reaction } from "./pack.js" */
/** @typedef {[field: Element, message: string]} Mistake */

const POINTS = /** @type {const} */ (["melting", "boiling"]);
/** Of the 31 that a name may have, its forms add up to 7. */
const MOST_NAME_LETTERS = 24;
const MOST_DESCRIPTION_BYTES = 159;
/** The shades that follow from the first colour, as shares of white. */
const SHADES = [0, 0.06, 0.12, 0.03];
const POINT_LABELS = {
    solid: { melting: t`Melts at, °C`, boiling: t`Then boils at, °C` },
    liquid: { melting: t`Freezes at, °C`, boiling: t`Boils at, °C` },
    gas: { melting: t`Then freezes at, °C`, boiling: t`Condenses at, °C` },
};

/** @param {string} typed Like "Crème brûlée". */
const asName = (typed) =>
    typed
        .normalize("NFKD")
        .replace(/\p{M}/gu, "")
        .trim()
        .toLowerCase()
        .replace(/[\s-]+/g, "_");

/** @param {HTMLInputElement} input */
const numberIn = (input) => (input.value === "" ? undefined : input.valueAsNumber);

/**
 * @param {string} name
 * @param {Entries} all
 */
function nameMistake(name, all) {
    if (name === "") {
        return t`Give it a name.`;
    }
    if (!/^\w+$/.test(name)) {
        return t`Use only the letters A to Z, digits and spaces.`;
    }
    if (name.length > MOST_NAME_LETTERS) {
        return t`Use at most ${MOST_NAME_LETTERS} letters.`;
    }
    const names = [...all.values()].flatMap((each) => [
        each.name,
        ...Object.keys(each.variants ?? {}),
    ]);
    const taken = [name, ...Object.values(formNames(name))].find((each) => names.includes(each));
    return taken && t`The room already has ${labelOf({ name: taken })}. Choose another name.`;
}

/**
 * @param {HTMLInputElement} input
 * @returns {[Element, string | false]}
 */
function rangeCheck(input) {
    const { min, max, step, validity } = input;
    const advice =
        step === "any"
            ? t`Give a number from ${min} to ${max}.`
            : t`Give a whole number from ${min} to ${max}.`;
    return [input, !validity.valid && advice];
}

export class MaterialForm {
    element = byId("material-form", HTMLFormElement);
    #colors = [...byId("material-colors", HTMLElement).querySelectorAll("input")];
    #rows = byId("material-reactions", HTMLElement);
    /** @type {Entries} */
    #all = new Map();
    /** @type {Entry} */
    #source = { name: "", colors: [], motion: "solid" };
    #isNew = true;
    /** @type {Reaction[]} */
    #reactions = [];

    constructor() {
        for (const point of POINTS) {
            Object.assign(this.#field(point), { min: MIN_TEMPERATURE, max: MAX_TEMPERATURE });
        }
        this.#field("source").addEventListener("change", () => {
            this.#startFrom(this.#field("source").value);
        });
        this.#field("motion").addEventListener("change", () => {
            this.#field("density").value = "";
            this.#followMotion();
        });
        this.#colors[0].addEventListener("input", () => {
            this.#colors.forEach((input, i) => {
                input.value = paler(this.#colors[0].value, SHADES[i]);
            });
        });
        this.#field("add-reaction").addEventListener("click", () => {
            this.#addReaction({ chance: 20 }).querySelector("select")?.focus();
        });
    }

    /**
     * @param {Entries} all
     * @param {string} name
     * @param {boolean} isNew
     */
    open(all, name, isNew) {
        this.#all = all;
        this.#isNew = isNew;
        const listed = [...all.values()].filter(
            (each) => each.name === name || (each.group !== "" && each.name !== "empty"),
        );
        const source = this.#field("source");
        listed.sort((a, b) => a.name.localeCompare(b.name));
        source.replaceChildren(...listed.map((each) => new Option(labelOf(each), each.name)));
        source.value = name;
        this.element.classList.toggle("new", isNew);
        byId("material-form-heading", HTMLElement).textContent = isNew
            ? t`A new material`
            : labelOf({ name });
        this.#field("name").value = "";
        this.#field("description").value = isNew ? "" : (all.get(name)?.description ?? "");
        this.#startFrom(name);
    }

    /** @returns {Draft} */
    get draft() {
        const [melting, boiling] = POINTS.map((point) => numberIn(this.#field(point)));
        return {
            source: this.#source.name,
            isNew: this.#isNew,
            name: this.#isNew ? asName(this.#field("name").value) : this.#source.name,
            description: this.#field("description").value.trim(),
            colors: this.#colors.filter(({ hidden }) => !hidden).map(({ value }) => value),
            motion: /** @type {Motion} */ (this.#field("motion").value),
            density: numberIn(this.#field("density")),
            points: { melting, boiling },
            reactions: this.#reactions,
        };
    }

    /**
     * Shows what is wrong, and tells whether all is well.
     * @param {Entries} all As the room has them now.
     */
    check(all) {
        const { draft } = this;
        const isLong = new TextEncoder().encode(draft.description).length > MOST_DESCRIPTION_BYTES;
        /** @type {[Element, string | false | undefined][]} */
        const checks = [
            [this.#field("name"), draft.isNew && nameMistake(draft.name, all)],
            [
                this.#field("description"),
                isLong && t`Make it shorter: it has one line in the palette.`,
            ],
            ...[...this.element.querySelectorAll("input")].map(rangeCheck),
            ...POINTS.map((point) => this.#pointCheck(draft, point)),
            ...draft.reactions.map((reaction, i) => this.#reactionCheck(reaction, i)),
        ];
        const mistakes = /** @type {Mistake[]} */ (checks.filter(([, message]) => message));
        this.#show(mistakes);
        return mistakes.length === 0;
    }

    /**
     * @param {string} message
     * @param {{ material?: string, path?: (string | number)[] }} place As the server gives it.
     */
    showRefusal(message, { material, path: [key, index] = [] } = {}) {
        const { name, motion } = this.draft;
        const way = WAYS.find((each) => each === key);
        const named = this.element.elements.namedItem(String(way ? pointOn({ motion }, way) : key));
        const field = key === "reactions" ? this.#rows.children[Number(index)] : named;
        const isShown = material === name && field instanceof HTMLElement && field.offsetParent;
        this.#show([[isShown ? field : byId("material-buttons", HTMLElement), message]]);
    }

    /** @param {string} name */
    #field(name) {
        return /** @type {HTMLInputElement} */ (this.element.elements.namedItem(name));
    }

    /** @param {string} name */
    #startFrom(name) {
        this.#source = this.#all.get(name) ?? this.#source;
        const { colors, motion, density, points, reactions } = draftOf(
            this.#all,
            this.#source,
            this.#isNew,
        );
        this.#colors.forEach((input, i) => {
            input.value = colors[i % colors.length];
            input.hidden = !this.#isNew && i >= colors.length;
        });
        this.#field("motion").value = motion;
        this.#field("density").value = String(density ?? "");
        for (const point of POINTS) {
            this.#field(point).value = String(points[point] ?? "");
        }
        this.#reactions = [];
        this.#rows.replaceChildren();
        for (const reaction of reactions) {
            this.#addReaction(reaction);
        }
        this.#followMotion();
        this.#show([]);
    }

    #followMotion() {
        const { motion } = this.draft;
        const labels = POINT_LABELS[motion === "liquid" || motion === "gas" ? motion : "solid"];
        for (const point of POINTS) {
            byId(`${point}-label`, HTMLElement).textContent = labels[point];
        }
        this.#field("density").placeholder = String(USUAL_DENSITY[motion]);
        byId("density-field", HTMLElement).classList.toggle("needs-standard", motion === "solid");
        // Burning and baking have no field. A point on the same side takes their place.
        const kept = WAYS.filter((way) => !nextState(this.#all, this.#source, way));
        const facts = kept.flatMap((way) => changeFact(this.#all, this.#source, way) ?? []);
        const note = byId("material-kept", HTMLElement);
        note.hidden = facts.length === 0;
        note.lastElementChild?.replaceChildren(facts.join(" "));
    }

    /** @param {Reaction} reaction */
    #addReaction(reaction) {
        const row = reactionRow(reaction, this.#all, () => {
            this.#reactions = this.#reactions.filter((each) => each !== reaction);
            row.remove();
            this.#field("add-reaction").focus();
        });
        this.#reactions.push(reaction);
        return this.#rows.appendChild(row);
    }

    /**
     * @param {Draft} draft
     * @param {(typeof POINTS)[number]} point
     * @returns {[Element, string | false]}
     */
    #pointCheck({ motion, points: { melting, boiling } }, point) {
        const field = this.#field(point);
        const isSolid = motion === "solid" || motion === "powder";
        if (point === "melting") {
            const isLacking = isSolid && melting === undefined && boiling !== undefined;
            return [field, isLacking && t`It must melt before it can boil.`];
        }
        if (melting === undefined || boiling === undefined) {
            const isLacking = motion === "gas" && melting !== undefined;
            return [field, isLacking && t`It must condense before it can freeze.`];
        }
        return [field, boiling <= melting && t`It must be above ${formatDegrees(melting)}.`];
    }

    /**
     * @param {Reaction} reaction
     * @param {number} index
     * @returns {[Element, string | false]}
     */
    #reactionCheck(reaction, index) {
        const [partner, becomes] = this.#rows.children[index].querySelectorAll("select");
        if (!partnersOf(reaction)[0]) {
            return [partner, t`Choose what it reacts with.`];
        }
        const acts = reaction.becomes || reaction.other_becomes || reaction.grows;
        return [becomes, !acts && t`Choose what at least one of the two becomes.`];
    }

    /** @param {Mistake[]} mistakes */
    #show(mistakes) {
        for (const note of this.element.querySelectorAll(".mistake")) {
            note.remove();
        }
        for (const field of this.element.querySelectorAll("[aria-invalid]")) {
            field.removeAttribute("aria-invalid");
            field.removeAttribute("aria-describedby");
        }
        const notes = mistakes.map(([field, message], i) => {
            const note = Object.assign(create("p", "mistake", message), { id: `mistake-${i}` });
            note.setAttribute("role", "alert");
            field.setAttribute("aria-invalid", "true");
            field.setAttribute("aria-describedby", note.id);
            (field.closest("label") ?? field).after(note);
            return note;
        });
        /** @type {HTMLElement | undefined} */ (mistakes[0]?.[0])?.focus();
        notes[0]?.scrollIntoView({ block: "nearest" });
    }
}
