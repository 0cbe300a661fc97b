// A room's measuring panel: it keeps the readings, and places, renames and removes instruments.

import { confirmAfter } from "../../shared/confirm.js";
import { INSTRUMENT_NAME_SIZE, MAX_INSTRUMENTS } from "../../shared/constants.js";
import { create, createIcon } from "../../shared/dom.js";
import { downloadFromRoom } from "../../shared/download.js";
import { room } from "../../shared/identity.js";
import { labelOf } from "../../shared/language/names.js";
import { language, t } from "../../shared/language.js";
import { extended, NO_READINGS } from "../../shared/measuring/readings.js";
import { CROSS_ICON, createButton, ReadingsPanel } from "../../shared/measuring/readings_panel.js";
import { Pointing } from "../host/pointing.js";
import { showRefusal, showToast } from "../status.js";
import { circlePath } from "../tools/tool.js";
import { LessonForm } from "./lesson_form.js";

/** @import { Instrument, Readings } from "../../shared/measuring/readings.js" */
/** @import { Material, ServerMessage } from "../../shared/messages.js" */
/** @import { PanelContext } from "../host/host_panel.js" */
/** @import { Cell } from "../view/view.js" */

/** @typedef {Pick<PanelContext, "view" | "toolbar" | "command">} MeasuringContext */

const FIRST_MATERIAL = "water";

/** @param {string} name */
const fitsAsName = (name) => new TextEncoder().encode(name).length < INSTRUMENT_NAME_SIZE;

/**
 * @param {Cell} from
 * @param {Cell} to
 */
const areaBetween = ([x, y], [otherX, otherY]) => ({
    x: Math.min(x, otherX),
    y: Math.min(y, otherY),
    w: Math.abs(x - otherX) + 1,
    h: Math.abs(y - otherY) + 1,
});

export class Measuring {
    #command;
    #pointing;
    #lessonForm;
    #readings = NO_READINGS;
    /** The last for which the panel opened by itself. */
    #askedQuestion = "";
    #material = Object.assign(create("select", ""), { id: "counted-material" });
    #panel = new ReadingsPanel(
        () =>
            downloadFromRoom("readings.csv", `${room}.csv`).catch((error) =>
                showRefusal(error.message),
            ),
        (instrument) => this.#createControls(instrument),
    );

    /** @param {MeasuringContext} context */
    constructor(context) {
        this.#command = context.command;
        this.#pointing = new Pointing(context);
        this.#lessonForm = new LessonForm(context.command);
        this.#material.setAttribute("aria-label", t`The material to count`);
        this.#panel.tools.append(this.#offerThermometer(), this.#material, this.#offerCounter());
        this.#panel.actions.append(
            createButton("clear-readings", t`Clear the readings`, () => this.#clear()),
        );
        this.#panel.foot.append(this.#lessonForm.element);
        this.#panel.show(NO_READINGS);
    }

    toggle() {
        this.#pointing.stop();
        this.#panel.toggle(this.#panel.element.hidden, { takesFocus: true });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome" || message.type === "you") {
            this.#lessonForm.element.hidden = message.role !== "host";
        }
        if (message.type === "welcome") {
            this.#listMaterials(message.materials);
            this.#show(NO_READINGS);
        } else if (message.type === "readings") {
            this.#show(extended(this.#readings, message));
        }
    }

    /** @param {Readings} readings */
    #show(readings) {
        this.#readings = readings;
        this.#panel.show(readings);
        this.#lessonForm.showQuestion(this.#panel.readings.question);
        if (readings.question && readings.question !== this.#askedQuestion) {
            this.#askedQuestion = readings.question;
            this.#panel.toggle(true);
        }
    }

    /** @param {Material[]} materials All can be counted, even those that cannot be drawn. */
    #listMaterials(materials) {
        const chosen = this.#material.value || FIRST_MATERIAL;
        const options = materials
            .map((each) => new Option(labelOf(each), each.name, false, each.name === chosen))
            .sort((a, b) => a.text.localeCompare(b.text, language));
        this.#material.replaceChildren(...options);
    }

    #offerThermometer() {
        const button = createButton("add-thermometer", t`Place a thermometer`, () => {});
        this.#pointing.offer(button, {
            name: t`Place a thermometer`,
            help: t`Press where the thermometer should go.`,
            sketch: (_, to) => circlePath(to, 3),
            act: (_, [x, y]) =>
                this.#command({
                    type: "thermometer",
                    x,
                    y,
                    name: t`Thermometer ${this.#nextNumber()}`,
                }),
        });
        return button;
    }

    #offerCounter() {
        const button = createButton("add-counter", t`Count it in an area`, () => {});
        this.#pointing.offer(button, {
            name: t`Count it in an area`,
            help: t`Drag over the area to count in.`,
            dragHelp: t`Hold and drag, from one corner of the area to the other.`,
            sketch: ([x, y], [otherX, otherY]) => `M${x} ${y}H${otherX}V${otherY}H${x}z`,
            act: (from, to) => {
                const { value: material, text } = this.#material.selectedOptions[0];
                const name = fitsAsName(text) ? text : material;
                this.#command({ type: "counter", material, ...areaBetween(from, to), name });
            },
        });
        return button;
    }

    #nextNumber() {
        const taken = this.#readings.instruments.map(({ instrument }) => instrument);
        let number = 1;
        while (number < MAX_INSTRUMENTS && taken.includes(number)) {
            number++;
        }
        return number;
    }

    /** @param {Instrument} instrument */
    #createControls({ instrument, name }) {
        const field = Object.assign(create("input", ""), { value: name, autocomplete: "off" });
        field.setAttribute("aria-label", t`Name of instrument ${instrument}`);
        field.addEventListener("change", () => {
            const typed = field.value.replace(/\s+/g, " ").trim();
            if (fitsAsName(typed)) {
                this.#command({ type: "rename_instrument", instrument, name: typed });
                field.value = name; // until the room has taken the new one
            } else {
                showToast(t`That name is too long for an instrument.`);
            }
        });
        const remove = create("button", "", createIcon(CROSS_ICON));
        remove.title = t`Remove ${name}`;
        remove.setAttribute("aria-label", remove.title);
        remove.addEventListener("click", async () => {
            const question = t`Remove ${name} and its readings, for everyone?`;
            if (await confirmAfter(this.#panel.tools, question, t`Remove`)) {
                this.#command({ type: "remove_instrument", instrument });
            }
        });
        return [field, remove];
    }

    async #clear() {
        const question = t`Clear the readings for everyone, and start the time again?`;
        if (await confirmAfter(this.#panel.actions, question, t`Clear the readings`)) {
            this.#command({ type: "clear_readings" });
        }
    }
}
