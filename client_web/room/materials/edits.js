// What the editor does to a room's materials: saving, removing and resetting one.

import { MAX_TEMPERATURE, MIN_TEMPERATURE, USUAL_AMBIENT } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import {
    formNames,
    nextState,
    paler,
    pointsOf,
    restyleStates,
    setPoints,
    statesOf,
    WAYS,
} from "./forms.js";
import { differences, isSame, MOTION_KEYS } from "./pack.js";

/** @import { Point } from "./forms.js" */
/** @import { Entries, Entry, Motion, Pack, Reaction } from "./pack.js" */
/** @import { RoomPack } from "./room_pack.js" */

/**
 * What the form holds.
 * @typedef {object} Draft
 * @property {string} source The material that it starts from.
 * @property {boolean} isNew If not, it takes the source's place.
 * @property {string} name
 * @property {string} description
 * @property {string[]} colors
 * @property {Motion} motion
 * @property {number} [density]
 * @property {Partial<Record<Point, number>>} points
 * @property {Reaction[]} reactions
 */

/** Stands in a draft's reactions for the material itself, which may have no name yet. */
export const ITSELF = "*";
const KEYS_OF_ONE_MOTION = [
    ...MOTION_KEYS,
    ...[
        "texture",
        "expansion",
        "toughness",
        "breaks_into",
        "shatters_at",
        "slack",
        "circuit",
        "creature",
    ],
];
/** Their values may be spelt like a material, and mean something else. */
const KEYS_WITH_OTHER_WORDS = ["role", "action", "motion", "group", "texture", "tags"];
/** A material is painted at least so far from the temperature that would change it. */
const MARGIN_DEGREES = 10;

/**
 * @template T
 * @param {T} value
 * @param {Record<string, string>} names The new name for each old one.
 * @returns {T}
 */
function renamed(value, names) {
    const rename = new Map(Object.entries(names));
    return JSON.parse(JSON.stringify(value), (key, each) =>
        KEYS_WITH_OTHER_WORDS.includes(key) ? each : (rename.get(each) ?? each),
    );
}

/**
 * @param {Entries} all
 * @param {Entry} entry
 * @param {boolean} isNew
 * @returns {Draft}
 */
export function draftOf(all, entry, isNew) {
    return {
        source: entry.name,
        isNew,
        name: isNew ? "" : entry.name,
        description: isNew ? "" : (entry.description ?? ""),
        colors: entry.colors.map((color) => paler(color, 0)),
        motion: entry.motion,
        density: entry.density,
        points: pointsOf(all, entry),
        reactions: renamed(entry.reactions ?? [], { [entry.name]: ITSELF }),
    };
}

/**
 * A new material shares no form with its source: a copy of wax must not melt to wax.
 * @param {Entries} all Gets the copy's form for when it is on.
 * @param {Entry} source
 * @param {Draft} draft
 */
function copyOf(all, source, { name, colors, motion }) {
    const on = all.get(source.circuit?.when_on ?? source.circuit?.when_pressed ?? "");
    const names = { [source.name]: name, ...(on && { [on.name]: formNames(name).on }) };
    if (on && motion === source.motion) {
        const pale = colors.map((color) => paler(color, 0.5));
        all.set(formNames(name).on, { ...renamed(on, names), colors: pale });
    }
    const { variants: _, ...copy } = renamed(source, names);
    return /** @type {Entry} */ ({ ...copy, group: "Custom" });
}

/**
 * What would burn or bake it before it had left its state gives way to the point that was asked for.
 * @param {Entries} all
 * @param {Entry} entry
 */
function dropContradiction(all, entry) {
    const { when_above: above, when_below: below } = entry;
    const kept = WAYS.find((way) => !nextState(all, entry, way));
    if (above && below && kept && below.temperature > above.temperature) {
        delete entry[kept];
    }
}

/**
 * Or it would melt or freeze as it was poured.
 * @param {Entry} entry
 */
function keepInItsState(entry) {
    const { temperature = USUAL_AMBIENT, when_above: above, when_below: below } = entry;
    const [low, high] = [below?.temperature ?? -Infinity, above?.temperature ?? Infinity];
    const margin = Math.min(MARGIN_DEGREES, Math.floor((high - low) / 2));
    if (temperature <= low) {
        entry.temperature = Math.min(low + margin, MAX_TEMPERATURE);
    } else if (temperature >= high) {
        entry.temperature = Math.max(high - margin, MIN_TEMPERATURE);
    }
    if (above || below) {
        delete entry.holds_temperature;
    }
}

/**
 * The pack for `all`, less the forms made for `name` that it no longer leads to.
 * @param {RoomPack} room
 * @param {Entries} all
 * @param {string} name
 * @returns {Pack}
 */
function packOf({ pack, base }, all, name) {
    const entry = all.get(name);
    const used = entry ? statesOf(all, entry).map(({ to }) => to.name) : [];
    used.push(entry?.circuit?.when_on ?? "", entry?.circuit?.when_pressed ?? "");
    for (const form of Object.values(formNames(name))) {
        if (!base.has(form) && all.get(form)?.group === "" && !used.includes(form)) {
            all.delete(form);
        }
    }
    return { ...pack, materials: differences(base, all) };
}

/**
 * What the draft leaves as it was stays exactly so, with the keys that the form has no place for.
 * @param {RoomPack} room
 * @param {Draft} draft
 */
export function withDraft(room, draft) {
    const all = new Map(room.all);
    const source = all.get(draft.source);
    if (!source) {
        throw new Error(t`another host has removed the material that you started from`);
    }
    const before = draftOf(all, source, false);
    const entry = draft.isNew ? copyOf(all, source, draft) : { ...source };
    const hasNewMotion = draft.motion !== source.motion;
    for (const key of hasNewMotion ? KEYS_OF_ONE_MOTION : []) {
        delete entry[key];
    }
    for (const way of WAYS) {
        if ((draft.isNew || hasNewMotion) && nextState(all, source, way)) {
            delete entry[way];
        }
    }
    for (const key of /** @type {const} */ (["description", "colors", "motion", "reactions"])) {
        if (!isSame(draft[key], before[key])) {
            const value =
                key === "reactions" ? renamed(draft[key], { [ITSELF]: draft.name }) : draft[key];
            Object.assign(entry, { [key]: value });
        }
    }
    entry.density = draft.density;
    all.set(entry.name, entry);
    setPoints(all, entry, draft.points, room.all);
    if (!isSame([draft.colors, draft.density], [before.colors, before.density])) {
        restyleStates(all, entry, room.base);
    }
    if (hasNewMotion || !isSame({ ...before.points, ...draft.points }, before.points)) {
        dropContradiction(all, entry);
        keepInItsState(entry);
    }
    return packOf(room, all, entry.name);
}

/**
 * Removes a material of the room's own, or puts a built-in one back as it was.
 * @param {RoomPack} room
 * @param {string} name
 */
export function without(room, name) {
    const all = new Map(room.all);
    const original = room.base.get(name);
    if (!original) {
        all.delete(name);
        return packOf(room, all, name);
    }
    all.set(name, original);
    for (const { to } of statesOf(room.base, original)) {
        const { when_above, when_below } = to;
        all.set(to.name, { ...to, ...all.get(to.name), when_above, when_below });
    }
    return packOf(room, all, name);
}
