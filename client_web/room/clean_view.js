// ?view=clean shows the canvas alone. first.js runs it early, so that no control flashes by.
// So does any page in a frame, whatever its query: the site around it could disguise a control.
// main.js imports a second copy, so that the controls are gone even if the first fails to load.

import { t } from "../shared/language.js";

export const isCleanView =
    new URLSearchParams(location.search).get("view") === "clean" || window.top !== window;

if (isCleanView) {
    document.documentElement.dataset.view = "clean";
    // It is for watching: no way of drawing may work unseen.
    for (const type of ["keydown", "paste", "dragover", "drop"]) {
        window.addEventListener(type, (event) => event.stopImmediatePropagation(), true);
    }
    const canvas = document.getElementById("world");
    canvas?.removeAttribute("tabindex");
    canvas?.setAttribute("role", "img");
    canvas?.setAttribute("aria-label", t`A live world of falling sand`);
}
