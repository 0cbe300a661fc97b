// Makes a room of a lesson file, which a host has saved on this server or on another.

import { authorize } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { keyStore, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { explain } from "../shared/refusals.js";

const DAMAGED = t`it is damaged, or was not copied whole`;

/** @type {Record<string, string>} By the error's code. */
const WORDINGS = {
    bad_upload: t`it is not a lesson file`,
    bad_lesson: DAMAGED,
    bad_snapshot: DAMAGED,
    cut_short: DAMAGED,
    damaged: DAMAGED,
    too_new: t`it was saved by a newer Sandtable than this server's`,
};

/** A mail program may have added an ending of its own. */
export const isLessonFile = (/** @type {File} */ file) => /\.sandlesson\b/i.test(file.name);

/**
 * Goes to the new room, as its host.
 * @param {File} file
 * @param {(message: string) => void} showProblem
 */
export async function openLesson(file, showProblem) {
    const query = new URLSearchParams({
        title: byId("new-title", HTMLInputElement).value.trim(),
        visibility: byId("new-visibility", HTMLSelectElement).value,
    });
    const options = { method: "POST", headers: authorize(keyStore.adminKey), body: file };
    const { error, name, host_key } = await fetch(new URL(`api/forks?${query}`, root), options)
        .then((response) => response.json())
        .catch(() => ({ error: { message: t`the server does not answer` } }));
    if (error) {
        showProblem(t`${file.name} was not opened: ${WORDINGS[error.code] ?? explain(error)}.`);
        return;
    }
    keyStore.keepNewHostKey(host_key, name);
    location.assign(`r/${name}#key=${host_key}`);
}

/** @param {(message: string) => void} showProblem */
export function offerLessonFiles(showProblem) {
    const picker = byId("lesson-file", HTMLInputElement);
    byId("open-lesson", HTMLElement).addEventListener("click", () => picker.click());
    picker.addEventListener("change", () => {
        const [file] = picker.files ?? [];
        picker.value = "";
        if (file) {
            openLesson(file, showProblem);
        }
    });
}
