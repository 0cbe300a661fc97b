// What every tool has in common. A new one is a file that exports a Tool, and its name in
// ../tool_groups.js.

/** @import { ClientMessage } from "../../shared/messages.js" */
/** @import { Run } from "../view/coverage.js" */
/** @import { Cell, View } from "../view/view.js" */

/**
 * @typedef {object} Brush
 * @property {string} material
 * @property {number} radius
 * @property {true} [replace]
 * @property {true} [displace]
 * @property {number} [temperature]
 */

/**
 * What a gesture has to work with.
 * @typedef {object} GestureContext
 * @property {Brush} brush
 * @property {View} view
 * @property {(command: ClientMessage, runs?: Run[]) => void} send The gesture's commands are one stroke.
 * @property {(path: string) => void} sketch Shows an SVG path, in cells, until the gesture ends.
 * @property {(command: ClientMessage, runs?: Run[]) => void} preview Shows what an unsent command
 *     would paint: `runs`, or else the part of its shape that takes paint.
 * @property {(cell: Cell) => void} pick Chooses the material that a cell holds.
 */

/**
 * One pointer's use of a tool, from press to release.
 * @typedef {object} Gesture
 * @property {(cell: Cell) => void} move
 * @property {(isCancelled: boolean) => void} end
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} help
 * @property {string} [classicHelp] In a classic room, if it does less there.
 * @property {string} icon An SVG path, in a box of 24 by 24.
 * @property {boolean} [usesMaterial] It paints with the chosen material.
 * @property {boolean} [usesSize] It heeds the size of the brush.
 * @property {(size: number) => number} [ringRadius] How far it reaches, if not as far as the brush.
 * @property {"bodies" | "birds" | "heat" | "force"} [rule] The room's switch that bars it.
 * @property {boolean} [needsStandard] A classic room does not offer it.
 * @property {"loosen" | "fix"} [outlines] The command whose cells light up under the pointer.
 * @property {boolean} [ignoresSwitches] A tap on a switch is for the tool, and does not press it.
 * @property {boolean} [pours] It can work under a pointer that only hovers.
 * @property {(start: Cell, context: GestureContext) => Gesture} begin
 */

/** How often a gesture that acts as it goes sends a command. */
export const SEND_EVERY_MS = 1000 / 30;

/**
 * The radius of the ring that shows where a tool will act.
 * @param {Tool} tool
 * @param {Brush} brush
 */
export const ringRadiusOf = ({ usesSize, ringRadius }, { radius }) =>
    usesSize ? (ringRadius?.(radius) ?? radius) : 0;

/**
 * A gesture that only sketches until it is released.
 * @param {Cell} start
 * @param {GestureContext} context
 * @param {(cell: Cell) => string} pathTo
 * @param {(cell: Cell) => ClientMessage} commandAt
 * @returns {Gesture}
 */
export function sketchThenSend(start, { send, sketch }, pathTo, commandAt) {
    let last = start;
    sketch(pathTo(last));
    return {
        move(cell) {
            last = cell;
            sketch(pathTo(last));
        },
        end(isCancelled) {
            if (!isCancelled) {
                send(commandAt(last));
            }
        },
    };
}

/**
 * @param {Cell} from
 * @param {Cell} to
 */
export function distance(from, to) {
    return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/**
 * @param {Cell} centre
 * @param {number} radius
 */
export function circlePath([x, y], radius) {
    const half = `a${radius} ${radius} 0 0 0`;
    return `M${x - radius} ${y}${half} ${2 * radius} 0${half} ${-2 * radius} 0`;
}
