// Fills the card of the material in hand.

import { byId, create } from "../../shared/dom.js";
import { asSentence } from "../status.js";
import { factsOf } from "./facts.js";
import { fetchRoomPack } from "./room_pack.js";

/** @import { Material } from "../../shared/messages.js" */

/** @type {Material | undefined} An answer for an earlier one may come later. */
let latest;

/** @param {Material} material */
export async function fillCard(material) {
    latest = material;
    const facts = await fetchRoomPack()
        .then(({ pack, all }) => {
            const entry = all.get(material.variant_of ?? material.name);
            return entry ? factsOf(all, entry, pack.base === "standard") : [];
        })
        .catch((error) => [asSentence(error.message)]);
    if (latest === material) {
        const items = facts.map((fact) => create("li", "", fact));
        byId("material-facts", HTMLElement).replaceChildren(...items);
    }
}
