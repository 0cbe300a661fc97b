// The host's panel, under World: time, scenes, the settings, and deleting the room.

import { fetchScenes } from "../../shared/api.js";
import { confirmAfter } from "../../shared/confirm.js";
import { RULES_CLASSIC, SETTING_RANGES } from "../../shared/constants.js";
import { byId, labelSlider } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { confirmAndDelete } from "../../shared/room_deletion.js";
import { TemperatureField } from "../heat/temperature_field.js";
import { showRefusal } from "../status.js";
import { markPressed } from "../tools/palette.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { Restored, ServerMessage, Settings } from "../../shared/messages.js" */

export class WorldTab {
    #sliders = byId("settings", HTMLElement).querySelectorAll("input");
    #pause = byId("pause", HTMLButtonElement);
    #offer = byId("go-back-offer", HTMLElement);
    #delete = byId("delete-room", HTMLButtonElement);
    #slow = byId("slow", HTMLElement);
    #collapse = byId("collapse", HTMLInputElement);
    #ambient;
    #isPaused = false;
    #room = { name: "", title: "" };
    /** The last tick of the world that a scene has replaced. */
    #tickBeforeScene = 0;

    /** @param {PanelContext} context */
    constructor({ command, request }) {
        /** @param {Settings} settings */
        const set = (settings) => command({ type: "set", ...settings });
        for (const slider of this.#sliders) {
            Object.assign(slider, SETTING_RANGES[slider.name]);
            slider.addEventListener("input", () => labelSlider(slider));
            slider.addEventListener("change", () => set({ [slider.name]: slider.valueAsNumber }));
        }
        this.#ambient = new TemperatureField(
            byId("ambient", HTMLElement),
            SETTING_RANGES.ambient,
            (ambient) => set({ ambient }),
        );
        this.#collapse.addEventListener("change", () => set({ collapse: this.#collapse.checked }));
        for (const speed of this.#slow.querySelectorAll("button")) {
            speed.addEventListener("click", () => set({ slow: Number(speed.value) }));
        }
        this.#pause.addEventListener("click", () => set({ paused: !this.#isPaused }));
        byId("step", HTMLElement).addEventListener("click", () => set({ paused: true, steps: 1 }));

        this.#offerScenes(request);
        this.#offerGoingBack(request);
        this.#delete.addEventListener("click", () =>
            confirmAndDelete(this.#delete, this.#room).catch((error) =>
                showRefusal(t`the room may still be there: ${error.message}`),
            ),
        );
    }

    /** @param {PanelContext["request"]} request */
    #offerScenes(request) {
        // Painting it empty would leave the scene's spouts and rain at work.
        byId("clear", HTMLElement).addEventListener("click", async () => {
            const question = t`Clear the world, with everyone's work? You can go back.`;
            if (await confirmAfter(byId("clear-row", HTMLElement), question, t`Clear it`)) {
                request({ type: "scene", scene: "empty", keep: "settings" }, t`Clearing…`);
            }
        });

        const list = byId("scene", HTMLSelectElement);
        fetchScenes().then(
            (scenes) => list.append(...scenes.map(({ name, title }) => new Option(title, name))),
            (error) => showRefusal(t`no list of scenes: ${error.message}`),
        );
        const form = byId("scene-form", HTMLFormElement);
        form.addEventListener("submit", async (event) => {
            event.preventDefault();
            const { value: scene, text } = list.selectedOptions[0];
            const question = t`Load ${text} in place of everyone's work? You can go back.`;
            if (await confirmAfter(form, question, t`Load it`)) {
                request({ type: "scene", scene, keep: "speed" }, t`Loading the scene…`);
            }
        });
    }

    /** @param {PanelContext["request"]} request */
    #offerGoingBack(request) {
        byId("go-back", HTMLElement).addEventListener("click", () =>
            request({ type: "rewind", tick: this.#tickBeforeScene, keep: "speed" }, t`Going back…`),
        );
        byId("go-on", HTMLElement).addEventListener("click", () => this.#hideOffer());
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#room = message.room;
            this.#delete.hidden = !message.owner;
            byId("gravity-help", HTMLElement).textContent =
                message.rules_version > RULES_CLASSIC
                    ? t`Gravity pulls on whatever is thrown, on loose pieces and waves, and on springs, ropes, cloth and jelly. Poured powders and liquids go by Fall speed.`
                    : t`Gravity pulls on springs, ropes, cloth and jelly. Powders and liquids go by Fall speed.`;
        } else if (message.type === "restored" && message.cause === "scene") {
            this.#showOffer(message);
        } else if (message.type === "restored" && message.cause === "rewind") {
            this.#hideOffer();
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
        this.#ambient.show(Number(settings.ambient ?? 0));
        this.#collapse.checked = Boolean(settings.collapse);
        this.#isPaused = settings.paused === true;
        this.#pause.textContent = this.#isPaused ? t`Resume` : t`Pause`;
        markPressed(this.#slow, String(settings.slow));
    }

    /** @param {Restored} restored */
    #showOffer({ scene, tick }) {
        this.#tickBeforeScene = tick - 1;
        const news = scene === "empty" ? t`The world was cleared` : t`A scene was loaded`;
        this.#offer.hidden = false;
        byId("go-back-text", HTMLElement).textContent =
            t`${news}. Going back drops what has been drawn since.`;
    }

    #hideOffer() {
        if (this.#offer.contains(document.activeElement)) {
            this.#pause.focus();
        }
        this.#offer.hidden = true;
    }
}
