// Takes an image that is dropped, pasted or chosen, lets the person place it, and stamps it.

import { byId, labelSlider } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";
import { stepByKey } from "./keyboard_pen.js";

/** @import { Material } from "../../shared/messages.js" */
/** @import { Preview } from "../view/previews.js" */
/** @import { StampImage } from "./stamp_image.js" */
/** @import { StrokeContext } from "./stroke.js" */
/** @import { Tool } from "./tool.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { Cell } from "../view/view.js" */

const MOST_SIDE = 510; // with an outline, at most 256 commands
const SVG_SIDE_PIXELS = 2048;
const PLACING_OPACITY = 0.8;

/** @param {DataTransfer | null} transfer */
const imageIn = (transfer) =>
    [...(transfer?.files ?? [])].find(({ type }) => type.startsWith("image/"));

/**
 * An element reads every kind that the browser can show, where createImageBitmap() refuses SVG.
 * @param {File} file
 */
async function readImage(file) {
    const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
    await image.decode().finally(() => URL.revokeObjectURL(image.src));
    if (file.type === "image/svg+xml") {
        // It has no pixels of its own, and perhaps no size.
        const [width, height] = [image.width || 1, image.height || 1];
        const scale = SVG_SIDE_PIXELS / Math.max(width, height);
        Object.assign(image, { width: width * scale, height: height * scale });
    }
    return image;
}

export class StampTool {
    #context;
    #toolbar;
    #toolBefore;
    #bar = byId("stamp-bar", HTMLFormElement);
    #size = byId("stamp-size", HTMLInputElement);
    #isSand = byId("stamp-sand", HTMLInputElement);
    #isDithered = byId("stamp-dither", HTMLInputElement);
    #confirm = byId("stamp-confirm", HTMLButtonElement);
    /** @type {((side: number, materials: Material[], isDithered?: boolean) => StampImage) | undefined} */
    #convert;
    /** @type {StampImage | undefined} */
    #image;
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
        ignoresSwitches: true,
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
     * @param {StrokeContext} context
     * @param {Toolbar} toolbar
     */
    constructor(context, toolbar) {
        this.#context = context;
        this.#toolbar = toolbar;
        this.#toolBefore = toolbar.tool;
        this.#listenForImages();
        this.#bar.addEventListener("input", () => this.#convertImage(this.#isDithered.checked));
        this.#bar.addEventListener("submit", (event) => {
            event.preventDefault();
            this.#stamp();
        });
        byId("stamp-cancel", HTMLElement).addEventListener("click", () => this.close());
        this.#confirm.addEventListener("keydown", (event) => {
            this.#moveTo(stepByKey(context.view, this.#centre, event) ?? this.#centre);
        });
    }

    /** Choosing another tool puts the image away. */
    followToolbar() {
        if (this.#convert && this.#toolbar.tool !== this.#placer) {
            this.close();
        }
    }

    close() {
        if (this.#toolbar.tool === this.#placer) {
            this.#toolbar.use(this.#toolBefore);
        }
        if (this.#bar.contains(document.activeElement)) {
            this.#context.view.canvas.focus();
        }
        this.#context.view.previews.remove(this.#preview);
        this.#convert = undefined;
        this.#image = undefined;
        this.#bar.hidden = true;
    }

    #listenForImages() {
        const { view } = this.#context;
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
        if (!file) {
            return;
        }
        const [image, module] = await Promise.all([
            readImage(file).catch(() => undefined),
            import("./stamp_image.js").catch(() => undefined),
        ]);
        if (!image) {
            showToast(
                t`${file.name} is not a picture that this browser can read. Try a PNG or JPEG.`,
            );
            return;
        }
        if (!module || this.materials.length === 0) {
            showToast(t`Stamping needs a connection to the room. Try again in a moment.`);
            return;
        }
        this.close();
        const { view } = this.#context;
        const longer = Math.max(image.width, image.height);
        const fit = Math.min(view.canvas.width / image.width, view.canvas.height / image.height);
        const most = Math.max(Math.min(Math.floor(longer * fit), MOST_SIDE), 1);
        this.#size.max = String(most);
        this.#size.valueAsNumber = Math.min(longer, Math.ceil(most * 0.6));
        this.#toolBefore = this.#toolbar.tool;
        this.#toolbar.use(this.#placer);
        this.#convert = (...how) => new module.StampImage(image, ...how);
        this.#centre = view.clamp(centre);
        this.#convertImage();
        this.#bar.hidden = false;
        this.#confirm.focus();
    }

    /** @param {boolean} [isDithered] */
    #convertImage(isDithered) {
        const family = this.#isSand.checked ? "sand" : "wall";
        const colours = this.materials.filter(({ name, variant_of }) =>
            [name, variant_of].includes(family),
        );
        labelSlider(this.#size);
        this.#image = this.#convert?.(this.#size.valueAsNumber, colours, isDithered);
        this.#isDithered.checked = this.#image?.isDithered ?? false;
        this.#moveTo(this.#centre);
    }

    /**
     * @param {StampImage} image
     * @returns {Cell}
     */
    #cornerOf({ canvas }) {
        return [this.#centre[0] - (canvas.width >> 1), this.#centre[1] - (canvas.height >> 1)];
    }

    /**
     * @param {StampImage} image
     * @param {number} opacity
     */
    #addPreview(image, opacity) {
        const corner = this.#cornerOf(image);
        return this.#context.view.previews.add({ image: image.canvas, corner, opacity });
    }

    /** @param {Cell} cell */
    #moveTo(cell) {
        const { view } = this.#context;
        this.#centre = view.clamp(cell);
        view.previews.remove(this.#preview);
        this.#preview = this.#image && this.#addPreview(this.#image, PLACING_OPACITY);
    }

    #stamp() {
        if (this.#image) {
            const commands = this.#image.commandsAt(this.#cornerOf(this.#image));
            const send = this.#context.beginStroke();
            const lastSeq = commands.map((command) => send(command)).at(-1);
            this.#context.view.previews.markSent(this.#addPreview(this.#image, 1), lastSeq);
        }
        this.close();
    }
}
