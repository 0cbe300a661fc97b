// Select, Parts and Text. Each ends in a part in hand, which is dragged into place and pasted; this
// is the steps on the way there, and what the bar offers at each.

import { create } from "../../shared/dom.js";
import { latinKey } from "../../shared/keys.js";
import { t } from "../../shared/language.js";
import { loadStyleSheet } from "../on_demand.js";
import { mirrored, rotated, trimmed, upsideDown } from "../parts/part.js";
import { MOST_NAME_LENGTH, PartError, partFromText, partTooLarge } from "../parts/part_file.js";
import { isWithin } from "../parts/paste_commands.js";
import { discard, keep } from "../parts/shelf.js";
import { chooseFile, readPartFile, savePartFile, shelfView } from "../parts/shelf_view.js";
import { boxBetween } from "../shapes/shape_tools.js";
import { showToast } from "../status.js";
import { TextForm } from "../text/text_form.js";
import { stepByKey } from "../tools/keyboard_pen.js";
import { Bar, button, mainButton, row } from "./bar.js";
import { lastCopied, putOnClipboard } from "./clipboard.js";
import { Copier, isTooLarge } from "./copier.js";
import { Paster } from "./paster.js";
import { mark, Placement } from "./placement.js";
import { isTyping, PARTS, SELECT, TEXT } from "./workbench_loader.js";

/** @import { ClientMessage, Region, ServerMessage, Welcome } from "../../shared/messages.js" */
/** @import { Part } from "../parts/part.js" */
/** @import { ShelfItem } from "../parts/shelf_view.js" */
/** @import { Restrictions } from "../restrictions.js" */
/** @import { StrokeContext } from "../tools/stroke.js" */
/** @import { Gesture, Tool } from "../tools/tool.js" */
/** @import { Toolbar } from "../tools/toolbar.js" */
/** @import { Cell, View } from "../view/view.js" */

/**
 * @typedef {object} WorkbenchContext
 * @property {View} view
 * @property {Toolbar} toolbar
 * @property {StrokeContext["beginStroke"]} beginStroke
 * @property {(message: ClientMessage) => void} ask
 * @property {() => Restrictions["terms"]} terms
 * @property {() => Welcome} welcome
 * @property {() => void} leave Goes back to the tool that was in hand before.
 */

/** @type {Part} Marks the place of words that have yet to be typed. */
const BLANK = { name: "", width: 1, height: 12, kinds: [], cells: new Uint16Array(12) };

const LOOKS = {
    move: { icon: "M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3M18 9l3 3-3 3" },
    copy: { icon: "M9 9h11v11H9zM5.5 15H4V4h11v1.5", keys: "Ctrl+C" },
    cut: {
        icon: "M7 4l9 12M17 4L8 16M6 15.5a2.5 2.5 0 1 0 .1 0M18 15.5a2.5 2.5 0 1 0 .1 0",
        keys: "Ctrl+X",
    },
    paste: { icon: "M9 3h6v4H9zM9 5H5v16h14V5h-4" },
    erase: { icon: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13", keys: "Delete" },
    keep: { icon: "M6 3h12v18l-6-4.5L6 21z" },
    rotate: { icon: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 4v4.5h-4.5", keys: "R" },
    mirror: { icon: "M12 3v18M8.5 7L3 17h5.5zM15.5 7L21 17h-5.5z", keys: "F" },
    invert: { icon: "M3 12h18M7 8.5L17 3v5.5zM7 15.5L17 21v-5.5z", keys: "Shift+F" },
};

/**
 * @param {() => unknown} action
 * @param {(reason: string) => string} wording
 */
async function attempt(action, wording = (reason) => reason) {
    try {
        await action();
    } catch (error) {
        if (!(error instanceof PartError)) {
            throw error;
        }
        showToast(wording(error.message));
    }
}

export class Workbench {
    #context;
    #copier;
    #paster;
    #marquee;
    #bar = new Bar();
    #textForm = new TextForm(() => this.#followText());
    #confirm = mainButton(t`Place it`);
    /** @type {Tool | undefined} Whose steps these are. */
    #tool;
    /** @type {Region | undefined} With a part in hand too, that is being moved from here. */
    #selection;
    /** @type {Placement | undefined} */
    #placement;

    /** @param {WorkbenchContext} context */
    constructor(context) {
        this.#context = context;
        this.#copier = new Copier(context.ask);
        this.#paster = new Paster(context);
        this.#marquee = context.view.addSketch();
        this.#confirm.setAttribute("aria-description", t`The arrow keys move it.`);
        // Before the window's shortcuts, to which R is the rectangle.
        document.addEventListener("keydown", (event) => this.#tool && this.#onKey(event));
    }

    /** @param {ServerMessage} message */
    handle(message) {
        this.#copier.handle(message);
    }

    followToolbar() {
        const { tool } = this.#context.toolbar;
        if (tool === this.#tool) {
            return;
        }
        this.#tool = [SELECT, PARTS, TEXT].find((each) => each === tool);
        this.#start();
    }

    /**
     * @param {Cell} start
     * @returns {Gesture | undefined}
     */
    begin(start) {
        if (this.#placement) {
            return this.#thenConfirm(this.#placement.drag(start));
        }
        if (this.#selection && isWithin(this.#selection, ...start)) {
            return this.#dragSelection(start);
        }
        if (this.#tool === PARTS) {
            showToast(t`Choose a part from the shelf first.`, { isBrief: true });
        }
        return this.#tool === SELECT ? this.#dragOut(start) : undefined;
    }

    /**
     * @param {File} file
     * @param {Cell} centre
     */
    openFile(file, centre) {
        attempt(
            async () => this.#bringIn(await readPartFile(file), centre),
            (reason) => t`${file.name} cannot be opened. ${reason}`,
        );
    }

    /** @param {string} text */
    openText(text) {
        attempt(
            () => this.#bringIn(partFromText(text), this.#context.view.camera.middle),
            (reason) => t`That cannot be pasted. ${reason}`,
        );
    }

    pasteIfSelecting() {
        if (this.#tool === SELECT) {
            this.#paste();
        }
    }

    /** The first step of the tool, with nothing selected or in hand. */
    #start() {
        this.#putDown();
        this.#select(undefined);
        if (this.#tool === SELECT) {
            this.#showSelection();
        } else if (this.#tool === PARTS) {
            this.#showShelf();
        } else if (this.#tool === TEXT) {
            this.#showText();
        } else {
            this.#bar.hide();
        }
    }

    #close() {
        this.#context.leave();
        this.followToolbar();
    }

    #cancel() {
        if (this.#tool !== TEXT && (this.#placement || this.#selection)) {
            this.#start();
        } else {
            this.#close();
        }
    }

    /** @param {KeyboardEvent} event */
    #onKey(event) {
        const { view } = this.#context;
        const key = latinKey(event).replace("backspace", "delete");
        const isControl = event.ctrlKey || event.metaKey;
        const chord = `${isControl ? "control+" : ""}${event.shiftKey ? "shift+" : ""}${key}`;
        const next = this.#placement && stepByKey(view, this.#placement.centre, event);
        if (key === "escape") {
            this.#cancel();
        } else if (isTyping(event) || event.target instanceof HTMLSelectElement || event.altKey) {
            return;
        } else if (next && event.target instanceof HTMLButtonElement) {
            this.#placement?.moveTo(next);
            view.camera.reveal(next);
        } else if (chord === "control+a" && this.#tool === SELECT && !this.#placement) {
            this.#select({ x: 0, y: 0, w: view.canvas.width, h: view.canvas.height });
            this.#showSelection();
        } else if (!this.#bar.press(chord)) {
            return;
        }
        event.preventDefault();
    }

    /** @param {Region | undefined} box */
    #select(box) {
        this.#selection = box;
        mark(this.#marquee, box);
    }

    /**
     * @param {Cell} start
     * @returns {Gesture}
     */
    #dragOut(start) {
        const { view } = this.#context;
        const before = this.#selection;
        let box = boxBetween(view.clamp(start), view.clamp(start));
        return {
            move: (cell) => {
                box = boxBetween(view.clamp(start), view.clamp(cell));
                mark(this.#marquee, box);
            },
            end: (isCancelled) => {
                if (this.#tool !== SELECT || this.#placement || isCancelled) {
                    mark(this.#marquee, this.#selection);
                    return;
                }
                this.#select(box.w * box.h > 1 ? box : undefined);
                if (before || this.#selection) {
                    this.#showSelection();
                }
            },
        };
    }

    /**
     * The room has yet to send the cells when the drag begins.
     * @param {Cell} start
     * @returns {Gesture}
     */
    #dragSelection(start) {
        const drag = this.#lift().then(() => this.#placement?.drag(start, true));
        return {
            move: (cell) => drag.then((it) => it?.move(cell)),
            end: (isCancelled) => drag.then((it) => it && this.#thenConfirm(it).end(isCancelled)),
        };
    }

    /**
     * @param {Gesture} gesture
     * @returns {Gesture} One after which Enter places the part, and the arrows move it.
     */
    #thenConfirm({ move, end }) {
        return {
            move,
            end: (isCancelled) => {
                end(isCancelled);
                const { words } = this.#textForm;
                (words.isConnected && !words.value ? words : this.#confirm).focus();
            },
        };
    }

    #showSelection() {
        const box = this.#selection;
        const paste = button(t`Paste`, () => this.#paste(), LOOKS.paste);
        const done = button(t`Done`, () => this.#close());
        if (!box) {
            this.#bar.show(t`Drag over what you want to select.`, [row(paste, done)]);
            return;
        }
        const erase = () => {
            this.#paster.erase(box);
            this.#start();
        };
        const copy = (/** @type {Part} */ part) => {
            putOnClipboard(part);
            showToast(t`Copied. You can paste it here, or in another room.`, { isBrief: true });
        };
        const cut = (/** @type {Part} */ part) => {
            putOnClipboard(part);
            erase();
        };
        const move = button(t`Move`, () => this.#lift(), LOOKS.move);
        const line = isTooLarge(box)
            ? partTooLarge().message
            : t`${box.w} × ${box.h} selected. Drag it to move it.`;
        this.#bar.show(line, [
            row(
                move,
                button(t`Copy`, () => this.#withSelection(copy), LOOKS.copy),
                button(t`Cut out`, () => this.#withSelection(cut), LOOKS.cut),
                paste,
                button(t`Delete`, () => attempt(erase), LOOKS.erase),
            ),
            row(
                ...this.#turnButtons(),
                button(
                    t`Keep`,
                    () => this.#withSelection((it) => this.#showKeeping(it)),
                    LOOKS.keep,
                ),
                done,
            ),
        ]);
        move.focus();
    }

    /** @param {(part: Part, centre: Cell) => void} use Not called if the selection has changed. */
    #withSelection(use) {
        const box = this.#selection;
        return attempt(async () => {
            const whole = box && (await this.#copier.copy(box));
            if (!box || !whole || box !== this.#selection || this.#placement) {
                return;
            }
            const found = trimmed(whole);
            if (!found) {
                throw new PartError(t`There is nothing in the selection.`);
            }
            const { part, left, top } = found;
            use(part, [box.x + left + (part.width >> 1), box.y + top + (part.height >> 1)]);
        });
    }

    #lift() {
        return this.#withSelection((part, centre) => this.#hold({ part }, centre));
    }

    #paste() {
        const part = lastCopied();
        if (part) {
            attempt(() => this.#bringIn(part, this.#context.view.camera.middle));
        } else {
            showToast(t`Nothing has been copied yet. Select something, and copy it.`);
        }
    }

    /**
     * @param {Part} whole
     * @param {Cell} centre
     */
    #bringIn(whole, centre) {
        const part = trimmed(whole)?.part;
        if (!part) {
            throw new PartError(t`It has no cells.`);
        }
        if (this.#tool !== PARTS) {
            this.#tool = SELECT;
            this.#context.toolbar.use(SELECT);
        }
        this.#select(undefined);
        this.#hold({ part }, centre);
    }

    #turnButtons() {
        /** @param {(part: Part) => Part} change */
        const turning = (change) => async () => {
            if (!this.#placement) {
                await this.#lift();
            }
            if (this.#placement) {
                this.#placement.part = change(this.#placement.part);
            }
        };
        return [
            button(t`Rotate`, turning(rotated), LOOKS.rotate),
            button(t`Mirror`, turning(mirrored), LOOKS.mirror),
            button(t`Flip`, turning(upsideDown), LOOKS.invert),
        ];
    }

    /**
     * @param {Part} part
     * @param {Cell} centre
     */
    #takeUp(part, centre) {
        const { view, welcome } = this.#context;
        this.#putDown();
        this.#placement = new Placement(view, () => welcome().materials, part, centre);
        return this.#placement;
    }

    #putDown() {
        this.#placement?.remove();
        this.#placement = undefined;
    }

    /**
     * @param {ShelfItem} item
     * @param {Cell} centre
     */
    #hold({ part, help = "", isKept }, centre) {
        const placement = this.#takeUp(part, centre);
        const takeOffShelf = () => {
            discard(part);
            showToast(t`It is off your shelf. Keep it again if that was a mistake.`);
            this.#hold({ part }, placement.centre);
        };
        const line = this.#paster.warningFor(part) ?? `${t`Drag it into place.`} ${help}`;
        const controls = [
            row(
                ...this.#turnButtons(),
                button(t`Keep`, () => this.#showKeeping(placement.part), LOOKS.keep),
                ...(isKept ? [button(t`Discard`, takeOffShelf, { icon: LOOKS.erase.icon })] : []),
            ),
            row(
                button(t`Cancel`, () => this.#cancel()),
                this.#confirm,
            ),
        ];
        this.#bar.show(line.trim(), controls, () => this.#place(placement));
        this.#confirm.focus();
    }

    /** @param {Placement} placement */
    #place(placement) {
        attempt(() => {
            this.#paster.paste(placement, this.#selection);
            this.#close();
        });
    }

    /** @param {Part} part */
    #showKeeping(part) {
        const field = create("input", "");
        Object.assign(field, { value: part.name || t`My part`, maxLength: MOST_NAME_LENGTH });
        field.setAttribute("aria-label", t`The part's name`);
        const named = () => ({ ...part, name: field.value.trim() || t`My part` });
        const goBack = () =>
            this.#placement ? this.#hold({ part }, this.#placement.centre) : this.#showSelection();
        const shelve = () => {
            showToast(t`${keep(named()).name} is on your shelf, under Parts.`);
            goBack();
        };
        const saveFile = () => {
            savePartFile(named());
            goBack();
        };
        const controls = [
            field,
            row(
                button(t`Cancel`, goBack),
                button(t`Save a file`, saveFile),
                mainButton(t`Put on shelf`),
            ),
        ];
        this.#bar.show(t`The shelf is in this browser. A file works in any room.`, controls, () =>
            attempt(shelve),
        );
        field.focus();
        field.select();
    }

    #showShelf() {
        const { view, welcome } = this.#context;
        const shelf = shelfView(welcome().materials, (item) =>
            this.#hold(item, view.camera.middle),
        );
        const open = () => chooseFile((file) => this.openFile(file, view.camera.middle));
        this.#bar.show("", [
            shelf,
            row(
                button(t`Open a file`, open),
                button(t`Done`, () => this.#close()),
            ),
        ]);
        shelf.querySelector("button")?.focus();
    }

    #showText() {
        const { view, welcome, toolbar } = this.#context;
        const form = this.#textForm;
        const placement = this.#takeUp(BLANK, view.camera.middle);
        form.offer(welcome().materials, toolbar.brush.material);
        const cancel = button(t`Cancel`, () => this.#cancel());
        const write = () => {
            if (!form.toPart()) {
                throw new PartError(t`Type some words first.`);
            }
            this.#place(placement);
        };
        this.#bar.show("", [...form.fields, row(cancel, this.#confirm)], () => attempt(write));
        this.#followText();
        form.words.focus();
        form.words.select();
    }

    #followText() {
        let part = BLANK;
        let line = t`Type, and drag the words into place.`;
        try {
            part = this.#textForm.toPart() ?? part;
        } catch (error) {
            line = /** @type {PartError} */ (error).message;
        }
        if (this.#placement) {
            this.#placement.part = part;
        }
        this.#bar.say(line);
    }
}

/** @param {WorkbenchContext} context */
export async function loadWorkbench(context) {
    await loadStyleSheet("workbench");
    return new Workbench(context);
}
