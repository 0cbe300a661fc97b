// Pause, step and slow motion, for whoever may draw while the rule `controls` is on, and for the
// host of a lesson. In a group, also the way back to its start.

import { confirmAfter } from "../../shared/confirm.js";
import { byId, create, createIcon } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { rulesIn } from "../on_demand.js";

/** @import { ClientMessage, ServerMessage, Settings } from "../../shared/messages.js" */

const SLOW = 4;
const PAUSE_ICON = "M8 5v14M16 5v14";
const PLAY_ICON = "M7 5l12 7-12 7z";

export class SpeedControls {
    #bar = create("fieldset", "");
    #pause;
    #slow;
    #restart;
    #isOn = false;
    #mayDraw = false;
    #isHost = false;
    #isLesson = false;
    /** @type {Settings} */
    #settings = {};

    /**
     * @param {(command: ClientMessage) => void} command
     * @param {(message: ClientMessage, progress: string) => void} request For restores.
     */
    constructor(command, request) {
        const set = (/** @type {Settings} */ change) => command({ type: "set", ...change });
        this.#restart = this.#add(t`Return to the start`, "M6 5v14M18 5l-9 7 9 7z", async () => {
            const question = t`Return to the start, for your whole group?`;
            if (await confirmAfter(this.#bar, question, t`Start again`)) {
                request({ type: "restart" }, t`Going back…`);
            }
        });
        this.#pause = this.#add(t`Pause`, PAUSE_ICON, () =>
            set({ paused: !this.#settings.paused }),
        );
        this.#add(t`Step`, "M6 5l9 7-9 7zM18 5v14", () => set({ paused: true, steps: 1 }));
        this.#slow = this.#add(
            t`Slow motion`,
            "M7 4h10M7 20h10M8 4c0 6 8 10 8 16M16 4c0 6-8 10-8 16",
            () => set({ slow: this.#settings.slow === 1 ? SLOW : 1 }),
        );
        this.#bar.id = "speed";
        this.#bar.setAttribute("aria-label", t`Speed`);
        byId("stage", HTMLElement).after(this.#bar);
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#isOn = rulesIn(message)?.controls ?? this.#isOn;
        if (message.type === "welcome") {
            this.#restart.hidden = !message.room.group_number;
            this.#isHost = message.role === "host";
        }
        if (message.type === "readings") {
            this.#isLesson = Boolean(message.question);
        }
        if (message.type === "welcome" || message.type === "you") {
            this.#mayDraw = message.may_draw;
        }
        if (message.type === "welcome" || message.type === "settings") {
            this.#settings = message.settings;
            this.#pause.setAttribute("aria-pressed", String(message.settings.paused));
            this.#pause.replaceChildren(createIcon(this.#settings.paused ? PLAY_ICON : PAUSE_ICON));
            this.#slow.setAttribute("aria-pressed", String(message.settings.slow !== 1));
        }
        this.#bar.hidden = !(this.#isOn || (this.#isHost && this.#isLesson)) || !this.#mayDraw;
    }

    /**
     * @param {string} label
     * @param {string} icon
     * @param {() => void} act
     */
    #add(label, icon, act) {
        const button = create("button", "", createIcon(icon));
        button.title = label;
        button.setAttribute("aria-label", label);
        button.addEventListener("click", act);
        return this.#bar.appendChild(button);
    }
}
