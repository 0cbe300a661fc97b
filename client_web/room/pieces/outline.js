// Lights up what a press would loosen or fix. Only the room knows where one piece ends and the
// next begins, so it is asked, whichever stream the page is on.

/** @import { ClientMessage, ServerMessage } from "../../shared/messages.js" */
/** @import { Tool } from "../tools/tool.js" */
/** @import { Run } from "../view/coverage.js" */
/** @import { Cell, View } from "../view/view.js" */

/** Shapes fall, burn and are drawn on under a pointer that keeps still. */
const ASK_EVERY_MS = 150;
/** A question that is refused has no answer. */
const PATIENCE_MS = 2000;

export class Outline {
    #view;
    #tool;
    #ask;
    /** @type {SVGPathElement | undefined} */
    #path;
    /** @type {Cell | undefined} */
    #cell;
    /** @type {Run[]} */
    #runs = [];
    /** While it runs, nothing more is asked. */
    #timer = 0;

    /**
     * @param {View} view
     * @param {() => Tool} tool
     * @param {(message: ClientMessage) => void} ask
     */
    constructor(view, tool, ask) {
        this.#view = view;
        this.#tool = tool;
        this.#ask = ask;
    }

    /** @param {Cell | undefined} cell */
    aim(cell) {
        this.#cell = cell;
        this.refresh();
    }

    refresh() {
        const type = this.#tool().outlines;
        const cell = this.#cell;
        this.#show(this.#runs);
        if (!type || !cell || this.#timer) {
            return;
        }
        if (this.#view.materialAt(cell) && !document.hidden) {
            this.#ask({ type: "outline", of: { type, x: cell[0], y: cell[1] } });
            this.#wait(PATIENCE_MS);
        } else {
            this.#show([]);
            this.#wait(ASK_EVERY_MS);
        }
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "outline") {
            this.#show(message.runs ?? this.#runs);
            this.#wait(ASK_EVERY_MS);
        }
    }

    /** @param {number} ms */
    #wait(ms) {
        clearTimeout(this.#timer);
        this.#timer = setTimeout(() => {
            this.#timer = 0;
            this.refresh();
        }, ms);
    }

    /** @param {Run[]} runs They show only while they are under the pointer. */
    #show(runs) {
        const [x, y] = (this.#tool().outlines && this.#cell) || [-1, -1];
        const isAimedAt = runs.some(([row, first, last]) => row === y && first <= x && x <= last);
        if (!isAimedAt) {
            this.#runs = [];
            this.#path?.remove();
            this.#path = undefined;
        } else if (runs !== this.#runs) {
            this.#runs = runs;
            this.#path ??= Object.assign(this.#view.addSketch(), { id: "outline" });
            const boxes = runs.map(
                ([row, first, last]) =>
                    `M${first - 0.5} ${row - 0.5}H${last + 0.5}v1H${first - 0.5}z`,
            );
            this.#path.setAttribute("d", boxes.join(""));
        }
    }
}
