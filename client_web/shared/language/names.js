// What people call the things that have an English name on the wire, or in the source. A language
// keeps them apart by kind, since the tool Heat need not be called what the group Heat is.

import { translate } from "../language.js";

/** @typedef {"material" | "group" | "tool" | "scene"} Kind */

/**
 * What is shown, and then any other ways to write it that a search should know.
 * @param {Kind} kind
 * @param {string} name
 */
export function spellingsOf(kind, name) {
    const english = name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
    const own = translate(`${kind}:${name}`, "");
    return own ? [...own.split("|"), english] : [english];
}

/**
 * @param {Kind} kind
 * @param {string} name
 */
export const nameIn = (kind, name) => spellingsOf(kind, name)[0];

/** @param {{ name: string }} material */
export const labelOf = ({ name }) => nameIn("material", name);
