// Says when a host has paused or slowed the world.

import { t } from "../shared/language.js";
import { announce } from "./announce.js";
import { showNotice } from "./status.js";

/** @import { Settings } from "../shared/messages.js" */

let shown = "";

/** @param {Settings} settings */
export function showSpeed({ paused, slow }) {
    const slowly = Number(slow) > 1 ? t`Slow motion, 1/${slow} speed` : "";
    const speed = paused ? t`Paused` : slowly;
    if (speed !== shown) {
        shown = speed;
        showNotice("paused", speed);
        announce(paused ? t`The world is paused.` : slowly || t`The world is at full speed again.`);
    }
}
