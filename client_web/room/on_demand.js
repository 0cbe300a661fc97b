// Fetches a part of the page when the room first calls for it, and passes it the room's messages.

import { t } from "../shared/language.js";
import { showToast } from "./status.js";

/** @import { ServerMessage } from "../shared/messages.js" */
/** @typedef {{ handle: (message: ServerMessage) => void }} Part */

/** The latest of each of these tells a part that comes late how the room stands. */
const STATE_TYPES = ["welcome", "you", "room", "settings"];

/**
 * @param {ServerMessage} message
 * @returns {import("../shared/messages.js").Rules | undefined} The room's, if it tells them.
 */
export const rulesIn = (message) =>
    message.type === "welcome" ? message.rules : message.type === "room" ? message : undefined;

/** @param {string} name Of a style sheet that bundle.cmake makes. */
export function loadStyleSheet(name) {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "stylesheet", href: `static/${name}.css` }));
    return new Promise((onload, onerror) => Object.assign(link, { onload, onerror }));
}

export class OnDemand {
    #source;
    /** @type {Part | undefined} */
    #part;
    /** @type {Promise<void> | undefined} */
    #loading;
    /** @type {ServerMessage[]} */
    #missed = [];

    /**
     * @param {object} source
     * @param {string} source.styleSheet
     * @param {(message: ServerMessage) => unknown} source.isCalledFor
     * @param {() => Promise<Part>} source.make
     */
    constructor(source) {
        this.#source = source;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (this.#part) {
            this.#part.handle(message);
            return;
        }
        if (this.#source.isCalledFor(message)) {
            this.load();
        }
        if (this.#loading) {
            this.#missed.push(message);
        } else if (STATE_TYPES.includes(message.type)) {
            this.#missed = [...this.#missed.filter(({ type }) => type !== message.type), message];
        }
    }

    load() {
        this.#loading ??= this.#fetch().catch(() => {
            this.#part = { handle() {} };
            showToast(t`A part of the page did not load. Reload to try again.`);
        });
        return this.#loading;
    }

    async #fetch() {
        await loadStyleSheet(this.#source.styleSheet);
        this.#part = await this.#source.make();
        for (const message of this.#missed.splice(0)) {
            this.#part.handle(message);
        }
    }
}
