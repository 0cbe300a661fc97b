// What was last copied. It goes to the system's clipboard too, from which Ctrl+V takes it into a
// room on any server.

import { partFromText, partToText } from "../parts/part_file.js";

/** @import { Part } from "../parts/part.js" */

const ITEM = "sandtable:copied";

/** @type {string | null} For a browser that stores nothing. */
let unstored = null;

/** @param {Part} part */
export function putOnClipboard(part) {
    const text = partToText(part);
    /** @param {ClipboardEvent} event */
    const give = (event) => {
        event.clipboardData?.setData("text/plain", text);
        event.preventDefault();
    };
    // Plain HTTP has no navigator.clipboard.
    document.addEventListener("copy", give);
    document.execCommand("copy");
    document.removeEventListener("copy", give);
    try {
        localStorage.setItem(ITEM, text);
        unstored = null;
    } catch {
        unstored = text;
    }
}

/** @returns {Part | undefined} */
export function lastCopied() {
    try {
        return partFromText(unstored ?? localStorage.getItem(ITEM) ?? "");
    } catch {
        return undefined;
    }
}
