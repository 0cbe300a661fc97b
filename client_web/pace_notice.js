// Says when a host has paused or slowed the world.

import { announce } from "./announce.js";
import { showNotice } from "./status.js";

/** @import { Settings } from "./messages.js" */

let shown = "";

/** @param {Settings} settings */
export function showPace({ paused, slow }) {
    const slowly = Number(slow) > 1 ? `Slow motion, 1/${slow} speed` : "";
    const pace = paused ? "Paused" : slowly;
    if (pace !== shown) {
        shown = pace;
        showNotice("paused", pace);
        announce(paused ? "The world is paused." : slowly || "The world is at full speed again.");
    }
}
