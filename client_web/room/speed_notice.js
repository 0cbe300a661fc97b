// Says when a host has paused or slowed the world.

import { announce } from "./announce.js";
import { showNotice } from "./status.js";

/** @import { Settings } from "../shared/messages.js" */

let shown = "";

/** @param {Settings} settings */
export function showSpeed({ paused, slow }) {
    const slowly = Number(slow) > 1 ? `Slow motion, 1/${slow} speed` : "";
    const speed = paused ? "Paused" : slowly;
    if (speed !== shown) {
        shown = speed;
        showNotice("paused", speed);
        announce(paused ? "The world is paused." : slowly || "The world is at full speed again.");
    }
}
