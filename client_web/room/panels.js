// What the panels of a room's page have in common.

import { create, createIcon } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { closePanel, enablePanels } from "../shared/panels.js";

/** Esc and a press outside close a panel too, but a phone has no Esc and little outside. */
function addCloseButtons() {
    for (const heading of document.querySelectorAll(".panel > h2")) {
        const button = create("button", "close", createIcon("M6 6l12 12M18 6L6 18"));
        button.setAttribute("aria-label", t`Close`);
        button.addEventListener("click", closePanel);
        const bar = create("div", "panel-head");
        heading.before(bar);
        bar.append(heading, button);
    }
}

export function preparePanels() {
    addCloseButtons();
    enablePanels();
}
