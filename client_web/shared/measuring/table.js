// The readings as a table. Rows that have not changed stay, so a screen reader keeps its place.

import { create } from "../dom.js";
import { formatTenths, QUANTITIES, TIME_AXIS } from "./readings.js";

/** @import { Readings } from "./readings.js" */

/** @type {WeakMap<Element, string>} What each row was made from. */
const contents = new WeakMap();

/**
 * @param {HTMLTableSectionElement} section
 * @param {string[][]} rows
 * @param {(text: string, column: number) => HTMLElement} createCell
 */
function showRows(section, rows, createCell) {
    const old = [...section.rows];
    rows.forEach((texts, i) => {
        const key = JSON.stringify(texts);
        if (contents.get(old[i]) !== key) {
            const row = old[i] ?? section.appendChild(create("tr", ""));
            row.replaceChildren(...texts.map(createCell));
            contents.set(row, key);
        }
    });
    for (const row of old.slice(rows.length)) {
        row.remove();
    }
}

/**
 * @param {string} text
 * @param {"row" | "col"} scope
 */
const heading = (text, scope) => Object.assign(create("th", "", text), { scope });

/**
 * @param {HTMLTableElement} table
 * @param {Readings} readings
 */
export function fillTable(table, { instruments, interval }) {
    const names = instruments.map(({ name, kind }) => `${name} (${QUANTITIES[kind].unit})`);
    showRows(table.createTHead(), [[TIME_AXIS, ...names]], (text) => heading(text, "col"));
    const rows = (instruments[0]?.values ?? []).map((_, i) => [
        formatTenths(i * interval),
        ...instruments.map(({ kind, values: { [i]: value } }) =>
            value === null ? "" : QUANTITIES[kind].format(value),
        ),
    ]);
    showRows(table.tBodies[0] ?? table.createTBody(), rows, (text, column) =>
        column === 0 ? heading(text, "row") : create("td", "", text),
    );
}
