// The chat: its button, and its panel with the latest messages and what a host can do about them.

import { byId, create, createIcon } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { isPanelOpen } from "../../shared/panels.js";
import { hueOf, nameOf } from "../../shared/world/cursors.js";
import { announce } from "../announce.js";
import { rulesIn } from "../on_demand.js";
import { Captions } from "./captions.js";
import { Composer } from "./composer.js";

/** @import { Said, ServerMessage } from "../../shared/messages.js" */
/** @import { Connection } from "../stream/connection.js" */
/** @import { Cell } from "../view/view.js" */

const MOST_LISTED = 50;
const MUTE_ICON = "M4 9v6h4l5 4V5L8 9zM17 9.5l5 5M22 9.5l-5 5";
const REMOVE_ICON = "M5 7h14M10 4h4M7 7l1 13h8l1-13";

/**
 * Each text is in a <bdi>, so that its direction and its overrides end with it.
 * @param {Said} said
 */
function createLine(said) {
    const name = create("b", "", create("bdi", "", nameOf(said)));
    name.style.setProperty("--hue", hueOf(said.player));
    const badge = said.host ? [create("small", "", t`Host`), " "] : [];
    const speaker = said.player === 0 ? [] : [name, " "]; // to all groups, from outside
    const text = create("bdi", "", said.text);
    return create("p", said.host ? "said by-host" : "said", ...badge, ...speaker, text);
}

/**
 * @param {string} label
 * @param {string} icon
 * @param {() => void} act
 */
function createButton(label, icon, act) {
    const button = create("button", "", createIcon(icon));
    button.title = label;
    button.setAttribute("aria-label", label);
    button.addEventListener("click", act);
    return button;
}

export class Chat {
    #connection;
    #composer;
    #captions = new Captions();
    #button = byId("chat-button", HTMLButtonElement);
    #panel = byId("chat", HTMLElement);
    #list = byId("chat-list", HTMLElement);
    /** @type {Set<number>} The players whose muting this page has seen. */
    #muted = new Set();
    #state = { me: 0, isOn: false, isHost: false, isMuted: false };

    /**
     * @param {Connection} connection
     * @param {() => Cell | undefined} lastPlace Where this player last drew.
     */
    constructor(connection, lastPlace) {
        this.#connection = connection;
        this.#composer = new Composer((text) => {
            // A cursor goes while its owner types, and the words need one to show beside.
            const place = lastPlace();
            if (place) {
                connection.send({ type: "cursor", x: place[0], y: place[1] });
            }
            connection.send({ type: "say", text });
        });
        this.#panel.addEventListener("toggle", () => {
            this.#button.classList.remove("unread");
            if (isPanelOpen(this.#panel)) {
                this.#list.scrollTop = this.#list.scrollHeight;
                this.#composer.focus();
            }
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        const state = this.#state;
        state.isOn = rulesIn(message)?.chat ?? state.isOn;
        if (message.type === "welcome") {
            state.me = message.player;
        }
        if (message.type === "welcome" || message.type === "you") {
            state.isHost = message.role === "host";
            state.isMuted = message.muted;
        } else if (message.type === "said") {
            this.#add(message);
        } else if (message.type === "unsaid") {
            this.#remove(message.id);
        } else if (message.type === "player") {
            this.#muted[message.muted ? "add" : "delete"](message.player);
            this.#showMutes();
        }
        this.#composer.handle(message, state);
        this.#panel.classList.toggle("moderated", state.isHost);
        this.#button.hidden = !state.isOn && !this.#list.hasChildNodes();
    }

    /** @param {Said} said */
    #add(said) {
        const list = this.#list;
        if (said.player === 0 && list.querySelector(`[data-id="${said.id}"]`)) {
            return; // a group repeats it at each reconnection
        }
        const isAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 8;
        const isMine = said.player === this.#state.me;
        // A row must not move from under a host's pointer, or the press would hit another's.
        const isAimedAt = list.querySelector("button:hover") !== null && !isMine;
        const row = create("li", "", createLine(said), ...this.#createActions(said));
        row.dataset.id = String(said.id);
        list.append(row);
        this.#showMutes();
        while (list.childElementCount > (isAimedAt ? 10 : 1) * MOST_LISTED) {
            list.firstElementChild?.remove();
        }
        if (isMine || (isAtEnd && !isAimedAt)) {
            list.scrollTop = list.scrollHeight;
        }
        this.#captions.show(said, createLine(said));
        this.#button.classList.toggle("unread", !isPanelOpen(this.#panel));
        announce(t`${nameOf(said)} says: ${said.text}`);
    }

    /** @param {number} id */
    #remove(id) {
        const row = this.#list.querySelector(`[data-id="${id}"]`);
        if (row?.contains(document.activeElement)) {
            this.#list.focus();
        }
        row?.remove();
        this.#captions.remove(id);
    }

    /** @param {Said} said */
    #createActions(said) {
        const { id, player } = said;
        const remove = createButton(t`Remove this message`, REMOVE_ICON, () =>
            this.#connection.send({ type: "unsay", id }),
        );
        const mute = createButton(t`Mute ${nameOf(said)}`, MUTE_ICON, () =>
            this.#connection.act({ type: "player", player, muted: !this.#muted.has(player) }),
        );
        mute.value = String(player);
        return said.host ? [remove] : [mute, remove];
    }

    #showMutes() {
        for (const button of this.#list.querySelectorAll("button")) {
            if (button.value) {
                button.setAttribute("aria-pressed", String(this.#muted.has(Number(button.value))));
            }
        }
    }
}
