// The room refuses commands one by one, so half a machine would land, or a move would only erase.
// This finds beforehand what it would refuse.

import { labelOf } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";

/** @import { ClientMessage, Material, Region, Rules, Standing } from "../../shared/messages.js" */

/** @type {(a: Region, b: Region) => boolean} */
const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/**
 * @param {ClientMessage} command
 * @returns {Region[]} The cells that it paints.
 */
function paintedBy({ type, x, y, w, h, rows }) {
    const [left, top] = [Number(x), Number(y)];
    if (!Array.isArray(rows)) {
        return type === "rect" ? [{ x: left, y: top, w: Number(w), h: Number(h) }] : [];
    }
    return rows.flatMap((row, i) =>
        [...String(row).matchAll(/[^.]+/g)].map(({ index = 0, 0: run }) => ({
            x: left + index,
            y: top + i,
            w: run.length,
            h: 1,
        })),
    );
}

/**
 * A `loosen` pays again for its piece, which is what has been painted since the one before.
 * @param {ClientMessage[]} commands
 */
function priceOf(commands) {
    let [price, sinceLoosen] = [0, 0];
    for (const command of commands) {
        const cells = paintedBy(command).reduce((sum, { w, h }) => sum + w * h, 0);
        const isErasing = String(command.materials ?? command.material) === "empty";
        price += command.type === "loosen" ? sinceLoosen : cells;
        sinceLoosen = command.type === "loosen" || isErasing ? 0 : sinceLoosen + cells;
    }
    return price;
}

/**
 * @param {ClientMessage[]} commands
 * @param {Material[]} materials
 * @param {{ rules: Rules, standing: Standing, paint: number } | undefined} terms
 * @returns {string | undefined} Why not, if the room would refuse any of them.
 */
export function refusalOf(commands, materials, terms) {
    if (!terms?.standing.may_draw) {
        return t`You may not draw here now.`;
    }
    const { rules, standing, paint } = terms;
    if (standing.role === "host") {
        return undefined;
    }
    const used = new Set(commands.flatMap((each) => each.materials ?? each.material));
    const barred = materials.filter(
        ({ name, variant_of = name }) =>
            used.has(name) && rules.barred.some((each) => each === name || each === variant_of),
    );
    if (barred.some(({ name }) => name === "empty")) {
        return t`A host has barred erasing, which this needs.`;
    }
    if (barred.length > 0) {
        return t`A host has barred what this is made of: ${barred.map(labelOf).join(", ")}.`;
    }
    if (!rules.bodies && commands.some(({ type }) => type === "loosen")) {
        return t`A host has barred loose pieces, and this has some.`;
    }
    if (!rules.heat && commands.some(({ temperature }) => temperature !== undefined)) {
        return t`A host has barred setting temperatures, and this has some.`;
    }
    const isProtected = (/** @type {Region} */ box) => rules.regions.some((it) => overlap(it, box));
    if (commands.some((command) => paintedBy(command).some(isProtected))) {
        return t`That would touch a protected area.`;
    }
    return priceOf(commands) > paint ? t`That takes more paint than you have left.` : undefined;
}
