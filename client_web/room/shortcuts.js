// The keyboard's shortcuts. One table both works them and lists them under "?".
// biome-ignore-all lint/complexity/useLiteralKeys: it overlooks the tag

import { byId, create } from "../shared/dom.js";
import { shortcutKey } from "../shared/keys.js";
import { t } from "../shared/language.js";
import { announce } from "./announce.js";

/**
 * Keys, separated by spaces; what they do; and the control that they press, or else the action itself.
 * A row with neither is only listed: the module that it belongs to handles those keys.
 * @typedef {[keys: string, label: string, action?: string | ((key: string) => void)]} Shortcut
 */

/** @type {Record<string, Shortcut[]>} */
const SHORTCUTS = {
    [t`Tools`]: [
        ["B", t`Brush`, "#tools [value=Brush]"],
        ["L", t`Line`, "#tools [value=Line]"],
        ["R", t`Rectangle`, "#tools [value=Rectangle]"],
        ["F", t`Fill`, "#tools [value=Fill]"],
        ["E", t`Erase`, "#tools [value=Erase]"],
        ["I", t`Pick a material`, "#tools [value=Pick]"],
        ["T", t`Stamp an image`, "#tools [value=Stamp]"],
        ["M", t`Select and move`, () => takeFromBuild("Select")],
        ["P", t`Open the shelf of parts`, () => takeFromBuild("Parts")],
        ["A", t`Write text`, () => takeFromBuild("Text")],
        ["O", t`Draw an ellipse`, () => takeFromBuild("Ellipse")],
        ["[ ]", t`Smaller or larger`, (key) => resizeBrush(key === "]" ? 1 : -1)],
        ["X", t`Replace what is there`, "#replace"],
        ["H", t`Pour without pressing`, "#hover-button"],
        ["Ctrl+Z", t`Undo`],
        ["Ctrl+Y", t`Redo`],
    ],
    [t`Materials`]: [
        ["1 2 3 4 5 6 7 8 9", t`Choose from the group`, chooseMaterial],
        [", .", t`Previous or next group`, (key) => turnGroup(key === "." ? 1 : -1)],
        ["C", t`About the material`, "#card-button"],
        ["/", t`Search`, () => byId("search", HTMLInputElement).focus()],
    ],
    [t`View`]: [
        ["+ =", t`Zoom in`, "#zoom-in"],
        ["-", t`Zoom out`, "#zoom-out"],
        ["0", t`Show the whole world`, "#zoom-fit"],
        ["W", t`Show the wind`, "#wind-button"],
        ["V", t`Show temperatures`, "#heat-button"],
        ["S", t`Save the picture`, "#save-button"],
        ["?", t`This help`, "#keys-button"],
    ],
    [t`In the world`]: [
        ["← ↑ ↓ →", t`Move the brush`],
        [t`Shift+Arrow`, t`Move by one cell`],
        [t`Alt+Arrow`, t`Move the view`],
        ["Space", t`Hold to draw, or press a switch`],
        ["Enter", t`Start or end a stroke`],
        ["Esc", t`Cancel a shape`],
    ],
    [t`With a mouse`]: [
        [t`Right`, t`Erase`],
        [t`Middle`, t`Move the view`],
        [t`Wheel`, t`Zoom`],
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
    announce(t`Size ${slider.getAttribute("aria-valuetext")}`);
}

/** @param {string} tool A search may be hiding it, until its tab is opened. */
function takeFromBuild(tool) {
    buttonsAt("#groups [value=Build]")[0]?.click();
    buttonsAt(`#materials [value=${tool}]`)[0]?.click();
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
    announce(tab?.textContent ?? "");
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
        announce(state === "true" ? t`${label}: on` : t`${label}: off`);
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
        target instanceof HTMLTextAreaElement ||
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
