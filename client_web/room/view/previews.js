// What I have painted, drawn over the picture until the picture has it too.

import { RULES_CLASSIC } from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";
import { runsHolding, shapeRuns } from "./coverage.js";

/** @import { ClientMessage, Material, ServerMessage } from "../../shared/messages.js" */
/** @import { Run } from "./coverage.js" */
/** @import { Cell, View } from "./view.js" */

/** @typedef {{ path: Path2D, color: string, isOutline?: boolean }} Shape */
/** @typedef {{ image: HTMLCanvasElement, corner: Cell, opacity: number }} PlacedImage */

/**
 * @typedef {object} Preview
 * @property {Shape | PlacedImage} look
 * @property {number} [seq] Of its command, once that is sent.
 * @property {number} [tick] At which the command took effect, once the room has said so.
 */

// Poured matter starts as a thin spray, so an opaque preview would promise too much.
const OPACITY = 0.5;
const MOST_PREVIEWS = 2000;
const CLASSIC_NOTICE = t`This room keeps the classic rules, so paint lands only in empty space. Turn on Replace to draw over things.`;

/** @param {Run[]} runs */
function pathOf(runs) {
    const path = new Path2D();
    for (const [y, first, last] of runs) {
        path.rect(first, y, last - first + 1, 1);
    }
    return path;
}

export class Previews {
    /** @type {Set<Preview>} */
    #all = new Set();
    /** @type {Material[]} */
    #materials = [];
    /** @type {Set<string>} The materials for which the classic rules have been explained. */
    #explained = new Set();
    #view;
    #onChange;
    /** The room ignores `displace` and `whole`. */
    isClassic = false;

    /**
     * @param {View} view
     * @param {() => void} onChange
     */
    constructor(view, onChange) {
        this.#view = view;
        this.#onChange = onChange;
    }

    /** @param {Preview["look"]} look */
    add(look) {
        /** @type {Preview} */
        const preview = { look };
        this.#all.add(preview);
        if (this.#all.size > MOST_PREVIEWS) {
            // The picture is being held still, or the link is down.
            this.remove([...this.#all].find(({ seq }) => seq !== undefined));
        }
        this.#onChange();
        return preview;
    }

    /**
     * @param {ClientMessage} command
     * @param {Run[]} [runs] What it covers, if that does not follow from its shape.
     */
    addCommand(command, runs) {
        const paint = this.#materials.find(({ name }) => name === command.material);
        return (
            paint &&
            this.add({
                path: pathOf(runs ?? this.#landing(command, paint)),
                color: paint.colors[0],
            })
        );
    }

    /**
     * The part of a shape that takes paint.
     * @param {ClientMessage} command
     * @param {Material} paint
     */
    #landing(command, { id, name, displaces_below, sets_off = [] }) {
        const runs = shapeRuns(command);
        if (command.replace || id === 0) {
            return runs;
        }
        /** @param {number} cell */
        const yields = (cell) => cell !== id && (cell < displaces_below || sets_off.includes(cell));
        if (!this.isClassic) {
            return runsHolding(this.#view, runs, yields);
        }
        const missed = runsHolding(this.#view, runs, (cell) => cell !== 0 && yields(cell));
        if (missed.length > 0 && !this.#explained.has(name)) {
            this.#explained.add(name);
            showToast(CLASSIC_NOTICE);
        }
        return runsHolding(this.#view, runs, (cell) => cell === 0);
    }

    /** @param {string} outline An SVG path in which whole numbers are the cells' centres. */
    addOutline(outline) {
        const path = new Path2D();
        path.addPath(new Path2D(outline), { e: 0.5, f: 0.5 });
        return this.add({ path, color: "white", isOutline: true });
    }

    /**
     * @param {Preview | undefined} preview
     * @param {number | undefined} seq None if the command could not be sent.
     */
    markSent(preview, seq) {
        if (preview && seq !== undefined) {
            preview.seq = seq;
        } else {
            this.remove(preview);
        }
    }

    /** @param {Preview | undefined} preview */
    remove(preview) {
        if (preview && this.#all.delete(preview)) {
            this.#onChange();
        }
    }

    /** @param {ClientMessage[]} commands They will never take effect. */
    forget(commands) {
        const seqs = new Set(commands.map(({ seq }) => seq));
        for (const preview of this.#all) {
            if (preview.seq !== undefined && seqs.has(preview.seq)) {
                this.remove(preview);
            }
        }
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#materials = message.materials;
            this.isClassic = message.rules_version === RULES_CLASSIC;
        }
        for (const preview of this.#all) {
            if (preview.seq === undefined) {
                continue;
            }
            if (message.type === "ack" && preview.seq <= message.seq) {
                preview.tick ??= message.tick;
                this.#onChange();
            } else if (message.type === "welcome" && preview.seq > message.seq) {
                preview.tick = undefined; // its command is sent again
            } else if (
                message.type === "welcome" ||
                (message.type === "error" && message.seq === preview.seq)
            ) {
                this.remove(preview);
            }
        }
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {number} tick Of the picture underneath.
     */
    draw(context, tick) {
        /** @type {Map<string, Path2D>} Drawn one by one, a stroke's commands would show their overlaps. */
        const joined = new Map();
        for (const preview of this.#all) {
            const { look } = preview;
            if (preview.tick !== undefined && preview.tick <= tick) {
                this.#all.delete(preview);
            } else if ("image" in look) {
                context.globalAlpha = look.opacity;
                context.drawImage(look.image, ...look.corner);
            } else if (look.isOutline) {
                Object.assign(context, { strokeStyle: look.color, globalAlpha: OPACITY });
                context.stroke(look.path);
            } else {
                const path = joined.get(look.color) ?? new Path2D();
                path.addPath(look.path);
                joined.set(look.color, path);
            }
        }
        for (const [color, path] of joined) {
            Object.assign(context, { fillStyle: color, globalAlpha: OPACITY });
            context.fill(path);
        }
    }
}
