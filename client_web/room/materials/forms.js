// A material's other forms: what it melts, boils or freezes to, and what it is while switched on.

import { nameOf } from "./pack.js";

/** @import { Entries, Entry, Motion } from "./pack.js" */
/** @typedef {"when_above" | "when_below"} Way */
/** @typedef {"melting" | "boiling"} Point */

/** @type {Way[]} */
export const WAYS = ["when_above", "when_below"];
/** The states in order. Point n lies between states n and n + 1. */
const STATES = /** @type {const} */ (["solid", "liquid", "gas"]);
const POINTS = /** @type {const} */ (["melting", "boiling"]);
const LATENT = { melting: 30, boiling: 200 };
/** How much of white a form has in its colours. */
const PALENESS = { solid: 0.35, liquid: 0.15, gas: 0.5 };

/** @param {{ motion: Motion }} entry */
const stateOf = ({ motion }) => Math.max(STATES.indexOf(/** @type {"gas"} */ (motion)), 0);

/** @param {Way} way */
export const stepOf = (way) => (way === "when_above" ? 1 : -1);

/** @param {Way} way */
const wayBack = (way) => (way === "when_above" ? "when_below" : "when_above");

/**
 * The point that a material meets on its way up or down, if there is one.
 * @param {{ motion: Motion }} entry
 * @param {Way} way
 * @returns {Point | undefined}
 */
export const pointOn = (entry, way) => POINTS[stateOf(entry) - (way === "when_above" ? 0 : 1)];

/**
 * The names of the forms that the editor makes for a material.
 * @param {string} name
 */
export const formNames = (name) => ({
    solid: `frozen_${name}`,
    liquid: `molten_${name}`,
    gas: `${name}_vapour`,
    on: `${name}_on`,
});

/**
 * What it becomes by melting, boiling, freezing or condensing, as against burning or baking.
 * @param {Entries} all
 * @param {Entry} entry
 * @param {Way} way
 */
export function nextState(all, entry, way) {
    const next = all.get(nameOf(entry[way]?.becomes) ?? "");
    return next && !next.life && stateOf(next) === stateOf(entry) + stepOf(way) ? next : undefined;
}

/**
 * Its other states, each with the way that leads to it and the state before.
 * @param {Entries} all
 * @param {Entry} entry
 */
export function statesOf(all, entry) {
    return WAYS.flatMap((way) => {
        const first = nextState(all, entry, way);
        const second = first && nextState(all, first, way);
        return [
            ...(first ? [{ way, from: entry, to: first }] : []),
            ...(second ? [{ way, from: first, to: second }] : []),
        ];
    });
}

/**
 * @param {Entries} all
 * @param {Entry} entry
 * @returns {Partial<Record<Point, number>>}
 */
export const pointsOf = (all, entry) =>
    Object.fromEntries(
        statesOf(all, entry).map(({ way, from }) => [pointOn(from, way), from[way]?.temperature]),
    );

/**
 * @param {string} color Like "#e0b060" or "#fa0".
 * @param {number} share Of white.
 */
export function paler(color, share) {
    const channels = color.slice(1).match(color.length > 4 ? /../g : /./g) ?? [];
    const values = channels.map((digits) => Number.parseInt(digits.padEnd(2, digits), 16));
    const mixed = values.map((value) => Math.round(value + (255 - value) * share));
    return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/**
 * @param {Entry} entry
 * @param {(typeof STATES)[number]} motion
 * @returns {Entry}
 */
function makeState({ name, colors, density, motion: own }, motion) {
    const keepsDensity = density !== undefined && motion !== "gas" && own !== "gas";
    return {
        name: formNames(name)[motion],
        group: "",
        colors: colors.map((color) => paler(color, PALENESS[motion])),
        motion,
        ...(keepsDensity && { density }),
        ...(motion === "liquid" && { flow: 40 }),
    };
}

/**
 * Gives the states that were made for a material its new colours and density.
 * @param {Entries} all
 * @param {Entry} entry
 * @param {Entries} base Its states stay as they are.
 */
export function restyleStates(all, entry, base) {
    for (const { to } of statesOf(all, entry)) {
        const { name, colors, density } = makeState(entry, STATES[stateOf(to)]);
        if (to.name === name && !base.has(name)) {
            all.set(name, { ...to, colors, density });
        }
    }
}

/**
 * Gives a material its melting and boiling points, with the states beyond them and the ways back.
 * Where it already leads to such a state, only the temperature changes.
 * @param {Entries} all Holds `entry`, and gets the states.
 * @param {Entry} entry
 * @param {Partial<Record<Point, number>>} points
 * @param {Entries} before Where its present states are looked up.
 */
export function setPoints(all, entry, points, before) {
    for (const way of WAYS) {
        let from = entry;
        for (let point = pointOn(from, way); point; point = pointOn(from, way)) {
            const temperature = points[point];
            const present = nextState(before, from, way);
            if (temperature === undefined) {
                if (present) {
                    delete from[way];
                }
                break;
            }
            const made = makeState(entry, STATES[stateOf(from) + stepOf(way)]);
            const to = { ...(present ?? before.get(made.name) ?? made) };
            const change = { temperature, latent: LATENT[point] };
            const back = to[wayBack(way)];
            if (!present) {
                to[wayBack(way)] = { ...change, becomes: from.name };
            } else if (back && nameOf(back.becomes) === from.name) {
                const shift = temperature - (from[way]?.temperature ?? temperature);
                to[wayBack(way)] = { ...back, temperature: back.temperature + shift };
            }
            const kept = present && from[way];
            from[way] = kept ? { ...kept, temperature } : { ...change, becomes: to.name };
            all.set(to.name, to);
            from = to;
        }
    }
}
