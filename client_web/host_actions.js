// What a host may do to a room's past: allow undo, load a scene, and remove one player's work.

import { fetchScenes } from "./api.js";
import { byId } from "./dom.js";
import { showRefusal } from "./status.js";

/** @import { ClientMessage, ServerMessage } from "./messages.js" */

const TICKS_PER_SECOND = 60;
// The room moves on while a request travels, and the longest reach must still be within its limit.
const TRAVEL_SECONDS = 5;
const LONGEST_REVERT_SECONDS = 15 * 60 - TRAVEL_SECONDS;

export class HostActions {
    #allowsUndo = byId("allow-undo", HTMLInputElement);
    #culprit = byId("revert-player", HTMLSelectElement);
    tick = 0;

    /**
     * @param {(message: ClientMessage) => void} send
     * @param {(message: ClientMessage, progress: string) => void} request
     */
    constructor(send, request) {
        this.#allowsUndo.addEventListener("change", () => {
            send({ type: "room", undo: this.#allowsUndo.checked });
        });
        onSubmit("scene-form", () => {
            const scene = byId("scene", HTMLSelectElement).value;
            request({ type: "scene", scene }, "Loading the scene…");
        });
        onSubmit("revert-form", () => {
            const seconds = Number(byId("revert-reach", HTMLSelectElement).value);
            const ticks = Math.min(seconds, LONGEST_REVERT_SECONDS) * TICKS_PER_SECOND;
            const player = Number(this.#culprit.value);
            const tick = Math.max(0, this.tick - ticks);
            request({ type: "revert", player, tick }, "Removing their work…");
        });
    }

    /** @param {ServerMessage} message */
    hear(message) {
        if (message.type === "welcome") {
            this.#allowsUndo.checked = message.room.undo;
            if (message.role === "host") {
                offerScenes().catch((error) => showRefusal(`no list of scenes: ${error.message}`));
            }
        } else if (message.type === "room") {
            this.#allowsUndo.checked = message.undo;
        }
    }

    /**
     * Those who have left are offered too: a vandal seldom stays.
     * @param {Map<number, { name: string, isHere: boolean }>} players
     */
    offer(players) {
        const chosen = this.#culprit.value;
        const options = [...players].map(([number, { name, isHere }]) => {
            const label = `${name} (#${number}${isHere ? "" : ", left"})`;
            return new Option(label, String(number), false, String(number) === chosen);
        });
        this.#culprit.replaceChildren(new Option("Choose a player", ""), ...options);
    }
}

async function offerScenes() {
    const select = byId("scene", HTMLSelectElement);
    if (select.length === 0) {
        const scenes = await fetchScenes();
        select.replaceChildren(...scenes.map(({ name, title }) => new Option(title, name)));
    }
}

/**
 * The panel then closes, to show what comes of it.
 * @param {string} id
 * @param {() => void} act
 */
function onSubmit(id, act) {
    byId(id, HTMLFormElement).addEventListener("submit", (event) => {
        event.preventDefault();
        act();
        byId("history", HTMLElement).hidePopover();
    });
}
