// What a pointer or the keyboard's pen draws while it is down: a stroke that follows the toolbar,
// and that can be taken back if it was never meant.

import { ERASER } from "./brush_tools.js";
import { Stroke } from "./stroke.js";

/** @import { StrokeContext } from "./stroke.js" */
/** @import { Cell } from "../view/view.js" */

export class LiveStroke {
    #context;
    #options;
    #start;
    #last;
    #choice;
    #stroke;
    /** @type {number | undefined} The room knows a stroke by the seq of its first command. */
    #number;

    /**
     * @param {StrokeContext} context
     * @param {Cell} start
     * @param {ConstructorParameters<typeof Stroke>[2] & { isFinger?: boolean }} options
     */
    constructor(context, start, options = {}) {
        /** @type {StrokeContext} */
        const noting = {
            ...context,
            beginStroke: () => {
                const send = context.beginStroke();
                return (command) => {
                    const seq = send(command);
                    this.#number ??= seq;
                    return seq;
                };
            },
        };
        this.#context = noting;
        this.#options = options;
        this.#start = start;
        this.#last = start;
        this.#choice = this.#readChoice();
        this.#stroke = this.#begin();
    }

    /** @param {Cell} cell */
    move(cell) {
        this.#last = cell;
        this.#stroke.move(cell);
    }

    /**
     * @param {boolean} isCancelled
     * @returns {number | undefined} The stroke's number, if the room has been sent any of it.
     */
    end(isCancelled) {
        this.#stroke.end(isCancelled);
        return this.#number;
    }

    /** Goes on with what is now chosen. A shape that is not yet made keeps its first corner. */
    followToolbar() {
        const choice = this.#readChoice();
        if (choice === this.#choice) {
            return;
        }
        const isNowBrush = this.#context.tool().pours || this.#context.tool() === ERASER;
        if (this.end(true) !== undefined || isNowBrush) {
            this.#start = this.#last;
        }
        this.#number = undefined;
        this.#choice = choice;
        this.#stroke = this.#begin();
        this.#stroke.move(this.#last);
    }

    #begin() {
        const { tool = this.#context.tool(), holdBackMs, isFinger = false } = this.#options;
        const assisted = this.#context.assist(tool, isFinger);
        return new Stroke(this.#context, this.#start, { tool: assisted, holdBackMs });
    }

    #readChoice() {
        const { tool, brush } = this.#context;
        return JSON.stringify([(this.#options?.tool ?? tool()).name, brush()]);
    }
}
