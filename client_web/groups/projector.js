// One group's world, live, over the whole page.

import { byId, create } from "../shared/dom.js";
import { root } from "../shared/identity.js";
import { t } from "../shared/language.js";

const projector = byId("projector", HTMLElement);
const close = byId("projector-close", HTMLElement);
/** @type {Element | null} */
let opener = null;

/** @param {import("./watcher.js").Group} group */
export function project({ name, number, invite_key }) {
    const title = t`Group ${number}`;
    const src = new URL(`r/${name}?view=clean#invite=${invite_key}`, root).href;
    projector.querySelector("iframe")?.remove();
    projector.append(Object.assign(create("iframe", ""), { src, title, tabIndex: -1 }));
    byId("projector-title", HTMLElement).textContent = title;
    projector.hidden = false;
    opener = document.activeElement;
    close.focus();
}

function stop() {
    projector.querySelector("iframe")?.remove();
    projector.hidden = true;
    if (opener instanceof HTMLElement) {
        opener.focus();
    }
}

close.addEventListener("click", stop);
projector.addEventListener("keydown", (event) => {
    if (event.key === "Escape") {
        stop();
    } else if (event.key === "Tab") {
        event.preventDefault(); // all else is behind it
    }
});
