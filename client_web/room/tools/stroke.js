// One use of a tool, by any pointer or the keyboard: its gesture, its previews and its commands.

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { Preview } from "../view/previews.js" */
/** @import { Brush, Tool } from "./tool.js" */
/** @import { Cell, View } from "../view/view.js" */

/**
 * What every stroke has to work with.
 * @typedef {object} StrokeContext
 * @property {View} view
 * @property {() => Tool} tool
 * @property {() => Brush} brush
 * @property {(tool: Tool, isFinger: boolean) => Tool} assist Adds what helps a press with circuits.
 * @property {(cell: Cell) => void} pick
 * @property {(cell: Cell | undefined) => void} aim Says where a press would act, if anywhere.
 * @property {() => (command: ClientMessage) => number | undefined} beginStroke Gives a sender.
 */

export class Stroke {
    #context;
    #gesture;
    #sketch;
    /** @type {ReturnType<StrokeContext["beginStroke"]> | undefined} */
    #sender;
    /** @type {{ command: ClientMessage, preview: Preview | undefined }[]} */
    #unsent = [];
    /** @type {Preview | undefined} Of what the gesture has not sent yet. */
    #draft;
    #isHeldBack;
    #timer = 0;

    /**
     * @param {StrokeContext} context
     * @param {Cell} start
     * @param {{ tool?: Tool, holdBackMs?: number }} options For `holdBackMs` its commands only show,
     *     so that it can still be cancelled without a trace.
     */
    constructor(context, start, { tool = context.tool(), holdBackMs = 0 } = {}) {
        const { view, pick } = context;
        this.#context = context;
        this.#sketch = view.addSketch();
        this.#isHeldBack = holdBackMs > 0;
        this.#timer = setTimeout(() => this.#flush(), holdBackMs);
        this.#gesture = tool.begin(start, {
            view,
            pick,
            brush: context.brush(),
            sketch: (path) => this.#sketch.setAttribute("d", path),
            preview: (command, runs) => {
                view.previews.remove(this.#draft);
                this.#draft = view.previews.addCommand(command, runs);
            },
            send: (command, runs) => {
                this.#unsent.push({ command, preview: view.previews.addCommand(command, runs) });
                if (!this.#isHeldBack) {
                    this.#flush();
                }
            },
        });
    }

    /** @param {Cell} cell */
    move(cell) {
        this.#gesture.move(cell);
    }

    /** @param {boolean} isCancelled */
    end(isCancelled) {
        const { previews } = this.#context.view;
        clearTimeout(this.#timer);
        this.#isHeldBack = true;
        this.#gesture.end(isCancelled);
        const [last, outline] = [this.#unsent.at(-1), this.#sketch.getAttribute("d")];
        if (last && outline) {
            last.preview ??= previews.addOutline(outline);
        }
        // One that has begun must finish: a grab has its release to send.
        if (!isCancelled || this.#sender) {
            this.#flush();
        }
        for (const { preview } of this.#unsent) {
            previews.remove(preview);
        }
        previews.remove(this.#draft);
        this.#sketch.remove();
    }

    #flush() {
        this.#isHeldBack = false;
        for (const { command, preview } of this.#unsent.splice(0)) {
            this.#sender ??= this.#context.beginStroke();
            this.#context.view.previews.markSent(preview, this.#sender(command));
        }
    }
}
