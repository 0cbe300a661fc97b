// The host's panel, under World: time, scenes and the settings.

import { fetchScenes } from "../../shared/api.js";
import { SETTING_RANGES } from "../../shared/constants.js";
import { byId, labelSlider } from "../../shared/dom.js";
import { showRefusal } from "../status.js";
import { markPressed } from "../tools/palette.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { ServerMessage, Settings } from "../../shared/messages.js" */

export class WorldTab {
    #sliders = byId("settings", HTMLElement).querySelectorAll("input");
    #pause = byId("pause", HTMLButtonElement);
    #clear = byId("clear", HTMLButtonElement);
    #slow = byId("slow", HTMLElement);
    #isPaused = false;
    #wholeWorld = { x: 0, y: 0, w: 1, h: 1 };

    /** @param {PanelContext} context */
    constructor({ command, request }) {
        /** @param {Settings} settings */
        const set = (settings) => command({ type: "set", ...settings });
        for (const slider of this.#sliders) {
            Object.assign(slider, SETTING_RANGES[slider.name]);
            slider.addEventListener("input", () => labelSlider(slider));
            slider.addEventListener("change", () => set({ [slider.name]: slider.valueAsNumber }));
        }
        for (const speed of this.#slow.querySelectorAll("button")) {
            speed.addEventListener("click", () => set({ slow: Number(speed.value) }));
        }
        this.#pause.addEventListener("click", () => set({ paused: !this.#isPaused }));
        byId("step", HTMLElement).addEventListener("click", () => set({ paused: true, steps: 1 }));

        // Clearing takes everyone's work, so it takes two presses. As a `rect` it can be undone.
        this.#clear.addEventListener("click", () => {
            const isArmed = this.#clear.classList.contains("danger");
            if (isArmed) {
                command({ type: "rect", material: "empty", ...this.#wholeWorld });
            }
            this.#armClear(!isArmed);
        });
        window.addEventListener("click", ({ target }) => {
            if (target !== this.#clear) {
                this.#armClear(false);
            }
        });

        const scene = byId("scene", HTMLSelectElement);
        fetchScenes().then(
            (scenes) => scene.append(...scenes.map(({ name, title }) => new Option(title, name))),
            (error) => showRefusal(`no list of scenes: ${error.message}`),
        );
        byId("scene-form", HTMLFormElement).addEventListener("submit", (event) => {
            event.preventDefault();
            request({ type: "scene", scene: scene.value }, "Loading the scene…");
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#wholeWorld = { x: 0, y: 0, w: message.room.width, h: message.room.height };
        }
        if (message.type === "welcome" || message.type === "settings") {
            this.#show(message.settings);
        }
    }

    /** @param {Settings} settings */
    #show(settings) {
        for (const slider of this.#sliders) {
            slider.value = String(settings[slider.name]);
            labelSlider(slider, Number(settings[slider.name]));
        }
        this.#isPaused = settings.paused === true;
        this.#pause.textContent = this.#isPaused ? "Resume" : "Pause";
        markPressed(this.#slow, String(settings.slow));
    }

    /** @param {boolean} isArmed */
    #armClear(isArmed) {
        this.#clear.classList.toggle("danger", isArmed);
        this.#clear.textContent = isArmed ? "Really clear?" : "Clear";
    }
}
