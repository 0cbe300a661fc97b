// The host's panel: its frame and tabs. Each tab shows what the server says, so that several hosts
// see the same.

import { byId } from "../../shared/dom.js";
import { keyStore, room, root } from "../../shared/identity.js";
import { translateMarkup } from "../../shared/language.js";
import { openPanel } from "../../shared/panels.js";
import { markPressed } from "../tools/palette.js";
import { MaterialsTab } from "./materials_tab.js";
import { PlayersTab } from "./players_tab.js";
import { Pointing } from "./pointing.js";
import { RulesTab } from "./rules_tab.js";
import { WorldTab } from "./world_tab.js";

/** @import { ClientMessage, ServerMessage } from "../../shared/messages.js" */

/**
 * What the panel has to work with.
 * @typedef {object} PanelContext
 * @property {import("../view/view.js").View} view
 * @property {import("../tools/toolbar.js").Toolbar} toolbar
 * @property {() => Promise<void>} loadChat
 * @property {(message: ClientMessage) => void} ask For a question that is soon asked again anyway.
 * @property {(message: ClientMessage) => Promise<boolean>} send For what acts at once. It is sent
 *     until it is answered, and tells whether it was done. The page shows any wait or failure.
 * @property {(command: ClientMessage) => void} command For world commands.
 * @property {(message: ClientMessage, progress: string) => void} request For restores.
 */

export class HostPanel {
    #panel = byId("host", HTMLElement);
    #body = byId("host-body", HTMLElement);
    #tabRow = byId("host-tabs", HTMLElement);
    #button = byId("host-button", HTMLButtonElement);
    #groups = byId("open-groups", HTMLElement);
    #pointing;
    #players;
    #materials;
    #tabs;

    /** @param {PanelContext} context */
    constructor(context) {
        const announce = byId("announce", HTMLElement);
        announce.addEventListener("click", async () => {
            await context.loadChat();
            openPanel(byId("chat", HTMLElement), announce);
        });
        this.#pointing = new Pointing(context);
        this.#players = new PlayersTab(context, this.#pointing);
        this.#materials = new MaterialsTab(context);
        this.#tabs = [
            this.#players,
            this.#materials,
            new RulesTab(context, this.#pointing),
            new WorldTab(context),
        ];
        for (const tab of this.#tabRow.querySelectorAll("button")) {
            tab.addEventListener("click", () => this.#turnTo(tab.value));
        }
        this.#turnTo("host-players");
        this.#groups.addEventListener("click", () => {
            // The key goes along for a browser that stores nothing.
            const key = keyStore.hostKey();
            location.assign(new URL(`r/${room}/groups${key ? `#key=${key}` : ""}`, root));
        });
        this.#button.addEventListener("click", () => this.toggle(this.#panel.hidden));
        byId("host-close", HTMLElement).addEventListener("click", () => this.toggle(false));
        this.#panel.addEventListener("keydown", ({ key }) => {
            if (key === "Escape") {
                this.toggle(false);
            }
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if ((message.type === "welcome" || message.type === "you") && message.role !== "host") {
            this.toggle(false);
        }
        if (message.type === "welcome") {
            this.#groups.hidden = !message.owner || Boolean(message.room.group_number);
        }
        for (const tab of this.#tabs) {
            tab.handle(message);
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
            this.#tabRow.querySelectorAll("button").forEach((tab) => {
                if (!byId(tab.value, HTMLElement).hidden) {
                    tab.focus();
                }
            });
        }
    }

    turnToMaterials() {
        this.#turnTo("host-materials");
        this.toggle(true);
        return this.#materials;
    }

    /** @param {string} id */
    #turnTo(id) {
        this.#pointing.stop();
        markPressed(this.#tabRow, id);
        for (const page of this.#body.children) {
            page.toggleAttribute("hidden", page.id !== id);
        }
        this.#body.scrollTop = 0;
        this.#materials.refresh();
    }
}

/** @param {PanelContext} context */
export async function loadHostPanel(context) {
    const response = await fetch(new URL("host_panel.html", import.meta.url));
    const source = new DOMParser().parseFromString(await response.text(), "text/html");
    const sheet = /** @type {HTMLLinkElement} */ (source.querySelector("link"));
    await new Promise((onload, onerror) => {
        document.head.append(Object.assign(sheet, { onload, onerror }));
    });
    translateMarkup(source.body);
    document.body.append(...source.body.children);
    return new HostPanel(context);
}
