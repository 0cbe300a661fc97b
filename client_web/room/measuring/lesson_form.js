// What makes a room a lesson: a host sets its question, and saves it as a file.

import { QUESTION_SIZE } from "../../shared/constants.js";
import { create } from "../../shared/dom.js";
import { downloadFromRoom } from "../../shared/download.js";
import { room } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { createButton } from "../../shared/measuring/readings_panel.js";
import { showRefusal } from "../status.js";

/** @import { ClientMessage } from "../../shared/messages.js" */

// Of UTF-8, for each unit that a field's length counts.
const MOST_BYTES = 3;

export class LessonForm {
    element = create("details", "", create("summary", "", t`Make it a lesson`));
    #field = Object.assign(create("textarea", ""), {
        id: "question-text",
        rows: 3,
        maxLength: (QUESTION_SIZE - 1) / MOST_BYTES,
    });
    #shown = "";

    /** @param {(command: ClientMessage) => void} command */
    constructor(command) {
        const ask = () => {
            const text = this.#field.value.replace(/\s+/g, " ").trim();
            command({ type: "question", text });
        };
        const save = () =>
            downloadFromRoom("lesson", `${room}.sandlesson`).catch((error) =>
                showRefusal(error.message),
            );
        this.element.id = "lesson";
        this.element.append(
            create(
                "form",
                "",
                create("label", "", t`A question for the class`, this.#field),
                createButton("ask-question", t`Show the question`, ask),
                createButton("save-lesson", t`Save a lesson file`, save),
                create(
                    "p",
                    "",
                    t`The file holds this world as it is now, with its materials, instruments, question and rules. Open it from the lobby of any Sandtable server.`,
                ),
            ),
        );
    }

    /** @param {string} question Only a new one takes the place of what is being typed. */
    showQuestion(question) {
        if (question !== this.#shown) {
            this.#shown = this.#field.value = question;
        }
    }
}
