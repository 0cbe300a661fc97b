// What the panels of a room's page have in common.

import { byId, create, createIcon } from "../shared/dom.js";

/** Esc and a press outside close a panel too, but a phone has no Esc and little outside. */
function addCloseButtons() {
    for (const heading of document.querySelectorAll(".panel > h2")) {
        const button = create("button", "close", createIcon("M6 6l12 12M18 6L6 18"));
        button.setAttribute("aria-label", "Close");
        button.popoverTargetElement = heading.parentElement;
        button.popoverTargetAction = "hide";
        const bar = create("div", "panel-head");
        heading.before(bar);
        bar.append(heading, button);
    }
}

/** A panel that was opened from the menu has taken its place, so they close together. */
function closeMenuWithPanels() {
    const menu = byId("more", HTMLElement);
    for (const panel of document.querySelectorAll("#more ~ .panel")) {
        panel.addEventListener("toggle", () => {
            const wasInMenu = menu.querySelector(`[popovertarget=${panel.id}]`);
            if (wasInMenu && !panel.matches(":popover-open")) {
                menu.togglePopover(false);
            }
        });
    }
}

export function preparePanels() {
    addCloseButtons();
    closeMenuWithPanels();
}
