// Pause, step and slow motion, for whoever may draw while the rule `controls` is on.

import { byId, create, createIcon } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { rulesIn } from "../on_demand.js";

/** @import { ClientMessage, ServerMessage, Settings } from "../../shared/messages.js" */

const SLOW = 4;

export class SpeedControls {
    #bar = create("fieldset", "");
    #pause;
    #slow;
    #command;
    #isOn = false;
    #mayDraw = false;
    /** @type {Settings} */
    #settings = {};

    /** @param {(command: ClientMessage) => void} command */
    constructor(command) {
        this.#command = command;
        this.#pause = this.#add(t`Pause`, "M8 5v14M16 5v14", () => ({
            paused: !this.#settings.paused,
        }));
        this.#add(t`Step`, "M6 5l9 7-9 7zM18 5v14", () => ({ paused: true, steps: 1 }));
        this.#slow = this.#add(
            t`Slow motion`,
            "M7 4h10M7 20h10M8 4c0 6 8 10 8 16M16 4c0 6-8 10-8 16",
            () => ({ slow: this.#settings.slow === 1 ? SLOW : 1 }),
        );
        this.#bar.id = "speed";
        this.#bar.setAttribute("aria-label", t`Speed`);
        byId("stage", HTMLElement).after(this.#bar);
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#isOn = rulesIn(message)?.controls ?? this.#isOn;
        if (message.type === "welcome" || message.type === "you") {
            this.#mayDraw = message.may_draw;
        }
        if (message.type === "welcome" || message.type === "settings") {
            this.#settings = message.settings;
            this.#pause.setAttribute("aria-pressed", String(message.settings.paused));
            this.#slow.setAttribute("aria-pressed", String(message.settings.slow !== 1));
        }
        this.#bar.hidden = !this.#isOn || !this.#mayDraw;
    }

    /**
     * @param {string} label
     * @param {string} icon
     * @param {() => Settings} change
     */
    #add(label, icon, change) {
        const button = create("button", "", createIcon(icon));
        button.title = label;
        button.setAttribute("aria-label", label);
        button.addEventListener("click", () => this.#command({ type: "set", ...change() }));
        return this.#bar.appendChild(button);
    }
}
