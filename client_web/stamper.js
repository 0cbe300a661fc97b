// Takes an image that is dropped, pasted or chosen, lets the person place it, and stamps it.

import { byId, labelSlider } from "./dom.js";
import { stepByKey } from "./keyboard_pen.js";
import { Mosaic } from "./mosaic.js";
import { showToast } from "./status.js";

/** @import { Material } from "./messages.js" */
/** @import { Preview } from "./previews.js" */
/** @import { Easel } from "./stroke.js" */
/** @import { Tool } from "./tool.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { Cell } from "./view.js" */

const MOST_SIDE = 512; // at most 256 commands
const PLACING_OPACITY = 0.8;

/** @param {DataTransfer | null} transfer */
const imageIn = (transfer) =>
    [...(transfer?.files ?? [])].find(({ type }) => type.startsWith("image/"));

export class Stamper {
    #easel;
    #toolbar;
    #toolBefore;
    #bar = byId("stamp-bar", HTMLFormElement);
    #size = byId("stamp-size", HTMLInputElement);
    #isSand = byId("stamp-sand", HTMLInputElement);
    #confirm = byId("stamp-confirm", HTMLButtonElement);
    /** @type {ImageBitmap | undefined} */
    #image;
    /** @type {Mosaic | undefined} */
    #mosaic;
    /** @type {Preview | undefined} */
    #preview;
    /** @type {Cell} */
    #centre = [0, 0];
    /** @type {Material[]} */
    materials = [];

    /** @type {Tool} The toolbar holds it while an image is being placed. */
    #placer = {
        name: "Stamp",
        help: "",
        icon: "",
        begin: (start) => {
            const before = this.#centre;
            this.#moveTo(start);
            return {
                move: (cell) => this.#moveTo(cell),
                end: (isCancelled) => isCancelled && this.#moveTo(before),
            };
        },
    };

    /**
     * @param {Easel} easel
     * @param {Toolbar} toolbar
     */
    constructor(easel, toolbar) {
        this.#easel = easel;
        this.#toolbar = toolbar;
        this.#toolBefore = toolbar.tool;
        this.#listenForImages();
        this.#bar.addEventListener("input", () => this.#layMosaic());
        this.#bar.addEventListener("submit", (event) => {
            event.preventDefault();
            this.#stamp();
        });
        byId("stamp-cancel", HTMLElement).addEventListener("click", () => this.close());
        this.#confirm.addEventListener("keydown", (event) => {
            this.#moveTo(stepByKey(easel.view, this.#centre, event) ?? this.#centre);
        });
    }

    /** Choosing another tool puts the image away. */
    followToolbar() {
        if (this.#image && this.#toolbar.tool !== this.#placer) {
            this.close();
        }
    }

    close() {
        if (this.#toolbar.tool === this.#placer) {
            this.#toolbar.use(this.#toolBefore);
        }
        if (this.#bar.contains(document.activeElement)) {
            this.#easel.view.canvas.focus();
        }
        this.#easel.view.previews.remove(this.#preview);
        this.#image?.close();
        this.#image = undefined;
        this.#mosaic = undefined;
        this.#bar.hidden = true;
    }

    #listenForImages() {
        const { view } = this.#easel;
        const chooser = byId("stamp-file", HTMLInputElement);
        byId("stamp-button", HTMLElement).addEventListener("click", () => chooser.click());
        chooser.addEventListener("change", () => {
            this.#open(chooser.files?.[0], view.camera.middle);
            chooser.value = ""; // or the same file could not be chosen twice
        });
        window.addEventListener("paste", ({ clipboardData }) => {
            this.#open(imageIn(clipboardData), view.camera.middle);
        });
        // Whatever else is dropped goes on to the window, which looks for a recording.
        document.addEventListener("drop", (event) => {
            const file = imageIn(event.dataTransfer);
            if (file) {
                event.preventDefault();
                event.stopPropagation();
                this.#open(file, view.cellAt(event));
            }
        });
    }

    /**
     * @param {File | undefined} file
     * @param {Cell} centre
     */
    async #open(file, centre) {
        const image = await (file &&
            createImageBitmap(file).catch(() => {
                showToast(
                    `${file.name} is not a picture that this browser can read. Try a PNG or JPEG.`,
                );
            }));
        // Before the first welcome there is nothing to make it of.
        if (!image || this.materials.length === 0) {
            return;
        }
        this.close();
        const { view } = this.#easel;
        const longer = Math.max(image.width, image.height);
        const fit = Math.min(view.canvas.width / image.width, view.canvas.height / image.height);
        const most = Math.max(Math.min(Math.floor(longer * fit), MOST_SIDE), 1);
        this.#size.max = String(most);
        this.#size.valueAsNumber = Math.min(longer, Math.ceil(most * 0.6));
        this.#toolBefore = this.#toolbar.tool;
        this.#toolbar.use(this.#placer);
        this.#image = image;
        this.#centre = view.clamp(centre);
        this.#layMosaic();
        this.#bar.hidden = false;
        this.#confirm.focus();
    }

    #layMosaic() {
        const family = this.#isSand.checked ? "sand" : "wall";
        const colours = this.materials.filter(({ name, variant_of }) =>
            [name, variant_of].includes(family),
        );
        labelSlider(this.#size);
        this.#mosaic = this.#image && new Mosaic(this.#image, this.#size.valueAsNumber, colours);
        this.#moveTo(this.#centre);
    }

    /**
     * @param {Mosaic} mosaic
     * @returns {Cell}
     */
    #cornerOf({ canvas }) {
        return [this.#centre[0] - (canvas.width >> 1), this.#centre[1] - (canvas.height >> 1)];
    }

    /**
     * @param {Mosaic} mosaic
     * @param {number} opacity
     */
    #addPreview(mosaic, opacity) {
        const corner = this.#cornerOf(mosaic);
        return this.#easel.view.previews.add({ image: mosaic.canvas, corner, opacity });
    }

    /** @param {Cell} cell */
    #moveTo(cell) {
        const { view } = this.#easel;
        this.#centre = view.clamp(cell);
        view.previews.remove(this.#preview);
        this.#preview = this.#mosaic && this.#addPreview(this.#mosaic, PLACING_OPACITY);
    }

    #stamp() {
        if (this.#mosaic) {
            const commands = this.#mosaic.commandsAt(this.#cornerOf(this.#mosaic));
            const send = this.#easel.beginStroke();
            const lastSeq = commands.map((command) => send(command)).at(-1);
            this.#easel.view.previews.markSent(this.#addPreview(this.#mosaic, 1), lastSeq);
        }
        this.close();
    }
}
