// Sends what changes the world, each time as one stroke, or else says why the room would refuse it.

import { RULES_CLASSIC } from "../../shared/constants.js";
import { labelOf } from "../../shared/language/names.js";
import { t } from "../../shared/language.js";
import { kindsIn } from "../parts/part.js";
import { PartError } from "../parts/part_file.js";
import { pasteCommands, spotsOf } from "../parts/paste_commands.js";
import { refusalOf } from "../parts/paste_rules.js";

/** @import { ClientMessage, Region } from "../../shared/messages.js" */
/** @import { Part } from "../parts/part.js" */
/** @import { Target } from "../parts/paste_commands.js" */
/** @import { Placement } from "./placement.js" */
/** @import { WorkbenchContext } from "./workbench.js" */

const MOST_NAMED = 12;

export class Paster {
    #context;

    /** @param {WorkbenchContext} context */
    constructor(context) {
        this.#context = context;
    }

    /**
     * @param {Part} part
     * @returns {string | undefined} What of it this room cannot hold.
     */
    warningFor(part) {
        const { hasMaterial, isClassic } = this.#target();
        const kinds = kindsIn(part);
        const missing = [...new Set(kinds.map(({ material }) => material))]
            .filter((name) => !hasMaterial(name))
            .map((name) => labelOf({ name }));
        if (missing.length > 0) {
            const names = [...missing.slice(0, MOST_NAMED), ...(missing[MOST_NAMED] ? ["…"] : [])];
            return t`This room lacks some materials, which will be left out: ${names.join(", ")}.`;
        }
        return isClassic && kinds.some((kind) => kind.piece || kind.temperature !== undefined)
            ? t`This room has the classic rules, so nothing will come loose or keep its temperature.`
            : undefined;
    }

    /**
     * @param {Placement} placement
     * @param {Region} [source] Where it is moved from.
     */
    paste(placement, source) {
        const target = this.#target();
        const spots = spotsOf(placement.part, [placement.box.x, placement.box.y], target);
        if (spots.length === 0) {
            throw new PartError(t`None of it would land in this world.`);
        }
        const lastSeq = this.#send(pasteCommands(spots, target, source));
        this.#context.view.previews.markSent(placement.addPreview(1), lastSeq);
    }

    /** @param {Region} box */
    erase(box) {
        this.#send([{ type: "rect", material: "empty", ...box }]);
    }

    /** @param {ClientMessage[]} commands */
    #send(commands) {
        const { welcome, terms, beginStroke } = this.#context;
        const refusal = refusalOf(commands, welcome().materials, terms());
        if (refusal) {
            throw new PartError(refusal);
        }
        const send = beginStroke();
        return commands.map((command) => send(command)).at(-1);
    }

    /** @returns {Target} */
    #target() {
        const { view, welcome } = this.#context;
        const { materials, room, rules_version } = welcome();
        const names = new Map(materials.map(({ id, name }) => [id, name]));
        return {
            width: room.width,
            height: room.height,
            isClassic: rules_version === RULES_CLASSIC,
            hasMaterial: (wanted) => materials.some(({ name }) => name === wanted),
            nameAt: (cell) => names.get(view.materialAt(cell) ?? 0),
        };
    }
}
