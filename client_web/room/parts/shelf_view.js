// The shelf as a row of pictures, and the ways between a part and a file.

import { create } from "../../shared/dom.js";
import { saveFile } from "../../shared/download.js";
import { t } from "../../shared/language.js";
import { scrollByWheel } from "../tools/row_scrolling.js";
import {
    fileTooLarge,
    MOST_FILE_BYTES,
    MOST_NAME_LENGTH,
    partFromText,
    partToText,
} from "./part_file.js";
import { pictureOf } from "./part_picture.js";
import { keptParts } from "./shelf.js";
import { STARTERS } from "./starters.js";

/** @import { Material } from "../../shared/messages.js" */
/** @import { Part } from "./part.js" */
/** @typedef {{ part: Part, help?: string, isKept?: boolean }} ShelfItem */

/**
 * @param {Material[]} materials
 * @param {(item: ShelfItem) => void} take
 */
export function shelfView(materials, take) {
    /** @type {ShelfItem[]} */
    const items = [...keptParts().map((part) => ({ part, isKept: true })), ...STARTERS];
    const buttons = items.map((item) => {
        const { part, help } = item;
        const button = create(
            "button",
            "",
            pictureOf(part, materials),
            create("bdi", "", part.name),
        );
        Object.assign(button, { type: "button", title: help ?? part.name });
        button.addEventListener("click", () => take(item));
        return button;
    });
    const shelf = create("div", "shelf", ...buttons);
    scrollByWheel(shelf);
    return shelf;
}

/** @param {(file: File) => void} open */
export function chooseFile(open) {
    const chooser = Object.assign(create("input", ""), { type: "file" });
    chooser.addEventListener("change", () => chooser.files?.[0] && open(chooser.files[0]));
    chooser.click();
}

/**
 * @param {File} file
 * @returns {Promise<Part>}
 */
export async function readPartFile(file) {
    if (file.size > MOST_FILE_BYTES) {
        throw fileTooLarge();
    }
    const part = partFromText(await file.text().catch(() => ""));
    const name = part.name || file.name.replace(/\..*/, "").slice(0, MOST_NAME_LENGTH);
    return { ...part, name: name || t`My part` };
}

/** @param {Part} part */
export function savePartFile(part) {
    saveFile(new Blob([partToText(part)]), `${part.name}.sandpart`);
}
