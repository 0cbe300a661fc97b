// The types of the messages in docs/protocol.md. This module holds no code.

/**
 * @typedef {object} Material
 * @property {number} id
 * @property {string} name
 * @property {string[]} colors
 * @property {string} texture
 * @property {string} group Empty for a material that the palette leaves out.
 * @property {string} description
 * @property {string} [variant_of]
 * @property {number} displaces_below
 * @property {number[]} [sets_off]
 * @property {"wire" | "switch" | "crossing" | "output" | "gate" | "part"} [circuit]
 * @property {number} [temperature] What it is painted at, if not the ambient.
 */

/** @typedef {{ name: string, title: string, width: number, height: number, visibility: string, group_number?: number }} Room */
/** @typedef {{ player: number, person?: string, name: string, role: string }} Player */
/** @typedef {Record<string, number | boolean>} Settings */

/** @typedef {{ x: number, y: number, w: number, h: number }} Region */

/**
 * @typedef {object} Rules
 * @property {boolean} frozen
 * @property {"painter" | "viewer"} newcomers
 * @property {boolean} undo
 * @property {string[]} barred
 * @property {boolean} bodies
 * @property {boolean} birds
 * @property {boolean} heat
 * @property {boolean} force
 * @property {boolean} chat
 * @property {boolean} controls
 * @property {Region[]} regions
 * @property {number} budget
 * @property {number} refill
 */

/** @typedef {{ role: string, may_draw: boolean, muted: boolean, paint?: number }} Standing */
/** @typedef {"chosen" | "muted" | "present" | "owner" | "banned" | "address_banned"} MemberFlag */
/** @typedef {Player & Partial<Record<MemberFlag, boolean>>} Member A player, as hosts see one. */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {number} player
 * @property {string} [person]
 * @property {string} role
 * @property {boolean} owner
 * @property {boolean} may_draw
 * @property {boolean} muted
 * @property {string} hint
 * @property {number} [paint]
 * @property {string} token
 * @property {string} build
 * @property {number} seq
 * @property {number} max_commands
 * @property {Room} room
 * @property {Rules} rules
 * @property {number} rules_version
 * @property {Material[]} materials
 * @property {Settings} settings
 */

/** @typedef {"delta" | "lockstep" | "off"} Mode */
/** @typedef {{ type: "players", count: number, players: Player[] }} Players */
/** @typedef {{ type: "error", code: string, message: string, seq?: number }} Refusal */
/** @typedef {{ type: "restored", cause: "undo" | "revert" | "rewind" | "scene", restart?: boolean, scene?: string, hint?: string, player: number, tick: number, from: number }} Restored */
/** @typedef {{ type: "said", id: number, player: number, name: string, text: string, host: boolean }} Said */

/**
 * @typedef {Welcome | Players | Refusal | Restored | Said
 *     | { type: "handed_out", tick: number, hint: string }
 *     | { type: "unsaid", id: number }
 *     | { type: "settings", settings: Settings }
 *     | import("./measuring/readings.js").Readings
 *     | { type: "room" } & Rules
 *     | { type: "you" } & Standing
 *     | { type: "player" } & Member
 *     | { type: "roster", total: number, players: Member[] }
 *     | { type: "who", players: (Member & { tick: number })[] }
 *     | { type: "outline", runs?: [y: number, first: number, last: number][] }
 *     | { type: "copy", seq?: number, part: unknown }
 *     | { type: "saving", ok: boolean, refusing: boolean }
 *     | { type: "pace", ticks_per_second: number, cause?: "room" | "server" }
 *     | { type: "saved", tick: number }
 *     | { type: "ack" | "done", seq: number, tick: number, paint?: number }} ServerMessage
 */

/** @typedef {{ type: string } & Record<string, unknown>} ClientMessage */

export {};
