// The replay page's keyboard. replay.html lists the keys.

import { TICKS_PER_SECOND } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { shortcutKey } from "../shared/keys.js";

/** @import { Playback } from "./playback.js" */

/** @param {Playback} playback */
export function listenForKeys(playback) {
    const skip = (/** @type {number} */ seconds) => () =>
        playback.seek(playback.tick + seconds * TICKS_PER_SECOND);
    /** @type {Record<string, () => void>} */
    const actions = {
        " ": () => playback.toggle(),
        k: () => playback.toggle(),
        arrowleft: skip(-5),
        arrowright: skip(5),
        j: skip(-60),
        l: skip(60),
        ",": () => playback.step(-1),
        ".": () => playback.step(1),
        "-": () => playback.changeSpeed(-1),
        "+": () => playback.changeSpeed(1),
        "=": () => playback.changeSpeed(1),
        home: () => playback.seek(0),
        end: () => playback.seek(Number.POSITIVE_INFINITY),
        i: () => byId("clip-from-here", HTMLElement).click(),
        o: () => byId("clip-to-here", HTMLElement).click(),
        c: () => byId("cursors", HTMLElement).toggleAttribute("hidden"),
        v: () => byId("heat-button", HTMLElement).click(),
    };
    window.addEventListener("keydown", (event) => {
        const { key, target } = event;
        const action = actions[shortcutKey(event)];
        const isTaken =
            (target instanceof Element && target.matches("input, .panel select")) ||
            (key === " " && target instanceof Element && target.matches("button, select"));
        if (action && playback.recording && !isTaken) {
            event.preventDefault();
            action();
        }
    });
}
