// Says why the world is not at full speed: a host has paused or slowed it, or it cannot keep up.

import { t } from "../shared/language.js";
import { announce } from "./announce.js";
import { showNotice } from "./status.js";

/** @import { ServerMessage, Settings } from "../shared/messages.js" */

const SLOW_BECAUSE = {
    room: t`Running slowly: a lot is going on in this room`,
    server: t`Running slowly: the server is busy`,
};

/** @type {Settings} */
let settings = {};
let strain = "";
let shown = "";

/** @param {ServerMessage} message */
export function followSpeed(message) {
    if (message.type === "pace") {
        strain = message.cause ? SLOW_BECAUSE[message.cause] : "";
    } else if (message.type === "welcome" || message.type === "settings") {
        settings = message.settings;
        strain = message.type === "welcome" ? "" : strain;
    } else {
        return;
    }
    show();
}

function show() {
    const { paused, slow } = settings;
    const slowMotion = Number(slow) > 1 ? t`Slow motion, 1/${slow} speed` : "";
    const slowly = [slowMotion, strain].filter(Boolean).join(" · ");
    const speed = paused ? t`Paused` : slowly;
    if (speed !== shown) {
        shown = speed;
        showNotice("paused", speed);
        announce(paused ? t`The world is paused.` : slowly || t`The world is at full speed again.`);
    }
}
