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
 */

/** @typedef {{ name: string, title: string, width: number, height: number }} Room */
/** @typedef {{ player: number, name: string, role: string }} Player */
/** @typedef {Record<string, number | boolean>} Settings */

/**
 * @typedef {object} Welcome
 * @property {"welcome"} type
 * @property {number} player
 * @property {string} role
 * @property {string} token
 * @property {string} build
 * @property {number} seq
 * @property {Room & { undo: boolean }} room
 * @property {Material[]} materials
 * @property {Settings} settings
 */

/** @typedef {"delta" | "lockstep" | "off"} Mode */
/** @typedef {{ type: "players", count: number, players: Player[] }} Players */
/** @typedef {{ type: "error", code: string, message: string, seq?: number }} Refusal */
/** @typedef {{ type: "restored", cause: "undo" | "revert" | "rewind" | "scene", player: number }} Restored */

/**
 * @typedef {Welcome | Players | Refusal | Restored
 *     | { type: "settings", settings: Settings }
 *     | { type: "room", undo: boolean }
 *     | { type: "saving", ok: boolean, refusing: boolean }
 *     | { type: "saved", tick: number }
 *     | { type: "ack" | "done", seq: number, tick: number }} ServerMessage
 */

/** @typedef {{ type: string } & Record<string, unknown>} ClientMessage */

export {};
