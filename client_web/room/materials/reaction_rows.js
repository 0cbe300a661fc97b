// The editor's reactions: a row of plain controls for each.

import { byId } from "../../shared/dom.js";
import { t, translateMarkup } from "../../shared/language.js";
import { ITSELF } from "./edits.js";
import { partnersOf, TAG_WORDS, wordsFor } from "./facts.js";
import { nameOf } from "./pack.js";

/** @import { Entries, Reaction } from "./pack.js" */

const OUTCOMES = /** @type {const} */ (["becomes", "other_becomes"]);

/** @param {string[]} names */
function optionFor(names) {
    const words = wordsFor(names).replace(ITSELF, t`itself`);
    return new Option(
        words.replace(/./, (first) => first.toUpperCase()),
        names.join(),
    );
}

/**
 * The row keeps `reaction` up to date, and leaves alone what it has no control for.
 * @param {Reaction} reaction
 * @param {Entries} all
 * @param {() => void} remove
 */
export function reactionRow(reaction, all, remove) {
    const template = byId("reaction-row", HTMLTemplateElement);
    const row = /** @type {HTMLFieldSetElement} */ (
        document.importNode(template.content, true).firstElementChild
    );
    translateMarkup(row);
    /** @param {string} name */
    const control = (name) => /** @type {HTMLSelectElement} */ (row.elements.namedItem(name));
    const materials = [ITSELF, ...[...all.keys()].filter((name) => name !== "empty").sort()];
    /** @type {(list: HTMLSelectElement, names: string[], chosen: string[]) => void} */
    const fill = (list, names, chosen) => {
        list.append(...names.map((name) => optionFor([name])));
        if (![...list.options].some(({ value }) => value === chosen.join())) {
            list.append(optionFor(chosen));
        }
        list.value = chosen.join();
    };

    const partner = control("partner");
    fill(partner, ["empty", ...TAG_WORDS.keys(), ...materials], partnersOf(reaction));
    partner.addEventListener("change", () => {
        reaction[reaction.touched_by ? "touched_by" : "touches"] = partner.value.split(",");
    });
    for (const key of OUTCOMES) {
        const list = control(key);
        fill(list, materials, [nameOf(reaction[key]) ?? ""]);
        list.addEventListener("change", () => {
            reaction[key] = list.value || undefined;
        });
    }
    const chance = control("chance");
    chance.value = String(reaction.chance ?? 100);
    chance.addEventListener("input", () => {
        reaction.chance = Number(chance.value);
    });
    control("remove").addEventListener("click", remove);
    return row;
}
