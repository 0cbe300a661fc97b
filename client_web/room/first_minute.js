// Tells a newcomer what to try: how to pour, what to do in this scene, and then a few tips. Each is
// shown only until this browser has acted on it.

import { byId, create } from "../shared/dom.js";
import { openStorage } from "../shared/key_store.js";
import { t, translate } from "../shared/language.js";
import { announce } from "./announce.js";
import { isCleanView } from "./clean_view.js";

/** @import { ServerMessage } from "../shared/messages.js" */

const TIPS = [
    t`Now pick another material, and see how the two mix.`,
    t`Undo takes back your last stroke, and nobody else's.`,
    t`Share brings friends into this same world.`,
];
const HINT_MS = 30_000;
const TIP_MS = 7000;
const BETWEEN_TIPS_MS = 8000;
const DRAWN_ITEM = "sandtable:tried";

const storage = openStorage("localStorage");
const notice = byId("hint", HTMLElement);
let isNewcomer = !storage?.getItem(DRAWN_ITEM);
let sceneHint = "";
let isSceneNew = false;
let timer = 0;

/**
 * @param {string[]} lines None hides the notice.
 * @param {number} [forMs]
 */
function show(lines, forMs) {
    clearTimeout(timer);
    notice.replaceChildren(...lines.map((line) => create("span", "", line)));
    notice.hidden = lines.length === 0;
    if (forMs) {
        announce(lines.join(" "));
        timer = setTimeout(() => show([]), forMs);
    }
}

/** @param {ServerMessage} message */
export function followScene(message) {
    const hint = "hint" in message ? message.hint : "";
    if (!hint || hint === sceneHint || isCleanView) {
        return;
    }
    sceneHint = hint;
    isSceneNew = !storage?.getItem(`${DRAWN_ITEM}:${hint}`);
    byId("scene-hint", HTMLElement).textContent = translate(hint);
    const pouring = isNewcomer ? [t`Press and drag to pour`] : [];
    const lines = [...pouring, ...(isSceneNew ? [translate(hint)] : [])];
    show(lines, lines.length > 0 ? HINT_MS : undefined);
}

export const hideHint = () => show([]);

/** This person has begun to draw. */
export function noteStroke() {
    if (isSceneNew || isNewcomer) {
        isSceneNew = false;
        storage?.setItem(`${DRAWN_ITEM}:${sceneHint}`, "yes");
        show([]);
    }
    if (isNewcomer) {
        isNewcomer = false;
        storage?.setItem(DRAWN_ITEM, "yes");
        TIPS.forEach((tip, i) => {
            const startMs = BETWEEN_TIPS_MS / 2 + i * (TIP_MS + BETWEEN_TIPS_MS);
            setTimeout(() => isSceneNew || show([tip], TIP_MS), startMs);
        });
    }
}
