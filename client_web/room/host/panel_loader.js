// Fetches the host's panel when a host first opens it. Nobody else downloads it.

import { byId } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";

/** @import { PanelContext, HostPanel } from "./host_panel.js" */
/** @import { ServerMessage } from "../../shared/messages.js" */

/** The latest of each of these tells a panel that comes late how the room stands. */
const STATE_TYPES = ["welcome", "you", "room", "settings", "players"];

export class HostPanelLoader {
    #context;
    #button = byId("host-button", HTMLButtonElement);
    /** @type {HostPanel | undefined} */
    #panel;
    /** @type {Promise<HostPanel> | undefined} */
    #loading;
    /** @type {Map<string, ServerMessage>} */
    #latest = new Map();

    /** @param {PanelContext} context */
    constructor(context) {
        this.#context = context;
        this.#button.addEventListener("click", () => this.#load(), { once: true });
        // Whatever else is dropped goes on to the window, which looks for a recording.
        document.addEventListener("drop", async (event) => {
            const file = event.dataTransfer?.files[0];
            if (file && /\.json$/i.test(file.name)) {
                event.preventDefault();
                event.stopPropagation();
                if (this.isHost) {
                    (await this.openMaterials()).openFile(file);
                } else {
                    showToast(t`Only the room's host can open a pack of materials.`);
                }
            }
        });
    }

    async openMaterials() {
        return (await this.#load()).turnToMaterials();
    }

    get isHost() {
        return !this.#button.hidden;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#panel?.handle(message);
        if (message.type === "welcome") {
            this.#latest.clear();
        }
        const isNewStart =
            message.type === "restored" && ["scene", "rewind"].includes(message.cause);
        if (STATE_TYPES.includes(message.type) || isNewStart) {
            this.#latest.set(message.type, message);
        }
        if (message.type === "welcome" || message.type === "you") {
            this.#button.hidden = message.role !== "host";
        }
    }

    #load() {
        this.#loading ??= this.#fetch().catch((error) => {
            showToast(t`The host's panel did not load. Reload to try again.`);
            throw error;
        });
        return this.#loading;
    }

    async #fetch() {
        const { loadHostPanel } = await import("./host_panel.js");
        this.#panel = await loadHostPanel(this.#context);
        for (const message of this.#latest.values()) {
            this.#panel.handle(message);
        }
        this.#panel.toggle(this.isHost);
        return this.#panel;
    }
}
