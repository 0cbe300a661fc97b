// What I have painted, drawn over the picture until the picture has it too.

/** @import { ClientMessage, Material, ServerMessage } from "../../shared/messages.js" */
/** @import { Cell } from "./view.js" */

/**
 * @typedef {object} Shape
 * @property {Path2D} path
 * @property {string} color
 * @property {number} [lineWidth] Without one, the path is filled.
 */

/** @typedef {{ image: HTMLCanvasElement, corner: Cell, opacity: number }} PlacedImage */

/**
 * @typedef {object} Preview
 * @property {Shape | PlacedImage} look
 * @property {number} [seq] Of its command, once that is sent.
 * @property {number} [tick] At which the command took effect, once the room has said so.
 */

// Poured matter starts as a thin spray, so an opaque preview would promise too much.
const OPACITY = 0.5;
const FILL_MARK_RADIUS = 3;
const MOST_PREVIEWS = 2000;

/**
 * @param {ClientMessage} command
 * @returns {Omit<Shape, "color"> | undefined} None if it paints no one material.
 */
function shapeOf(command) {
    const { x, y, w, h, radius } = /** @type {Record<"x" | "y" | "w" | "h" | "radius", number>} */ (
        /** @type {unknown} */ (command)
    );
    const path = new Path2D();
    if (command.type === "rect") {
        path.rect(x, y, w, h);
        return { path };
    }
    if (command.type === "fill") {
        path.arc(x + 0.5, y + 0.5, FILL_MARK_RADIUS, 0, 2 * Math.PI);
        return { path };
    }
    if (command.type !== "brush") {
        return undefined;
    }
    for (const [pointX, pointY] of /** @type {Cell[]} */ (command.points)) {
        path.lineTo(pointX + 0.5, pointY + 0.5);
        path.lineTo(pointX + 0.51, pointY + 0.5); // a line of no length would get no round caps
    }
    return { path, lineWidth: 2 * radius + 1 };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Shape} shape
 */
function drawShape(context, { path, color, lineWidth }) {
    Object.assign(context, { fillStyle: color, strokeStyle: color, globalAlpha: OPACITY });
    if (lineWidth) {
        Object.assign(context, { lineWidth, lineCap: "round", lineJoin: "round" });
        context.stroke(path);
    } else {
        context.fill(path);
    }
}

export class Previews {
    /** @type {Set<Preview>} */
    #all = new Set();
    /** @type {Material[]} */
    #materials = [];
    #onChange;

    /** @param {() => void} onChange */
    constructor(onChange) {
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

    /** @param {ClientMessage} command */
    addCommand(command) {
        const shape = shapeOf(command);
        const color = this.#materials.find(({ name }) => name === command.material)?.colors[0];
        return shape && color ? this.add({ ...shape, color }) : undefined;
    }

    /** @param {string} outline An SVG path in which whole numbers are the cells' centres. */
    addOutline(outline) {
        const path = new Path2D();
        path.addPath(new Path2D(outline), { e: 0.5, f: 0.5 });
        return this.add({ path, color: "white", lineWidth: 1 });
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
        /** @type {Map<string, Shape>} Drawn one by one, a stroke's commands would show their overlaps. */
        const joined = new Map();
        for (const preview of this.#all) {
            const { look } = preview;
            if (preview.tick !== undefined && preview.tick <= tick) {
                this.#all.delete(preview);
            } else if ("image" in look) {
                context.globalAlpha = look.opacity;
                context.drawImage(look.image, ...look.corner);
            } else {
                const style = `${look.color} ${look.lineWidth}`;
                const shape = joined.get(style) ?? { ...look, path: new Path2D() };
                shape.path.addPath(look.path);
                joined.set(style, shape);
            }
        }
        for (const shape of joined.values()) {
            drawShape(context, shape);
        }
    }
}
