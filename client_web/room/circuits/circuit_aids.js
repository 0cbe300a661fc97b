// Makes circuits easy for a fingertip: with nearly any tool a tap near a switch presses it, a part
// that is tapped near a wire lands on it, and a wire's ends join the parts that they just miss.

import { BRUSH } from "../tools/brush_tools.js";
import { distance } from "../tools/tool.js";

/** @import { Material } from "../../shared/messages.js" */
/** @import { Brush, Gesture, GestureContext, Tool } from "../tools/tool.js" */
/** @import { Cell, View } from "../view/view.js" */
/** @typedef {Material["circuit"]} Kind */

// How far off a press may be, and how far it may stray and still be a tap.
const FINGER_PIXELS = 16;
const POINTER_PIXELS = 6;
const MOST_REACH = 32;
const MOST_SEAT_RADIUS = 12;

/**
 * A gesture that waits to see which it is.
 * @param {Cell} start
 * @param {number} slack How many cells a tap may stray.
 * @param {() => void} tap
 * @param {() => Gesture} beginDrag
 * @returns {Gesture}
 */
function tapOrDrag(start, slack, tap, beginDrag) {
    /** @type {Gesture | undefined} */
    let drag;
    return {
        move(cell) {
            if (distance(start, cell) > slack) {
                drag ??= beginDrag();
            }
            drag?.move(cell);
        },
        end(isCancelled) {
            if (drag) {
                drag.end(isCancelled);
            } else if (!isCancelled) {
                tap();
            }
        },
    };
}

/**
 * @param {Cell[]} cells
 * @param {(cell: Cell) => number} cost
 * @returns {Cell | undefined}
 */
function cheapest(cells, cost) {
    const costs = cells.map(cost);
    return cells[costs.indexOf(Math.min(...costs))];
}

export class CircuitAids {
    #view;
    /** @type {Material[]} */
    #parts = [];
    /** @type {Map<number | undefined, Kind>} By id. */
    #kinds = new Map();

    /** @param {View} view */
    constructor(view) {
        this.#view = view;
    }

    /** @param {Material[]} materials */
    set materials(materials) {
        this.#parts = materials.filter(({ circuit }) => circuit);
        this.#kinds = new Map(this.#parts.map(({ id, circuit }) => [id, circuit]));
    }

    /**
     * @param {Cell} cell
     * @param {Tool} tool
     * @param {Brush} brush
     * @returns {Cell | undefined} The cell of the switch that a tap here would press.
     */
    switchNear(cell, tool, brush, isFinger = false) {
        if (tool.ignoresSwitches) {
            return undefined;
        }
        // Parts are put close together, so one in hand presses only a switch that it would overlap.
        const held = this.#kindInHand(tool, brush);
        const limit = held && held !== "wire" ? brush.radius + 1 : MOST_REACH;
        const reach = Math.min(this.#reach(isFinger), limit);
        return this.#nearest(cell, reach, (kind) => kind === "switch");
    }

    /**
     * @param {Tool} tool
     * @param {boolean} isFinger
     * @returns {Tool} The same, with the aids.
     */
    assist(tool, isFinger) {
        const reach = this.#reach(isFinger);
        /** @type {Tool["begin"]} */
        const begin = (start, context) => {
            const { brush } = context;
            const held = this.#kindInHand(tool, brush);
            const draw = () =>
                held === "wire" && tool.usesSize
                    ? this.#drawWire(tool, start, context, reach)
                    : tool.begin(start, context);
            const pressed = this.switchNear(start, tool, brush, isFinger);
            if (pressed) {
                const [x, y] = pressed;
                return tapOrDrag(start, reach, () => context.send({ type: "poke", x, y }), draw);
            }
            const isDab = held && held !== "wire" && tool === BRUSH;
            const seat = isDab && this.#seatFor(held, start, reach, brush.radius);
            return seat
                ? tapOrDrag(start, reach, () => tool.begin(seat, context).end(false), draw)
                : draw();
        };
        return { ...tool, begin };
    }

    /**
     * @param {Tool} tool
     * @param {Cell} start
     * @param {GestureContext} context
     * @param {number} reach
     * @returns {Gesture}
     */
    #drawWire(tool, start, context, reach) {
        /** @param {Cell} cell */
        const joined = (cell) => this.#nearest(cell, reach, (kind) => kind !== "wire") ?? cell;
        const gesture = tool.begin(joined(start), context);
        let last = start;
        gesture.move(start);
        return {
            move(cell) {
                last = cell;
                gesture.move(cell);
            },
            end(isCancelled) {
                if (!isCancelled) {
                    gesture.move(joined(last));
                }
                gesture.end(isCancelled);
            },
        };
    }

    /**
     * The cell of wire on which a part belongs: a crossing's where wires meet, and an output's
     * beside a gate.
     * @param {Kind} kind
     * @param {Cell} cell
     * @param {number} reach
     * @param {number} radius Of the part.
     */
    #seatFor(kind, cell, reach, radius) {
        /** @type {(centre: Cell, within: number) => Cell[]} */
        const wiresAround = (centre, within) =>
            this.#around(centre, within, (each) => each === "wire");
        const gate =
            kind === "output" && this.#nearest(cell, reach + radius, (each) => each === "gate");
        /** @param {Cell} wire */
        const cost = (wire) => {
            const away = distance(wire, cell);
            if (kind === "crossing") {
                return away / 2 - wiresAround(wire, Math.min(radius, MOST_SEAT_RADIUS)).length;
            }
            return gate ? away + 2 * distance(wire, gate) : away;
        };
        return cheapest(wiresAround(cell, reach), cost);
    }

    /**
     * @param {Tool} tool
     * @param {Brush} brush
     */
    #kindInHand({ usesMaterial }, { material }) {
        return usesMaterial
            ? this.#parts.find(({ name }) => name === material)?.circuit
            : undefined;
    }

    /** @param {boolean} isFinger */
    #reach(isFinger) {
        const pixels = isFinger ? FINGER_PIXELS : POINTER_PIXELS;
        return Math.min(Math.round(pixels / this.#view.pixelsPerCell), MOST_REACH);
    }

    /**
     * @param {Cell} centre
     * @param {number} reach
     * @param {(kind: Kind) => boolean} isWanted
     */
    #nearest(centre, reach, isWanted) {
        return cheapest(this.#around(centre, reach, isWanted), (cell) => distance(cell, centre));
    }

    /**
     * @param {Cell} centre
     * @param {number} reach
     * @param {(kind: Kind) => boolean} isWanted Asked only of circuits.
     */
    #around([x, y], reach, isWanted) {
        /** @type {Cell[]} */
        const cells = [];
        for (let down = -reach; down <= reach; down++) {
            const half = Math.floor(Math.sqrt(reach ** 2 - down ** 2));
            for (let across = -half; across <= half; across++) {
                const kind = this.#kinds.get(this.#view.materialAt([x + across, y + down]));
                if (kind && isWanted(kind)) {
                    cells.push([x + across, y + down]);
                }
            }
        }
        return cells;
    }
}
