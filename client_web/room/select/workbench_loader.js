// Select, Parts and Text, as far as the page needs them before one is used. The rest is fetched then.

import { byId } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";

/** @import { ServerMessage, Welcome } from "../../shared/messages.js" */
/** @import { Tool } from "../tools/tool.js" */
/** @import { Workbench, WorkbenchContext } from "./workbench.js" */

/** @type {WorkbenchLoader} */
let loader;

/**
 * A gesture that begins while the workbench is still on its way catches up when that has come.
 * @type {Tool["begin"]}
 */
function begin(start) {
    const gesture = loader.load().then((workbench) => workbench?.begin(start));
    return {
        move: (cell) => gesture.then((it) => it?.move(cell)),
        end: (isCancelled) => gesture.then((it) => it?.end(isCancelled)),
    };
}

/** @type {Tool} */
export const SELECT = {
    name: "Select",
    help: t`Drag over something to move, copy, turn or keep it.`,
    icon: "M4 8V5h3M10.5 5h3M17 5h3v3M20 11v2M20 16v3h-3M13.5 19h-3M7 19H4v-3M4 13v-2",
    ignoresSwitches: true,
    begin,
};

/** @type {Tool} */
export const PARTS = {
    name: "Parts",
    help: t`Machines that work, and whatever you have kept.`,
    icon: "M3 20h18M5 20v-7h6v7M13 20l3.5-7 3.5 7M3 10h18M12 10a3 3 0 1 0 0-6 3 3 0 0 0 0 6z",
    ignoresSwitches: true,
    begin,
};

/** @type {Tool} */
export const TEXT = {
    name: "Text",
    help: t`Write in the world, in any material.`,
    icon: "M5 8V5h14v3M12 5v14M9 19h6",
    ignoresSwitches: true,
    begin,
};

/** @param {Event} event */
export const isTyping = ({ target }) =>
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && !["range", "checkbox"].includes(target.type));

export class WorkbenchLoader {
    #context;
    #toolBefore;
    /** @type {Promise<Workbench | undefined> | undefined} */
    #loading;
    /** @type {Workbench | undefined} */
    #workbench;
    /** @type {Welcome | undefined} */
    #welcome;

    /** @param {Omit<WorkbenchContext, "welcome" | "leave">} context */
    constructor(context) {
        const { toolbar, view } = context;
        loader = this;
        this.#toolBefore = toolbar.tool;
        this.#context = {
            ...context,
            welcome: () => /** @type {Welcome} */ (this.#welcome),
            leave: () => toolbar.use(this.#toolBefore),
        };
        // Every choice of a tool is a click, even one made by a shortcut.
        window.addEventListener("click", () => this.#followToolbar());
        window.addEventListener("paste", (event) => {
            const text = event.clipboardData?.getData("text/plain") ?? "";
            const file = partFileIn(event.clipboardData);
            if (file) {
                this.#open((it) => it.openFile(file, view.camera.middle));
            } else if (!isTyping(event) && /"sandtable_part"/i.test(text)) {
                this.#open((it) => it.openText(text));
            } else if (!isTyping(event) && !event.clipboardData?.files.length) {
                this.#workbench?.pasteIfSelecting();
            }
        });
        document.addEventListener("drop", (event) => {
            const file = partFileIn(event.dataTransfer);
            if (file) {
                event.preventDefault();
                event.stopPropagation();
                this.#open((it) => it.openFile(file, view.cellAt(event)));
            }
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#welcome = message.type === "welcome" ? message : this.#welcome;
        this.#workbench?.handle(message);
    }

    load() {
        this.#loading ??= import("./workbench.js")
            .then(({ loadWorkbench }) => loadWorkbench(this.#context))
            .catch(() => undefined)
            .then((workbench) => {
                this.#workbench = workbench;
                return workbench;
            });
        return this.#loading;
    }

    /** @param {(workbench: Workbench) => void} action */
    async #open(action) {
        const workbench = this.#welcome && (await this.load());
        if (workbench) {
            byId("stamp-cancel", HTMLElement).click();
            action(workbench);
        } else {
            showToast(t`That needs a connection to the room. Reload to try again.`);
        }
    }

    async #followToolbar() {
        const { tool } = this.#context.toolbar;
        if (tool.begin !== begin) {
            // An image that is being placed is in hand too, but is nothing to go back to.
            this.#toolBefore = tool.icon ? tool : this.#toolBefore;
        } else if (!(await this.load())) {
            showToast(t`That needs a connection to the room. Reload to try again.`);
            this.#context.leave();
        }
        this.#workbench?.followToolbar();
    }
}

/** @param {DataTransfer | null} transfer */
const partFileIn = (transfer) =>
    [...(transfer?.files ?? [])].find(({ name }) => /\.sandpart(\.\w+)?$/i.test(name));
