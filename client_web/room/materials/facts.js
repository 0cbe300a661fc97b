// What a material does, in sentences made from the pack.

import { formatDegrees } from "../../shared/heat/degrees.js";
import { labelOf } from "../../shared/language/names.js";
import { language, t } from "../../shared/language.js";
import { nextState, pointOn, WAYS } from "./forms.js";
import { nameOf, USUAL_DENSITY } from "./pack.js";

/** @import { Way } from "./forms.js" */
/** @import { Entries, Entry, Reaction } from "./pack.js" */

/** What the tags stand for. */
export const TAG_WORDS = new Map([
    ["#hot", t`anything burning hot`],
    ["#wet", t`anything wet`],
    ["#molten", t`anything molten`],
    ["#frozen", t`ice or snow`],
    ["#soluble", t`most stone, soil and metal`],
    ["#organic", t`wood and plants`],
    ["#soft", t`anything soft`],
    ["#soil", t`soil`],
    ["#damp", t`damp soil`],
    ["#live", t`a live wire`],
    ["#powder", t`any powder`],
    ["#liquid", t`any liquid`],
    ["#gas", t`any gas`],
    ["#solid", t`any solid`],
]);

const MOTIONS = {
    solid: t`A solid: it stays where it is drawn.`,
    powder: t`A powder: it falls and piles up.`,
    liquid: t`A liquid: it flows and finds its level.`,
    gas: t`A gas: it rises and spreads.`,
    none: t`Empty space.`,
};

/** @type {Record<string, string>} */
const ROLES = {
    wire: t`In a circuit it carries power. Parts that are dabbed on it take its place.`,
    conductor: t`In a circuit it works while a live wire touches it, and passes the power on.`,
    source: t`In a circuit it keeps every wire that touches it live.`,
    output: t`In a circuit it is live while the gate that it touches is on.`,
    gap: t`In a circuit it stops the power until it is pressed. Tap it to press it.`,
    crossing: t`In a circuit it joins each wire only to the one opposite.`,
    and: t`In a circuit it is a gate, which is on while all its wires are live.`,
    or: t`In a circuit it is a gate, which is on while any of its wires is live.`,
    not: t`In a circuit it is a gate, which is on while none of its wires is live.`,
    xor: t`In a circuit it is a gate, which is on while an odd number of its wires are live.`,
    heat_sensor: t`In a circuit it powers its wires while it is hot, with no battery.`,
    touch_sensor: t`In a circuit it powers its wires while it is touched, with no battery.`,
    weight_sensor: t`In a circuit it powers its wires under a load, with no battery.`,
};

/** @param {string | string[]} names Of materials, or tags. */
export function wordsFor(names) {
    /** @param {string} name */
    const word = (name) =>
        TAG_WORDS.get(name) ??
        (name === "empty" ? t`air` : labelOf({ name: name.replace("#", "") }).toLowerCase());
    return new Intl.ListFormat(language, { type: "disjunction" }).format([names].flat().map(word));
}

/**
 * @param {Entries} all
 * @param {Entry} entry
 * @param {Way} way
 */
export function changeFact(all, entry, way) {
    const change = entry[way];
    if (!change) {
        return undefined;
    }
    const name = nameOf(change.becomes) ?? "empty";
    const [degrees, result] = [formatDegrees(change.temperature), wordsFor(name)];
    const point = nextState(all, entry, way) && pointOn(entry, way);
    const isRising = way === "when_above";
    if (point === "melting") {
        return isRising
            ? t`Melts at ${degrees}, to ${result}.`
            : t`Freezes at ${degrees}, to ${result}.`;
    }
    if (point === "boiling") {
        return isRising
            ? t`Boils at ${degrees}, to ${result}.`
            : t`Condenses at ${degrees}, to ${result}.`;
    }
    if (name === "empty") {
        return isRising ? t`Vanishes above ${degrees}.` : t`Vanishes below ${degrees}.`;
    }
    return isRising
        ? t`Turns to ${result} above ${degrees}.`
        : t`Turns to ${result} below ${degrees}.`;
}

/**
 * @param {Entries} all
 * @param {Entry} entry
 * @param {boolean} hasPieces
 */
function floatingFact(all, entry, hasPieces) {
    const water = all.get("water");
    if (!water || entry === water || entry.name === "wall" || entry.motion === "gas") {
        return undefined;
    }
    const [own, its] = [entry, water].map((each) => each.density ?? USUAL_DENSITY[each.motion]);
    if (entry.motion !== "solid") {
        return own === its ? undefined : own < its ? t`Floats on water.` : t`Sinks in water.`;
    }
    if (!hasPieces || entry.life || entry.circuit || entry.creature) {
        return undefined;
    }
    return own < its ? t`A loose piece floats on water.` : t`A loose piece sinks in water.`;
}

/**
 * What one side of a reaction goes through.
 * @param {string} other What it touches.
 * @param {string | undefined} result
 */
function sufferedFact(other, result) {
    if (!result) {
        return undefined;
    }
    return result === "empty"
        ? t`Vanishes where it touches ${other}.`
        : t`Turns to ${wordsFor(result)} where it touches ${other}.`;
}

/**
 * @param {string} other
 * @param {string | undefined} result
 */
function causedFact(other, result) {
    if (!result) {
        return undefined;
    }
    if (other === wordsFor("empty")) {
        return t`Gives off ${wordsFor(result)}.`;
    }
    return result === "empty" ? t`Uses up ${other}.` : t`Turns ${other} to ${wordsFor(result)}.`;
}

/** @param {Reaction} reaction */
export const partnersOf = ({ touches, touched_by }) => [touches ?? touched_by ?? []].flat();

/**
 * Leaves out those that only trade places, as grass does to let water through: nothing changes.
 * @param {Entry} entry
 */
const changesOf = ({ name, reactions = [] }) =>
    reactions.filter(
        (it) =>
            nameOf(it.other_becomes) !== name || !partnersOf(it).includes(nameOf(it.becomes) ?? ""),
    );

/**
 * Its own reactions, and then those of the palette's other materials with it.
 * @param {Entries} all
 * @param {Entry} entry
 */
function reactionFacts(all, entry) {
    const tags = entry.name === "wall" ? [] : [entry.tags ?? [], entry.motion].flat();
    const names = [entry.name, ...tags.map((tag) => `#${tag}`)];
    const own = changesOf(entry).flatMap((reaction) => {
        const other = wordsFor(partnersOf(reaction));
        return [
            reaction.grows && t`Grows ${wordsFor(reaction.grows)} where it touches ${other}.`,
            sufferedFact(other, nameOf(reaction.becomes)),
            causedFact(other, nameOf(reaction.other_becomes)),
        ];
    });
    /** @type {[typeof sufferedFact, "becomes" | "other_becomes"][]} */
    const sides = [
        [sufferedFact, "other_becomes"],
        [causedFact, "becomes"],
    ];
    const others = [...all.values()].filter((other) => other !== entry && other.group !== "");
    const theirs = sides.flatMap(([fact, key]) => {
        /** @type {Map<string, Set<string>>} The materials, by the result. */
        const results = new Map();
        for (const other of others) {
            for (const reaction of changesOf(other)) {
                const result = nameOf(reaction[key]);
                if (result && partnersOf(reaction).some((each) => names.includes(each))) {
                    results.set(result, (results.get(result) ?? new Set()).add(other.name));
                }
            }
        }
        return [...results].map(([result, from]) => fact(wordsFor([...from]), result));
    });
    return [...own, ...theirs];
}

/** @param {NonNullable<Entry["creature"]>} creature */
function creatureFacts({ moves_through: medium, gait, seeks, digs }) {
    return [
        gait === "walk"
            ? t`A creature: it walks and climbs, and dies without ${wordsFor(medium)}.`
            : t`A creature: it moves through ${wordsFor(medium)}, and dies elsewhere.`,
        seeks && t`Heads for ${wordsFor(seeks)}.`,
        digs && t`Digs in ${wordsFor(digs)}.`,
    ];
}

/** @param {Entry} entry */
function ageFact({ life, leaves }) {
    const result = nameOf(leaves) ?? "empty";
    if (!life) {
        return undefined;
    }
    return result === "empty" ? t`Vanishes in time.` : t`Turns to ${wordsFor(result)} in time.`;
}

/**
 * @param {Entries} all
 * @param {Entry} entry
 * @param {boolean} isStandard
 * @returns {string[]}
 */
export function factsOf(all, entry, isStandard) {
    const { temperature } = entry;
    const facts = [
        ...(entry.creature ? creatureFacts(entry.creature) : [MOTIONS[entry.motion]]),
        ROLES[entry.circuit?.role ?? ""],
        floatingFact(all, entry, isStandard),
        temperature !== undefined && t`Starts at ${formatDegrees(temperature)}.`,
        ...WAYS.map((way) => changeFact(all, entry, way)),
        ageFact(entry),
        ...reactionFacts(all, entry),
    ];
    return [...new Set(facts.flatMap((fact) => fact || []))];
}
