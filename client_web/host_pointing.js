// Lets a host point at the world, once, in place of drawing.

import { showNotice } from "./status.js";

/** @import { Desk } from "./host_panel.js" */
/** @import { Tool } from "./tool.js" */
/** @import { Cell } from "./view.js" */

/**
 * @typedef {object} Aim
 * @property {string} name
 * @property {string} help
 * @property {(from: Cell, to: Cell) => string} sketch An SVG path, in cells.
 * @property {(from: Cell, to: Cell) => void} act
 */

export class Pointing {
    #desk;
    /** @type {{ button: HTMLElement, tool: Tool, before: Tool } | undefined} */
    #current;

    /** @param {Desk} desk */
    constructor(desk) {
        this.#desk = desk;
        // Choosing another tool ends it, and every choice is a click.
        window.addEventListener("click", () => {
            if (desk.toolbar.tool !== this.#current?.tool) {
                this.stop();
            }
        });
        window.addEventListener("keydown", ({ key }) => key === "Escape" && this.stop());
    }

    /**
     * @param {HTMLElement} button It starts the pointing, and pressed again gives it up.
     * @param {Aim} aim
     */
    offer(button, aim) {
        const { toolbar, view } = this.#desk;
        const tool = this.#toolFor(aim);
        button.addEventListener("click", () => {
            const wasOn = this.#current?.button === button;
            this.stop();
            if (!wasOn) {
                this.#current = { button, tool, before: toolbar.tool };
                toolbar.use(tool);
                button.setAttribute("aria-pressed", "true");
                showNotice("pointing", aim.help);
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
        if (this.#desk.toolbar.tool === tool) {
            this.#desk.toolbar.use(before);
        }
    }

    /**
     * @param {Aim} aim
     * @returns {Tool}
     */
    #toolFor({ name, help, sketch, act }) {
        /** @type {Tool["begin"]} */
        const begin = (start, bench) => {
            const from = bench.view.clamp(start);
            let to = from;
            bench.sketch(sketch(from, to));
            return {
                move: (cell) => {
                    to = bench.view.clamp(cell);
                    bench.sketch(sketch(from, to));
                },
                end: (isCancelled) => {
                    if (!isCancelled) {
                        this.stop();
                        act(from, to);
                    }
                },
            };
        };
        return { name, help, icon: "", begin };
    }
}
