// Fetches and replaces the room's pack.

import { ask, request } from "../../shared/api.js";
import { room } from "../../shared/identity.js";
import { layOver } from "./pack.js";

/** @import { Entries, Pack } from "./pack.js" */
/** @typedef {{ pack: Pack, base: Entries, all: Entries }} RoomPack */

/**
 * @typedef {object} PackChange
 * @property {boolean} changed
 * @property {{ material: string, cells: number, by: string }[]} replaced
 * @property {object[]} dropped
 * @property {Pack} pack
 */

/** @returns {Promise<RoomPack>} */
export async function fetchRoomPack() {
    /** @type {Pack} */
    const pack = await ask(`rooms/${room}/materials`);
    const base = layOver(new Map(), await ask(`packs/${pack.base}`));
    return { pack, base, all: layOver(base, pack) };
}

/**
 * @param {object | Blob} pack
 * @returns {Promise<PackChange>}
 */
export function putPack(pack, { isPreview = false } = {}) {
    const body = pack instanceof Blob ? pack : JSON.stringify(pack);
    const query = isPreview ? "?preview=true" : "";
    return request(`rooms/${room}/materials${query}`, { method: "PUT", body });
}
