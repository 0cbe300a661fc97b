// The keyboard's shortcuts. One table both works them and lists them under "?".

import { byId, create } from "../shared/dom.js";
import { shortcutKey } from "../shared/keys.js";
import { announce } from "./announce.js";

/**
 * Keys, separated by spaces; what they do; and the control that they press, or else the action itself.
 * A row with neither is only listed: the module that it belongs to handles those keys.
 * @typedef {[keys: string, label: string, action?: string | ((key: string) => void)]} Shortcut
 */

/** @type {Record<string, Shortcut[]>} */
const SHORTCUTS = {
    Tools: [
        ["B", "Brush", "#tools [value=Brush]"],
        ["L", "Line", "#tools [value=Line]"],
        ["R", "Rectangle", "#tools [value=Rectangle]"],
        ["F", "Fill", "#tools [value=Fill]"],
        ["E", "Erase", "#tools [value=Erase]"],
        ["I", "Pick a material", "#tools [value=Pick]"],
        ["T", "Stamp an image", "#tools [value=Stamp]"],
        ["[ ]", "Smaller or larger", (key) => resizeBrush(key === "]" ? 1 : -1)],
        ["X", "Replace what is there", "#replace"],
        ["H", "Pour without pressing", "#hover-button"],
        ["Ctrl+Z", "Undo"],
    ],
    Materials: [
        ["1 2 3 4 5 6 7 8 9", "Choose from the group", chooseMaterial],
        [", .", "Previous or next group", (key) => turnGroup(key === "." ? 1 : -1)],
        ["/", "Search", () => byId("search", HTMLInputElement).focus()],
    ],
    View: [
        ["+ =", "Zoom in", "#zoom-in"],
        ["-", "Zoom out", "#zoom-out"],
        ["0", "Show the whole world", "#zoom-fit"],
        ["W", "Show the wind", "#wind-button"],
        ["V", "Show temperatures", "#heat-button"],
        ["S", "Save the picture", "#save-button"],
        ["?", "This help", "#keys-button"],
    ],
    "In the world": [
        ["← ↑ ↓ →", "Move the brush"],
        ["Shift+Arrow", "Move by one cell"],
        ["Alt+Arrow", "Move the view"],
        ["Space", "Hold to draw"],
        ["Enter", "Start or end a stroke"],
        ["Esc", "Cancel a shape"],
    ],
    "With a mouse": [
        ["Right", "Erase"],
        ["Middle", "Move the view"],
        ["Wheel", "Zoom"],
    ],
};
const MOST_KEYS_LISTED = 4;

/** @param {string} selector */
const buttonsAt = (selector) =>
    [...document.querySelectorAll(selector)].filter((each) => each instanceof HTMLButtonElement);

/** @param {number} step */
function resizeBrush(step) {
    const slider = byId("radius", HTMLInputElement);
    slider.valueAsNumber += step;
    slider.dispatchEvent(new Event("input"));
    announce(`Size ${slider.getAttribute("aria-valuetext")}`);
}

/** @param {string} digit */
function chooseMaterial(digit) {
    buttonsAt("#materials .open button")[Number(digit) - 1]?.click();
}

/** @param {number} step */
function turnGroup(step) {
    const tabs = buttonsAt("#groups button");
    const open = tabs.findIndex((tab) => tab.getAttribute("aria-pressed") === "true");
    const tab = tabs.at((open + step) % tabs.length);
    tab?.click();
    announce(tab?.value ?? "");
}

/**
 * A switch that is pressed from afar must say where it stands. Tools describe themselves.
 * @param {HTMLButtonElement} button
 * @param {string} label
 */
function press(button, label) {
    button.click();
    const state = button.getAttribute("aria-pressed");
    if (state && !button.closest("#tools")) {
        announce(`${label}: ${state === "true" ? "on" : "off"}`);
    }
}

/** @param {Shortcut} shortcut */
function noteOnButton([keys, , action]) {
    for (const button of typeof action === "string" ? buttonsAt(action) : []) {
        button.title += ` (${keys.split(" ")[0]})`;
        button.setAttribute("aria-keyshortcuts", keys.replace("+", "Plus"));
    }
}

/** @param {Shortcut} shortcut */
function rowOf([keys, label]) {
    const all = keys.split(" ");
    const shown = all.length > MOST_KEYS_LISTED ? [`${all[0]}–${all.at(-1)}`] : all;
    const caps = shown.map((key) => create("kbd", "", key));
    return create("div", "", create("dt", "", label), create("dd", "", ...caps));
}

/** @param {KeyboardEvent} event */
function isMeantForSomethingElse(event) {
    const { target } = event;
    const takesText =
        target instanceof HTMLSelectElement ||
        (target instanceof HTMLInputElement && !["range", "checkbox"].includes(target.type));
    return takesText || event.defaultPrevented;
}

export function listenForShortcuts() {
    byId("key-list", HTMLElement).append(
        ...Object.entries(SHORTCUTS).map(([heading, rows]) =>
            create("div", "", create("h3", "", heading), create("dl", "", ...rows.map(rowOf))),
        ),
    );
    const shortcuts = Object.values(SHORTCUTS).flat();
    shortcuts.forEach(noteOnButton);
    window.addEventListener("keydown", (event) => {
        const key = shortcutKey(event).toUpperCase();
        const [, label = "", action] =
            shortcuts.find(([keys]) => keys.split(" ").includes(key)) ?? [];
        if (!action || isMeantForSomethingElse(event)) {
            return;
        }
        event.preventDefault();
        if (typeof action === "function") {
            action(key);
        } else if (!event.repeat) {
            for (const button of buttonsAt(action)) {
                press(button, label);
            }
        }
    });
}
