// The parts that every shelf starts with. Each stands on wall of its own, so it works in mid-air.

import { t } from "../../shared/language.js";
import { Drafting } from "./drafting.js";

/** @import { Part } from "./part.js" */

/** @type {(material: string, piece?: number) => import("./part.js").Kind} */
const loose = (material, piece = 1) => ({ material, piece });
const AIR = { material: "empty" };
const AXLE = { ...loose("metal"), axle: true };

const kettle = () =>
    new Drafting(62, 50)
        .disc("copper", 24, 30, 20)
        .line("copper", [38, 26], [55, 9], 4)
        .disc("empty", 24, 30, 18)
        .line("empty", [38, 26], [58, 6], 2)
        .where("water", (x, y) => y > 28 && Math.hypot(x - 24, y - 30) <= 18.3)
        .line("wood", [12, 13], [15, 3], 1)
        .line("wood", [15, 3], [33, 3], 1)
        .line("wood", [33, 3], [36, 13], 1)
        .box("empty", 0, 42, 62, 8)
        .box("copper", 9, 42, 31, 2)
        .box({ material: "heater", temperature: 200 }, 9, 44, 31, 3)
        .box("wall", 4, 47, 41, 3);

/** Its deck keeps the water out, and the air inside takes the place of any that it is put in. */
const boat = () =>
    new Drafting(70, 48)
        .where(loose("wood"), (x, y) => y >= 30 && Math.abs(x - 34.5) < 35 - (y - 30) * 0.6)
        .where(AIR, (x, y) => y >= 33 && y < 44 && Math.abs(x - 34.5) < 31 - (y - 30) * 0.6)
        .box(loose("metal"), 23, 46, 24, 2)
        .where(loose("insulation"), (x, y) => x > 35 && y < 26 && x - 35 < (y - 1) * 0.7)
        .box(loose("wood"), 34, 0, 2, 30);

/** @type {(drafting: Drafting, x: number, y: number, count: number, length: number) => Drafting} */
function withSpokes(drafting, x, y, count, length) {
    for (let spoke = 0; spoke < count; spoke++) {
        const angle = (2 * Math.PI * spoke) / count;
        const tip = [x + length * Math.cos(angle), y + length * Math.sin(angle)];
        drafting.line(loose("wood"), [x, y], tip, 1.5);
    }
    return drafting.disc(loose("metal"), x, y, 3).box(AXLE, x, y, 1, 1);
}

const waterWheel = () =>
    withSpokes(new Drafting(72, 76), 32, 40, 8, 23)
        .box("wall", 41, 0, 12, 3)
        .box("water_spout", 43, 3, 8, 2)
        .box("wall", 0, 66, 72, 10)
        .box("empty", 2, 66, 68, 5)
        .box("wall", 70, 24, 2, 42)
        .box("pit", 2, 71, 68, 2);

const motorWheel = () =>
    withSpokes(new Drafting(56, 70), 28, 25, 4, 22)
        .box("wall", 4, 67, 48, 3)
        .box("battery", 8, 59, 7, 8)
        .box("wire", 15, 62, 8, 2)
        .box("motor", 23, 55, 11, 12);

const cannon = () =>
    new Drafting(84, 52)
        .disc("brown_wall", 42, 41, 8)
        .line("wall", [34, 33], [74, 9], 7)
        .line("empty", [34, 33], [89, 0], 4)
        .line("gravel", [34, 33], [57, 19.2], 4)
        .line("gunpowder", [34, 33], [49, 24], 4)
        .line("fuse", [30, 35], [8, 46], 1)
        .box("torch", 3, 45, 5, 4)
        .box("wall", 0, 49, 60, 3);

const andGate = () =>
    new Drafting(72, 26)
        .box("battery", 0, 2, 6, 22)
        .box("wire", 6, 5, 30, 2)
        .box("wire", 6, 19, 30, 2)
        .box("switch_on", 15, 2, 8, 8)
        .box("switch", 15, 16, 8, 8)
        .box("and_gate", 36, 3, 10, 20)
        .box("output", 46, 11, 3, 4)
        .box("wire", 49, 12, 11, 2)
        .disc("lamp", 65, 13, 6);

const blinker = () =>
    new Drafting(52, 34)
        .box("wire", 0, 6, 52, 24)
        .box("empty", 2, 8, 48, 20)
        .box("not_gate", 10, 25, 8, 8)
        .box("output", 18, 27, 3, 4)
        .box("delay", 31, 25, 8, 8)
        .box("output", 39, 27, 3, 4)
        .disc("lamp", 26, 7, 7);

const fountain = () =>
    new Drafting(90, 32)
        .box("wall", 0, 0, 90, 26)
        .box("empty", 3, 0, 84, 23)
        .box("water", 3, 9, 84, 14)
        .box("pump", 43, 6, 4, 12)
        .box("wire", 44, 18, 2, 8)
        .box("battery", 40, 26, 10, 6);

/** @type {(y: number) => number} Half the width of the hourglass's inside. */
const waist = (y) => Math.min(1 + Math.max(Math.abs(y - 34.5) - 1, 0) * 0.7, 16);

const hourglass = () =>
    new Drafting(42, 70)
        .where("glass", (x, y) => Math.abs(x - 20.5) < waist(y) + 2.5)
        .where("empty", (x, y) => Math.abs(x - 20.5) < waist(y))
        .where("sand", (x, y) => y > 7 && y < 34 && Math.abs(x - 20.5) < waist(y))
        .box("brown_wall", 0, 0, 42, 3)
        .box("brown_wall", 0, 67, 42, 3);

const seesaw = () =>
    new Drafting(90, 56)
        .where("wall", (x, y) => y > 52 || Math.abs(x - 45) < (y - 42) * 0.8)
        .box(loose("wood"), 5, 36, 81, 3)
        .box(loose("wood"), 5, 32, 2, 4)
        .box(loose("wood"), 84, 32, 2, 4)
        .box(AXLE, 45, 37, 1, 1)
        .box(loose("wood", 2), 9, 30, 6, 6)
        .disc(loose("metal", 3), 76, 5, 5);

const conveyor = () =>
    new Drafting(96, 44)
        .box("wall", 16, 0, 7, 3)
        .box("sand_spout", 19, 3, 1, 1)
        .box("battery", 0, 19, 6, 8)
        .box("wire", 6, 22, 4, 2)
        .box("conveyor", 10, 22, 64, 3)
        .box("wall", 64, 34, 32, 10)
        .box("empty", 66, 34, 28, 6)
        .box("pit", 66, 40, 28, 2);

const sprinkler = () =>
    new Drafting(48, 52)
        .box("wall", 0, 40, 48, 12)
        .box("empty", 3, 40, 42, 7)
        .box("pit", 3, 47, 42, 2)
        .box("wall", 12, 45, 24, 4)
        .box("wood", 14, 37, 14, 8)
        .box("fire", 14, 34, 14, 3)
        .box("wall", 14, 0, 34, 3)
        .box("wall", 45, 0, 3, 40)
        .box("wire", 43, 3, 2, 31)
        .box("wire", 32, 3, 11, 2)
        .box("wire", 30, 32, 13, 2)
        .box("heat_sensor", 26, 31, 5, 4)
        .disc("lamp", 40, 17, 4)
        .box("tap", 16, 3, 16, 3);

/** @type {{ part: Part, help: string }[]} */
export const STARTERS = /** @type {const} */ ([
    [kettle, t`Kettle`, t`It boils, and steams from its spout.`],
    [boat, t`Boat`, t`Put it just above some water.`],
    [waterWheel, t`Water wheel`, t`Falling water turns it.`],
    [motorWheel, t`Motor wheel`, t`A battery and a motor keep it turning.`],
    [cannon, t`Cannon`, t`Its fuse is lit. Stand back.`],
    [andGate, t`Logic gate`, t`The lamp lights while both switches are on.`],
    [blinker, t`Blinker`, t`Its lamp blinks once a second.`],
    [fountain, t`Fountain`, t`A pump keeps its water going round.`],
    [hourglass, t`Hourglass`, t`Select it and flip it to start again.`],
    [seesaw, t`Seesaw`, t`The ball drops, and the block flies.`],
    [conveyor, t`Conveyor`, t`It carries sand from a spout to a pit.`],
    [sprinkler, t`Sprinkler`, t`Its sensor feels the fire, and opens the tap.`],
]).map(([draft, name, help]) => ({ part: draft().toPart(name), help }));
