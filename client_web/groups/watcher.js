// Follows a room's groups, within a fixed number of bytes a second. It touches no page, so that the
// benchmark can run it too.

/**
 * @typedef {object} Group
 * @property {string} name
 * @property {number} number
 * @property {string} code
 * @property {string} invite_key
 * @property {number} tick
 * @property {number} players
 * @property {boolean} frozen
 * @property {boolean} chat
 * @property {boolean} controls
 */

/** @typedef {{ names: string[], paused: boolean, png: string }} Glance */

export const ROUND_MS = 1000;
/** With more groups than this, they are shown smaller. */
export const FEW_GROUPS = 12;

const BYTES_A_ROUND = 160_000;
const HEADER_BYTES = 1000;

/** Each takes some of the work that the server allows to the class's address. */
const GLANCES_A_ROUND = 20;

export class Watcher {
    #room;
    #ask;
    #bytesLeft = 0;
    #glanceCount = 0;
    /** @type {Map<string, { state: string, turn: number }>} By invite, how each was last seen. */
    #seen = new Map();

    /**
     * @param {string} room
     * @param {(path: string) => Promise<any>} ask For JSON from under api/.
     */
    constructor(room, ask) {
        this.#room = room;
        this.#ask = ask;
    }

    /** @returns {Promise<Group[]>} */
    async list() {
        return (await this.#fetch(`rooms/${this.#room}/groups/overview`)).groups;
    }

    /**
     * Looks at those that have changed, the longest unseen first. Call it once a round at most.
     * @param {Group[]} groups
     * @param {(group: Group, glance: Glance) => void} show
     */
    async glanceAt(groups, show) {
        this.#bytesLeft = Math.min(this.#bytesLeft, 0) + BYTES_A_ROUND;
        const width = groups.length > FEW_GROUPS ? 220 : 400;
        const stateOf = (/** @type {Group} */ { tick, players }) => `${tick} ${players}`;
        const lastSeen = (/** @type {Group} */ group) => this.#seen.get(group.invite_key);
        const due = groups
            .filter((group) => stateOf(group) !== lastSeen(group)?.state)
            .sort((a, b) => (lastSeen(a)?.turn ?? 0) - (lastSeen(b)?.turn ?? 0));
        for (const group of due.slice(0, GLANCES_A_ROUND)) {
            if (this.#bytesLeft > 0) {
                // One that fails goes to the back, and holds up no other.
                const seen = { state: "", turn: ++this.#glanceCount };
                this.#seen.set(group.invite_key, seen);
                show(group, await this.#fetch(`rooms/${group.name}/glance?width=${width}`));
                seen.state = stateOf(group);
            }
        }
    }

    /** @param {string} path */
    async #fetch(path) {
        const answer = await this.#ask(path);
        this.#bytesLeft -= JSON.stringify(answer).length + HEADER_BYTES;
        return answer;
    }
}
