// Lets a host point at the world, once, in place of drawing.

import { showNotice } from "../status.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { Tool } from "../tools/tool.js" */
/** @import { Cell } from "../view/view.js" */

/**
 * @typedef {object} PointingTask
 * @property {string} name
 * @property {string} help
 * @property {string} [dragHelp] If it has this, a click will not do, and is answered with it.
 * @property {(from: Cell, to: Cell) => string} sketch An SVG path, in cells.
 * @property {(from: Cell, to: Cell) => void} act
 */

// A hand that means to click may slip by so much.
const SLIP_PIXELS = 6;

export class Pointing {
    #context;
    /** @type {{ button: HTMLElement, tool: Tool, before: Tool } | undefined} */
    #current;

    /** @param {Pick<PanelContext, "view" | "toolbar">} context */
    constructor(context) {
        this.#context = context;
        // Choosing another tool ends it, and every choice is a click.
        window.addEventListener("click", () => {
            if (context.toolbar.tool !== this.#current?.tool) {
                this.stop();
            }
        });
        window.addEventListener("keydown", ({ key }) => key === "Escape" && this.stop());
    }

    /**
     * @param {HTMLElement} button It starts the pointing, and pressed again gives it up.
     * @param {PointingTask} task
     */
    offer(button, task) {
        const { toolbar, view } = this.#context;
        const tool = this.#toolFor(task);
        button.addEventListener("click", () => {
            const wasOn = this.#current?.button === button;
            this.stop();
            if (!wasOn) {
                this.#current = { button, tool, before: toolbar.tool };
                toolbar.use(tool);
                button.setAttribute("aria-pressed", "true");
                showNotice("pointing", task.help);
                view.canvas.focus();
            }
        });
    }

    stop() {
        if (!this.#current) {
            return;
        }
        const { button, tool, before } = this.#current;
        this.#current = undefined;
        button.setAttribute("aria-pressed", "false");
        showNotice("pointing");
        if (this.#context.toolbar.tool === tool) {
            this.#context.toolbar.use(before);
        }
    }

    /**
     * @param {PointingTask} task
     * @returns {Tool}
     */
    #toolFor({ name, help, dragHelp, sketch, act }) {
        /** @type {Tool["begin"]} */
        const begin = (start, context) => {
            const from = context.view.clamp(start);
            let to = from;
            context.sketch(sketch(from, to));
            return {
                move: (cell) => {
                    to = context.view.clamp(cell);
                    context.sketch(sketch(from, to));
                },
                end: (isCancelled) => {
                    if (isCancelled) {
                        return;
                    }
                    const cells = Math.hypot(to[0] - from[0], to[1] - from[1]);
                    if (
                        dragHelp &&
                        (cells < 2 || cells * context.view.pixelsPerCell < SLIP_PIXELS)
                    ) {
                        showNotice("pointing", dragHelp);
                    } else {
                        this.stop();
                        act(from, to);
                    }
                },
            };
        };
        return { name, help, icon: "", begin };
    }
}
