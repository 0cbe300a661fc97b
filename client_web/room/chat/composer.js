// The chat's field. Words that did not reach the room come back into it.

import { MAX_CHAT_BYTES } from "../../shared/constants.js";
import { byId } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { explain } from "../../shared/refusals.js";
import { isUnseen } from "../players.js";
import { asSentence, showNotice } from "../status.js";

/** @import { ServerMessage } from "../../shared/messages.js" */
/** @typedef {{ me: number, isOn: boolean, isHost: boolean, isMuted: boolean }} ChatState */

/** @param {ChatState} state */
function noteFor({ isOn, isHost, isMuted }) {
    if (!isOn) {
        return isHost
            ? t`Chat is off for players. Everyone sees what you announce.`
            : t`Chat is off. Only hosts can write here.`;
    }
    return isMuted && !isHost ? t`A host has muted you.` : "";
}

/** @param {string} text */
function faultIn(text) {
    if (isUnseen(text)) {
        return t`Type something that others can see.`;
    }
    if (new TextEncoder().encode(text).length > MAX_CHAT_BYTES) {
        return t`That is too long for one message.`;
    }
    const isLive = byId("status", HTMLElement).dataset.state === "live";
    return isLive ? "" : t`There is no connection. Send it when that is back.`;
}

export class Composer {
    #form = byId("chat-form", HTMLFormElement);
    #input = byId("chat-text", HTMLInputElement);
    #unconfirmed = "";

    /** @param {(text: string) => void} say */
    constructor(say) {
        this.#input.addEventListener("input", () => showNotice("chat-fault"));
        this.#form.addEventListener("submit", (event) => {
            event.preventDefault();
            const text = this.#input.value.trim();
            const fault = faultIn(text);
            showNotice("chat-fault", fault);
            if (!fault) {
                this.#unconfirmed = text;
                this.#input.value = "";
                say(text);
            }
        });
    }

    focus() {
        this.#input.focus();
    }

    /**
     * @param {ServerMessage} message
     * @param {ChatState} state
     */
    handle(message, state) {
        showNotice("chat-note", noteFor(state));
        this.#form.hidden = !state.isHost && (!state.isOn || state.isMuted);
        if (message.type === "said" && message.player === state.me) {
            this.#unconfirmed = message.text === this.#unconfirmed ? "" : this.#unconfirmed;
        } else if (message.type === "error" && message.seq === undefined) {
            this.#giveBack(asSentence(explain(message)));
        } else if (message.type === "welcome") {
            this.#giveBack(t`The connection dropped, and that may not have been sent.`);
        }
    }

    /** @param {string} reason */
    #giveBack(reason) {
        if (this.#unconfirmed) {
            this.#input.value ||= this.#unconfirmed;
            this.#unconfirmed = "";
            showNotice("chat-fault", reason);
        }
    }
}
