// Turns a part into the commands that put it in a world, as one group.
//
// `loosen` takes all the fixed solid that touches a cell. So the ring of cells round each piece is
// emptied first, then each piece is painted and loosened, and last come the part's other cells and
// what the rings held.

import {
    FULL_SHARE_CELLS,
    LEAST_COST_CELLS,
    MAX_STAMP_MATERIALS,
    MAX_STAMP_SIDE,
} from "../../shared/constants.js";
import { t } from "../../shared/language.js";
import { boxesOf } from "../shapes/boxes.js";
import { PartError } from "./part_file.js";

/** @import { ClientMessage, Region } from "../../shared/messages.js" */
/** @import { Run } from "../view/coverage.js" */
/** @import { Cell } from "../view/view.js" */
/** @import { Kind, Part } from "./part.js" */

/** @typedef {{ x: number, y: number, kind: Kind }} Spot A cell of the world, and what it is to hold. */

/**
 * @typedef {object} Target
 * @property {number} width
 * @property {number} height
 * @property {boolean} isClassic
 * @property {(name: string) => boolean} hasMaterial
 * @property {(cell: Cell) => string | undefined} nameAt
 */

const LOOSEN_COST_PER_CELL = 8;
const MOST_COMMANDS = FULL_SHARE_CELLS / LEAST_COST_CELLS;
const NEIGHBOURS = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => [dx, dy]));
/** @type {Kind} */
const NOTHING = { material: "empty" };

/** @type {(x: number, y: number) => number} */
const keyOf = (x, y) => y * 0x10000 + x;

/** @type {(region: Region, x: number, y: number) => boolean} */
export const isWithin = (region, x, y) =>
    x >= region.x && y >= region.y && x < region.x + region.w && y < region.y + region.h;

const tooIntricate = () =>
    new PartError(
        t`That is too much to place at once. Take a smaller part, or fewer loose pieces.`,
    );

/**
 * @template Key
 * @param {Spot[]} spots
 * @param {(spot: Spot) => Key} keyFor
 */
function groupsOf(spots, keyFor) {
    /** @type {Map<Key, Spot[]>} */
    const groups = new Map();
    for (const spot of spots) {
        const key = keyFor(spot);
        const group = groups.get(key) ?? [];
        group.push(spot);
        groups.set(key, group);
    }
    return [...groups.values()];
}

/**
 * The part's cells that lie in the world, and whose materials it has.
 * @param {Part} part
 * @param {Cell} corner
 * @param {Target} target
 */
export function spotsOf({ width, kinds, cells }, [left, top], target) {
    const usable = kinds.map((kind) =>
        target.hasMaterial(kind.material)
            ? target.isClassic
                ? { material: kind.material }
                : kind
            : undefined,
    );
    const world = { x: 0, y: 0, w: target.width, h: target.height };
    /** @type {Spot[]} */
    const spots = [];
    cells.forEach((number, cell) => {
        const [x, y] = [left + (cell % width), top + Math.floor(cell / width)];
        const kind = number > 0 && usable[number - 1];
        if (kind && isWithin(world, x, y)) {
            spots.push({ x, y, kind });
        }
    });
    return spots;
}

/**
 * @param {Spot[]} tile
 * @returns {ClientMessage[]} More than one, if it has more materials than a stamp takes.
 */
function stampsForTile(tile) {
    const names = [...new Set(tile.map(({ kind }) => kind.material))];
    const batchOf = (/** @type {Spot} */ { kind }) =>
        Math.floor(names.indexOf(kind.material) / MAX_STAMP_MATERIALS);
    return groupsOf(tile, batchOf).map((spots) => {
        const materials = [...new Set(spots.map(({ kind }) => kind.material))];
        const x = Math.min(...spots.map((spot) => spot.x));
        const y = Math.min(...spots.map((spot) => spot.y));
        /** @type {string[][]} */
        const digits = [];
        for (const spot of spots) {
            digits[spot.y - y] ??= [];
            digits[spot.y - y][spot.x - x] = materials
                .indexOf(spot.kind.material)
                .toString(MAX_STAMP_MATERIALS);
        }
        const rows = Array.from(digits, (row = []) => Array.from(row, (it) => it ?? ".").join(""));
        return { type: "stamp", x, y, materials, rows, replace: true };
    });
}

/** @param {Spot[]} spots */
function stampsFor(spots) {
    const left = spots.reduce((least, { x }) => Math.min(least, x), Infinity);
    const top = spots.reduce((least, { y }) => Math.min(least, y), Infinity);
    const tileOf = (/** @type {Spot} */ { x, y }) =>
        keyOf(Math.floor((x - left) / MAX_STAMP_SIDE), Math.floor((y - top) / MAX_STAMP_SIDE));
    return groupsOf(spots, tileOf).flatMap(stampsForTile);
}

/**
 * A stamp takes no temperature.
 * @param {Spot[]} spots All of one kind.
 * @returns {ClientMessage[]}
 */
function rectsFor(spots) {
    /** @type {Run[]} */
    const runs = [];
    for (const { x, y } of spots.sort((a, b) => a.y - b.y || a.x - b.x)) {
        const last = runs.at(-1);
        if (last?.[0] === y && last[2] === x - 1) {
            last[2] = x;
        } else {
            runs.push([y, x, x]);
        }
    }
    const { material, temperature } = spots[0].kind;
    return boxesOf(runs).map((box) => ({
        type: "rect",
        material,
        temperature,
        replace: true,
        ...box,
    }));
}

const hasTemperature = (/** @type {Spot} */ { kind }) => kind.temperature !== undefined;

/** @param {Spot[]} spots */
const paintFor = (spots) => [
    ...groupsOf(spots.filter(hasTemperature), ({ kind }) => kind).flatMap(rectsFor),
    ...stampsFor(spots.filter((spot) => !hasTemperature(spot))),
];

/**
 * The cells of each loose piece. One that the selection has cut in two makes two.
 * @param {Spot[]} spots
 */
function findPieces(spots) {
    const loose = spots.filter(({ kind }) => kind.piece);
    const unseen = new Map(loose.map((spot) => [keyOf(spot.x, spot.y), spot]));
    const pieces = [];
    for (const [key, first] of unseen) {
        const piece = [first];
        unseen.delete(key);
        for (const { x, y } of piece) {
            for (const [dx, dy] of NEIGHBOURS) {
                const next = unseen.get(keyOf(x + dx, y + dy));
                if (next && next.kind.piece === first.kind.piece) {
                    unseen.delete(keyOf(next.x, next.y));
                    piece.push(next);
                }
            }
        }
        if (pieces.push(piece) > MOST_COMMANDS) {
            throw tooIntricate();
        }
    }
    return pieces;
}

/**
 * What the world holds where it must be empty first: round pieces, and under cells with a
 * temperature, since paint is in vain on its own material.
 * @param {Spot[]} spots
 * @param {Target["nameAt"]} nameAt
 */
function findInTheWay(spots, nameAt) {
    /** @type {Map<number, Spot>} */
    const found = new Map();
    for (const spot of spots.filter((each) => each.kind.piece || hasTemperature(each))) {
        for (const [dx, dy] of spot.kind.piece ? NEIGHBOURS : [[0, 0]]) {
            const [x, y] = [spot.x + dx, spot.y + dy];
            const material = nameAt([x, y]) ?? "empty";
            if (material !== "empty" && material !== "wall") {
                found.set(keyOf(x, y), { x, y, kind: { material } });
            }
        }
    }
    return [...found.values()];
}

/**
 * @param {Spot[]} piece
 * @returns {ClientMessage[]}
 */
function commandsForPiece(piece) {
    const axle = piece.find(({ kind }) => kind.axle);
    return [
        ...paintFor(piece),
        { type: "loosen", x: piece[0].x, y: piece[0].y },
        ...(axle ? [{ type: "pin", x: axle.x, y: axle.y, radius: 0 }] : []),
    ];
}

/**
 * The cells that a command takes of a player's share of a tick.
 * @param {ClientMessage} command
 */
function costOf({ rows, w = 0, h = 0 }) {
    const cells = Array.isArray(rows)
        ? rows.length * Math.max(...rows.map(({ length }) => length))
        : Number(w) * Number(h);
    return LEAST_COST_CELLS + cells;
}

/**
 * @param {Spot[]} spots
 * @param {Target} target
 * @param {Region} [source] Erased first, as when the part is moved from there.
 * @returns {ClientMessage[]}
 */
export function pasteCommands(spots, target, source) {
    const pieces = findPieces(spots);
    const inTheWay = findInTheWay(spots, (cell) =>
        source && isWithin(source, ...cell) ? undefined : target.nameAt(cell),
    );
    const covered = new Set(inTheWay.length > 0 ? spots.map(({ x, y }) => keyOf(x, y)) : []);
    const commands = [
        ...(source ? [{ type: "rect", material: "empty", ...source }] : []),
        ...stampsFor(inTheWay.map((spot) => ({ ...spot, kind: NOTHING }))),
        ...pieces.flatMap(commandsForPiece),
        ...paintFor([
            ...spots.filter(({ kind }) => !kind.piece),
            ...inTheWay.filter(({ x, y }) => !covered.has(keyOf(x, y))),
        ]),
    ];
    const loosening = pieces.reduce(
        (sum, { length }) => sum + target.height + LOOSEN_COST_PER_CELL * length,
        0,
    );
    if (commands.reduce((sum, each) => sum + costOf(each), loosening) > FULL_SHARE_CELLS) {
        throw tooIntricate();
    }
    return commands.map((command, i) => ({ ...command, more: i < commands.length - 1 }));
}
