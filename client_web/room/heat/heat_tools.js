// Heat and Cool, which work for as long as they are held, and the thermometer.

import { t } from "../../shared/language.js";
import { BrushGesture } from "../tools/brush_tools.js";

/** @import { Tool } from "../tools/tool.js" */

// The degrees in each command grow, so that a touch warms water and a few seconds melt metal.
const FIRST_DEGREES = 3;
const MOST_DEGREES = 30;
const COMMANDS_PER_DEGREE = 4;

/**
 * @param {1 | -1} sign
 * @returns {Tool["begin"]}
 */
const addHeat =
    (sign) =>
    (start, { brush: { radius }, send }) => {
        let count = 0;
        return new BrushGesture(start, (points) => {
            const degrees = FIRST_DEGREES + Math.floor(count++ / COMMANDS_PER_DEGREE);
            send({ type: "heat", radius, amount: sign * Math.min(degrees, MOST_DEGREES), points });
        });
    };

/** @type {Tool} */
export const HEAT = {
    name: "Heat",
    help: t`Hold it on something to warm it: gently at first, then fiercely.`,
    icon: "M6 17c-3-4 3-7 0-12M12 17c-3-4 3-7 0-12M18 17c-3-4 3-7 0-12M4 21h16",
    usesSize: true,
    pours: true,
    rule: "heat",
    needsStandard: true,
    begin: addHeat(1),
};

/** @type {Tool} */
export const COOL = {
    name: "Cool",
    help: t`Hold it on something to chill it: gently at first, then fiercely.`,
    icon: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4l2.5 2.5L14.5 4M9.5 20l2.5-2.5 2.5 2.5",
    usesSize: true,
    pours: true,
    rule: "heat",
    needsStandard: true,
    begin: addHeat(-1),
};

/** @type {Tool} The readout does its work. With this in hand, a finger changes nothing. */
export const THERMOMETER = {
    name: "Measure",
    help: t`A thermometer: point at anything to read its temperature.`,
    icon: "M10 14V5a2 2 0 0 1 4 0v9a4 4 0 1 1-4 0zM12 17.5h.1",
    needsStandard: true,
    ignoresSwitches: true,
    begin: () => ({ move() {}, end() {} }),
};
