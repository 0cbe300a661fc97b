// Connects all that acts on the canvas: pointers, the keyboard, zoom, stamps and saving.

import { byId } from "../../shared/dom.js";
import { Readout } from "../../shared/heat/readout.js";
import { room } from "../../shared/identity.js";
import { offerZoomButtons, zoomByWheel } from "../../shared/world/zoom.js";
import { CircuitAids } from "../circuits/circuit_aids.js";
import { THERMOMETER } from "../heat/heat_tools.js";
import { Outline } from "../pieces/outline.js";
import { KeyboardPen } from "./keyboard_pen.js";
import { Pointers } from "./pointers.js";
import { StampTool } from "./stamp_tool.js";
import { ringRadiusOf } from "./tool.js";

/** @import { ClientMessage, Material, ServerMessage } from "../../shared/messages.js" */
/** @import { StrokeContext } from "./stroke.js" */
/** @import { Toolbar } from "./toolbar.js" */
/** @import { Cell, View } from "../view/view.js" */

// Picture viewers blur what they enlarge, so a small world is saved with several pixels to a cell.
const SAVED_SIDE_PIXELS = 1920;

/** @param {View} view */
function savePicture(view) {
    const { width, height } = view.canvas;
    const scale = Math.max(Math.floor(SAVED_SIDE_PIXELS / Math.max(width, height)), 1);
    view.copyPicture(scale).toBlob((png) => {
        if (png) {
            const href = URL.createObjectURL(png);
            Object.assign(document.createElement("a"), { href, download: `${room}.png` }).click();
            setTimeout(() => URL.revokeObjectURL(href), 60_000);
        }
    });
}

export class Drawing {
    #view;
    #pointers;
    #pen;
    #outline;
    #aids;
    #stampTool;
    /** @type {Material[]} */
    #materials = [];

    /**
     * @param {View} view
     * @param {Toolbar} toolbar
     * @param {StrokeContext["beginStroke"]} beginStroke
     * @param {(stroke: number) => void} takeBack
     * @param {(message: ClientMessage) => void} ask
     */
    constructor(view, toolbar, beginStroke, takeBack, ask) {
        this.#outline = new Outline(view, () => toolbar.tool, ask);
        this.#aids = new CircuitAids(view);
        /** @type {StrokeContext} */
        const context = {
            view,
            beginStroke,
            tool: () => toolbar.tool,
            brush: () => toolbar.brush,
            assist: (tool, isFinger) => this.#aids.assist(tool, isFinger),
            aim: (cell) => {
                const found = cell && this.#aids.switchNear(cell, toolbar.tool, toolbar.brush);
                view.stage.classList.toggle("over-switch", found !== undefined);
                this.#outline.aim(cell);
            },
            pick: (cell) => {
                const name = this.#nameAt(cell);
                if (name) {
                    toolbar.pick(name);
                }
            },
        };
        this.#view = view;
        this.#stampTool = new StampTool(context, toolbar);
        this.#pointers = new Pointers(context, takeBack);
        const readout = new Readout(
            (cell) => this.#read(cell),
            () => toolbar.tool === THERMOMETER,
        );
        this.#pen = new KeyboardPen(context, readout);
        zoomByWheel(view.camera);
        offerZoomButtons(view.camera, () => this.#pen.point);

        const hover = byId("hover-button", HTMLButtonElement);
        hover.addEventListener("click", () => {
            const isOn = hover.getAttribute("aria-pressed") !== "true";
            hover.setAttribute("aria-pressed", String(isOn));
            this.#pointers.pourOnHover(isOn);
        });
        byId("save-button", HTMLElement).addEventListener("click", () => savePicture(view));
        // Every choice is a click, even one made by a shortcut.
        window.addEventListener("click", () => {
            this.#stampTool.followToolbar();
            this.#followToolbar();
        });
        byId("radius", HTMLElement).addEventListener("input", () => {
            view.resizeRing(ringRadiusOf(toolbar.tool, toolbar.brush));
            this.#followToolbar();
        });
        // A window that has lost the focus may never hear of the release.
        window.addEventListener("blur", () => this.cancel());
        window.addEventListener("keydown", ({ key }) => {
            if (key === "Escape") {
                this.cancel();
                this.#stampTool.close();
            }
        });
    }

    /** Ends the strokes under way. */
    cancel() {
        this.#pointers.cancel();
        this.#pen.cancel();
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#view.previews.handle(message);
        this.#outline.handle(message);
        if (message.type === "welcome") {
            this.#materials = message.materials;
            this.#aids.materials = message.materials;
            this.#stampTool.materials = message.materials;
            this.#pointers.mayTakeBack = message.rules.undo;
        } else if (message.type === "room") {
            this.#pointers.mayTakeBack = message.undo;
        }
    }

    #followToolbar() {
        this.#pointers.followToolbar();
        this.#pen.followToolbar();
        this.#outline.refresh();
    }

    /** @param {Cell} cell */
    #read(cell) {
        const view = this.#view;
        const name = this.#nameAt(cell);
        const temperature = view.previews.isClassic ? undefined : view.temperatureAt(cell);
        return name ? { name, temperature, isRough: !view.isHeatExact } : undefined;
    }

    /** @param {Cell} cell */
    #nameAt(cell) {
        const found = this.#view.materialAt(cell);
        return this.#materials.find(({ id }) => id === found)?.name;
    }
}
