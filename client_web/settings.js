// The host's panel. It shows what the server says, so that several hosts see the same.

import { announce } from "./announce.js";
import { byId, labelSlider } from "./dom.js";

/** @import { ClientMessage, Settings, Welcome } from "./messages.js" */

export class SettingsPanel {
    #panel = byId("settings", HTMLElement);
    #sliders = this.#panel.querySelectorAll("input");
    #pause = byId("pause", HTMLButtonElement);
    #clear = byId("clear", HTMLButtonElement);
    #paused = false;
    isCalm = true;
    #wholeWorld = { x: 0, y: 0, w: 1, h: 1 };

    /** @param {(command: ClientMessage) => void} command */
    constructor(command) {
        for (const slider of this.#sliders) {
            slider.addEventListener("input", () => labelSlider(slider));
            slider.addEventListener("change", () => {
                command({ type: "set", [slider.name]: slider.valueAsNumber });
            });
        }
        this.#pause.addEventListener("click", () =>
            command({ type: "set", paused: !this.#paused }),
        );
        // Clearing takes everyone's work, so it takes two presses.
        this.#clear.addEventListener("click", () => {
            const isArmed = this.#clear.classList.contains("armed");
            if (isArmed) {
                command({ type: "rect", material: "empty", ...this.#wholeWorld });
            }
            this.#armClear(!isArmed);
        });
        this.#panel.addEventListener("beforetoggle", () => this.#armClear(false));
    }

    /** @param {Welcome} welcome */
    enter({ role, room, settings }) {
        byId("settings-button", HTMLElement).hidden = role !== "host";
        byId("host-actions", HTMLElement).hidden = role !== "host";
        this.#panel.hidden = role !== "host";
        this.#wholeWorld = { x: 0, y: 0, w: room.width, h: room.height };
        this.show(settings);
    }

    /** @param {Settings} settings */
    show(settings) {
        for (const slider of this.#sliders) {
            slider.value = String(settings[slider.name]);
            labelSlider(slider, Number(settings[slider.name]));
        }
        this.isCalm = settings.wind === 0;
        if (this.#paused !== (settings.paused === true)) {
            this.#paused = !this.#paused;
            announce(this.#paused ? "The world is paused." : "The world is moving again.");
        }
        this.#pause.textContent = this.#paused ? "Resume" : "Pause";
        byId("paused", HTMLElement).hidden = !this.#paused;
    }

    /** @param {boolean} isArmed */
    #armClear(isArmed) {
        this.#clear.classList.toggle("armed", isArmed);
        this.#clear.textContent = isArmed ? "Really clear?" : "Clear";
    }
}
