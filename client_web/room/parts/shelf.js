// The parts that this browser keeps, by name, for all of a server's rooms.

import { t } from "../../shared/language.js";
import { PartError, partFromText, partToText } from "./part_file.js";

/** @import { Part } from "./part.js" */

const PREFIX = "sandtable:part:";

/**
 * A browser that blocks site data throws at any use of its storage, and a stored part may be damaged.
 * @template T
 * @param {() => T[]} read
 */
function orNone(read) {
    try {
        return read();
    } catch {
        return [];
    }
}

export const keptParts = () =>
    orNone(() => Object.keys(localStorage))
        .filter((key) => key.startsWith(PREFIX))
        .sort((a, b) => a.localeCompare(b))
        .flatMap((key) => orNone(() => [partFromText(localStorage.getItem(key) ?? "")]));

/**
 * @param {Part} part
 * @returns {Part} As it is kept: with a number after its name, if another has that.
 */
export function keep(part) {
    try {
        let { name } = part;
        for (let number = 2; localStorage.getItem(PREFIX + name); number++) {
            name = `${part.name.slice(0, 35).trim()} ${number}`;
        }
        localStorage.setItem(PREFIX + name, partToText({ ...part, name }));
        return { ...part, name };
    } catch {
        throw new PartError(t`This browser has no room to keep that. Save it as a file instead.`);
    }
}

/** @param {Part} part */
export function discard({ name }) {
    localStorage.removeItem(PREFIX + name);
}
