// A room's pack laid over its base, and the way back from the whole to a pack.

/** @typedef {string | { material: string, chance?: number, life?: number | string }} Outcome */
/** @typedef {{ temperature: number, becomes: Outcome, latent?: number }} Change */
/** @typedef {string | string[]} Names Of materials, or tags. */
/** @typedef {"solid" | "powder" | "liquid" | "gas" | "none"} Motion */

/**
 * @typedef {object} Reaction
 * @property {string | string[]} [touches]
 * @property {string | string[]} [touched_by]
 * @property {number} [chance]
 * @property {Outcome} [becomes]
 * @property {Outcome} [other_becomes]
 * @property {string} [grows]
 */

/**
 * A material, with the keys of docs/materials.md.
 * @typedef {{
 *     name: string, colors: string[], motion: Motion, group?: string, description?: string,
 *     density?: number, life?: number, leaves?: Outcome, tags?: string | string[],
 *     temperature?: number, when_above?: Change, when_below?: Change, reactions?: Reaction[],
 *     variants?: Record<string, string>,
 *     circuit?: { role: string, when_on?: string, when_pressed?: string, delay?: number },
 *     creature?: { moves_through: Names, gait?: string, seeks?: Names, digs?: Names },
 * } & Record<string, unknown>} Entry
 */

/** @typedef {{ base: string, materials: Entry[] }} Pack */
/** @typedef {Map<string, Entry>} Entries By name. */

/** With another motion, these start again from its usual numbers. */
export const MOTION_KEYS = ["density", "speed", "slide", "drift", "sail", "flow", "pour"];
export const USUAL_DENSITY = { solid: 2500, powder: 1600, liquid: 1000, gas: 1, none: 0 };

/** @param {Outcome | undefined} outcome */
export const nameOf = (outcome) => (typeof outcome === "object" ? outcome.material : outcome);

/** @type {(first: unknown, second: unknown) => boolean} */
export const isSame = (first, second) => JSON.stringify(first) === JSON.stringify(second);

/**
 * Letter case matters only in what people read.
 * @param {unknown} value
 * @returns {any}
 */
function inLowerCase(value, key = "") {
    if (Array.isArray(value)) {
        return value.map((each) => inLowerCase(each));
    }
    if (value && typeof value === "object") {
        const pairs = Object.entries(value).map(([name, each]) => [name.toLowerCase(), each]);
        return Object.fromEntries(pairs.map(([name, each]) => [name, inLowerCase(each, name)]));
    }
    const isRead = key === "description" || key === "group";
    return typeof value === "string" && !isRead ? value.toLowerCase() : value;
}

/**
 * @param {Entries} base
 * @param {Pack} pack
 * @returns {Entries}
 */
export function layOver(base, pack) {
    const all = new Map(base);
    for (const own of /** @type {Pack} */ (inLowerCase(pack)).materials) {
        const under = base.get(own.name);
        const entry = { ...under, ...own };
        if (under?.variants && own.variants) {
            entry.variants = { ...under.variants, ...own.variants };
        }
        for (const [key, value] of Object.entries(entry)) {
            const isReset = entry.motion !== under?.motion && MOTION_KEYS.includes(key);
            if (value === null || (isReset && !(key in own))) {
                delete entry[key];
            }
        }
        all.set(own.name, entry);
    }
    return all;
}

/**
 * @param {Entries} base
 * @param {Entries} all
 * @returns {Pack["materials"]} Only what differs from the base.
 */
export function differences(base, all) {
    return [...all.values()].flatMap((entry) => {
        const under = base.get(entry.name);
        if (!under) {
            return entry;
        }
        /** @param {string} key */
        const differs = (key) =>
            !isSame(entry[key], under[key]) ||
            (entry.motion !== under.motion && MOTION_KEYS.includes(key) && key in entry);
        const keys = Object.keys({ ...under, ...entry }).filter(differs);
        const changes = Object.fromEntries(keys.map((key) => [key, entry[key] ?? null]));
        return keys.length > 0 ? /** @type {Entry} */ ({ name: entry.name, ...changes }) : [];
    });
}
