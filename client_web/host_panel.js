// The host's panel: its frame and tabs. Each part shows what the server says, so that several hosts
// see the same.

import { byId } from "./dom.js";
import { HostPlayers } from "./host_players.js";
import { Pointing } from "./host_pointing.js";
import { HostRules } from "./host_rules.js";
import { HostWorld } from "./host_world.js";
import { markPressed } from "./palette.js";

/** @import { ClientMessage, ServerMessage } from "./messages.js" */

/**
 * What the panel has to work with.
 * @typedef {object} Desk
 * @property {import("./view.js").View} view
 * @property {import("./toolbar.js").Toolbar} toolbar
 * @property {(message: ClientMessage) => void} send For what acts at once.
 * @property {(command: ClientMessage) => void} command For world commands.
 * @property {(message: ClientMessage, progress: string) => void} request For restores.
 */

export class HostPanel {
    #panel = byId("host", HTMLElement);
    #body = byId("host-body", HTMLElement);
    #tabs = byId("host-tabs", HTMLElement);
    #button = byId("host-button", HTMLButtonElement);
    #pointing;
    #players;
    #parts;

    /** @param {Desk} desk */
    constructor(desk) {
        this.#pointing = new Pointing(desk);
        this.#players = new HostPlayers(desk, this.#pointing);
        this.#parts = [this.#players, new HostRules(desk, this.#pointing), new HostWorld(desk)];
        for (const tab of this.#tabs.querySelectorAll("button")) {
            tab.addEventListener("click", () => this.#turnTo(tab.value));
        }
        this.#turnTo("host-players");
        this.#button.addEventListener("click", () => this.toggle(this.#panel.hidden));
        byId("host-close", HTMLElement).addEventListener("click", () => this.toggle(false));
        this.#panel.addEventListener("keydown", ({ key }) => {
            if (key === "Escape") {
                this.toggle(false);
            }
        });
    }

    /** @param {ServerMessage} message */
    hear(message) {
        if (message.type === "welcome" || message.type === "you") {
            this.#body.inert = false;
            if (message.role !== "host") {
                this.toggle(false);
            }
        }
        for (const part of this.#parts) {
            part.hear(message);
        }
    }

    /** @param {boolean} isOpen */
    toggle(isOpen) {
        if (this.#panel.contains(document.activeElement)) {
            this.#button.focus();
        }
        this.#pointing.stop();
        this.#panel.hidden = !isOpen;
        this.#button.setAttribute("aria-expanded", String(isOpen));
        this.#players.watch(isOpen);
        if (isOpen) {
            this.#tabs.querySelectorAll("button").forEach((tab) => {
                if (!byId(tab.value, HTMLElement).hidden) {
                    tab.focus();
                }
            });
        }
    }

    /** @param {string} id */
    #turnTo(id) {
        this.#pointing.stop();
        markPressed(this.#tabs, id);
        for (const page of this.#body.children) {
            page.toggleAttribute("hidden", page.id !== id);
        }
        this.#body.scrollTop = 0;
    }
}

/** @param {Desk} desk */
export async function loadHostPanel(desk) {
    const response = await fetch(new URL("host.html", import.meta.url));
    const source = new DOMParser().parseFromString(await response.text(), "text/html");
    const sheet = /** @type {HTMLLinkElement} */ (source.querySelector("link"));
    await new Promise((onload, onerror) => {
        document.head.append(Object.assign(sheet, { onload, onerror }));
    });
    document.body.append(...source.body.children);
    return new HostPanel(desk);
}
