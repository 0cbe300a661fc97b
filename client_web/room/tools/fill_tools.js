// Fill, which floods a whole space however large it is.

import { MAX_FILL_REACH } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";
import { Flood } from "../view/coverage.js";

/** @import { Tool } from "./tool.js" */
/** @import { Cell, View } from "../view/view.js" */

// With more, the largest room would be past what a player may usually paint at once.
const MOST_FILLS = 32;

/**
 * Paint from the fill before may have run over the cells at its edge, so the next starts further on.
 * @param {Flood} flood
 * @param {Cell} edge An open cell beside a flooded one.
 * @returns {Cell}
 */
function startBeyond(flood, [x, y]) {
    const [dx, dy] = [
        [1, 0],
        [-1, 0],
        [0, 1],
    ].find(([dx, dy]) => flood.has([x - dx, y - dy])) ?? [0, -1];
    let length = 0;
    while (length < 2 * MAX_FILL_REACH && flood.isOpen([x + dx * length, y + dy * length])) {
        length++;
    }
    const half = Math.min(length >> 1, MAX_FILL_REACH - 1);
    return [x + dx * half, y + dy * half];
}

/**
 * Where fills of the usual reach must start, to flood a space between them.
 * @param {View} view
 * @param {Cell} start
 */
function planFills(view, start) {
    const flood = new Flood(view, start);
    const starts = [start];
    let edges = flood.spread(start, MAX_FILL_REACH);
    while (edges.length > 0) {
        const next = startBeyond(flood, edges[edges.length >> 1]);
        starts.push(next);
        edges = edges
            .concat(flood.spread(next, MAX_FILL_REACH))
            .filter((each) => flood.isOpen(each));
    }
    return { flood, starts };
}

/** @type {Tool} */
export const FILL = {
    name: "Fill",
    help: t`Tap a closed space to fill it, or a patch of one material to change it.`,
    icon: "M8 2l9 9-7.5 7.5-7-7L10 4M3 12h13M20 15c-3 4-1.5 5.5 0 5.5s3-1.5 0-5.5",
    usesMaterial: true,
    begin(start, { view, brush: { material, temperature }, preview, send }) {
        /** @param {Cell} cell */
        const fillAt = ([x, y]) => ({ type: "fill", material, temperature, x, y });
        /** @param {Cell} cell */
        const show = (cell) => {
            const shown = planFills(view, cell);
            preview(fillAt(cell), shown.flood.runs);
            return shown;
        };
        let plan = show(start);
        return {
            move(cell) {
                if (!plan.flood.has(cell)) {
                    plan = show(cell);
                }
            },
            end(isCancelled) {
                if (isCancelled) {
                    return;
                }
                const { flood, starts } = plan;
                if (!view.previews.isClassic) {
                    // `whole` is charged for the whole world, so it is kept for spaces that need it.
                    send(
                        { ...fillAt(starts[0]), whole: starts.length > 1 || undefined },
                        flood.runs,
                    );
                    return;
                }
                starts.slice(0, MOST_FILLS).forEach((cell, i, all) => {
                    send(fillAt(cell), i === all.length - 1 ? flood.runs : []);
                });
                if (starts.length > MOST_FILLS) {
                    showToast(t`That is too much to fill at once in this room. Tap what is left.`);
                }
            },
        };
    },
};
