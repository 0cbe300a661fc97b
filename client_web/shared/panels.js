// Panels that lie over a page, one at a time. A button opens and closes the `.panel` that its
// `data-panel` names; Esc and a press outside close it. The browser's own `popover` does the same,
// but Safari has it only from version 17.

/**
 * The open panel, and where the focus returns to.
 * @type {{ panel: HTMLElement, opener: Element | null } | undefined}
 */
let current;

/** @param {Element} panel */
export const isPanelOpen = (panel) => panel === current?.panel;

/**
 * A panel hears of both changes by a "toggle" event.
 * @param {HTMLElement} panel
 */
function showState(panel) {
    const isOpen = isPanelOpen(panel);
    panel.classList.toggle("open", isOpen);
    document.body.classList.toggle("panel-open", isOpen);
    for (const button of document.querySelectorAll(`[data-panel="${panel.id}"]`)) {
        button.setAttribute("aria-expanded", String(isOpen));
    }
    panel.dispatchEvent(new Event("toggle"));
}

export function closePanel() {
    if (!current) {
        return;
    }
    const { panel, opener } = current;
    const hadFocus = panel.contains(document.activeElement);
    current = undefined;
    showState(panel);
    if (hadFocus && opener instanceof HTMLElement) {
        opener.focus({ preventScroll: true });
    }
}

/**
 * @param {HTMLElement} panel
 * @param {Element | null} opener
 */
export function openPanel(panel, opener = document.activeElement) {
    if (isPanelOpen(panel)) {
        return;
    }
    // A button in a menu goes out of sight with the menu, and cannot take the focus back.
    const next = { panel, opener: current?.panel.contains(opener) ? current.opener : opener };
    closePanel();
    current = next;
    showState(panel);
    if (!panel.contains(document.activeElement)) {
        panel.tabIndex = -1;
        panel.focus({ preventScroll: true });
    }
}

/** @param {Event} event */
function panelNamedBy({ target }) {
    const button = target instanceof Element ? target.closest("[data-panel]") : null;
    return button && document.getElementById(button.getAttribute("data-panel") ?? "");
}

/** @param {MouseEvent} event */
function toggleOnClick(event) {
    const panel = panelNamedBy(event);
    if (!panel || event.defaultPrevented) {
        return;
    }
    if (isPanelOpen(panel)) {
        closePanel();
    } else {
        // A shortcut clicks a button too, and then the focus belongs where it was.
        const button = /** @type {Element} */ (event.target).closest("button");
        openPanel(panel, event.isTrusted ? button : document.activeElement);
    }
}

/**
 * A control whose `data-part-of` names a panel can be used while that panel stays open.
 * @param {PointerEvent} event
 */
function closeOnPressOutside(event) {
    const target = /** @type {Element} */ (event.target);
    const isInside = current?.panel.contains(target) || target.closest("dialog");
    const isItsPart = target.closest(`[data-part-of="${current?.panel.id}"]`);
    if (!isInside && !isItsPart && panelNamedBy(event) !== current?.panel) {
        closePanel();
    }
}

/** @param {KeyboardEvent} event */
function closeOnEscape({ key, defaultPrevented }) {
    if (key === "Escape" && !defaultPrevented) {
        closePanel();
    }
}

export function enablePanels() {
    for (const button of document.querySelectorAll("[data-panel]")) {
        button.setAttribute("aria-controls", button.getAttribute("data-panel") ?? "");
        button.setAttribute("aria-expanded", "false");
    }
    document.addEventListener("click", toggleOnClick);
    document.addEventListener("pointerdown", closeOnPressOutside, { capture: true });
    window.addEventListener("keydown", closeOnEscape);
}
