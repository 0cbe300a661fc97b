// What a file that holds a clip is called.

import { t } from "../shared/language.js";
import { formatExactTime } from "../shared/world/ticks.js";

/**
 * "1m05.25s": a file's name cannot hold a colon.
 * @param {number} tick
 */
const nameTime = (tick) =>
    `${formatExactTime(tick)
        .replace(/:(?=.*:)/, "h")
        .replace(":", "m")}s`;

/**
 * Without an ending.
 * @param {string} title
 * @param {import("./choices.js").Range} range
 */
export const nameClip = (title, { from, to }) => t`${title} ${nameTime(from)} to ${nameTime(to)}`;
