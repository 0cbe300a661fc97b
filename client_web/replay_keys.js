// The replay page's keyboard. replay.html lists the keys.

import { TICKS_PER_SECOND } from "./clock.js";
import { byId } from "./dom.js";

/** @import { Transport } from "./transport.js" */

/** @param {Transport} transport */
export function listenForKeys(transport) {
    const skip = (/** @type {number} */ seconds) => () =>
        transport.seek(transport.tick + seconds * TICKS_PER_SECOND);
    /** @type {Record<string, () => void>} */
    const actions = {
        " ": () => transport.toggle(),
        k: () => transport.toggle(),
        arrowleft: skip(-5),
        arrowright: skip(5),
        j: skip(-60),
        l: skip(60),
        ",": () => transport.step(-1),
        ".": () => transport.step(1),
        "-": () => transport.changeSpeed(-1),
        "+": () => transport.changeSpeed(1),
        "=": () => transport.changeSpeed(1),
        home: () => transport.seek(0),
        end: () => transport.seek(Number.POSITIVE_INFINITY),
        i: () => byId("clip-from-here", HTMLElement).click(),
        o: () => byId("clip-to-here", HTMLElement).click(),
        c: () => byId("cursors", HTMLElement).toggleAttribute("hidden"),
    };
    window.addEventListener("keydown", (event) => {
        const { key, target, altKey, ctrlKey, metaKey } = event;
        const action = actions[key.toLowerCase()];
        const isTaken =
            target instanceof HTMLInputElement ||
            (key === " " && target instanceof Element && target.matches("button, select"));
        if (action && transport.recording && !(isTaken || altKey || ctrlKey || metaKey)) {
            event.preventDefault();
            action();
        }
    });
}
