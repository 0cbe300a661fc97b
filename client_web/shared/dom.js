// Finding and making elements.

const SVG = "http://www.w3.org/2000/svg";

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
    const element = document.getElementById(id);
    if (!(element instanceof type)) {
        throw new Error(`the page has no ${type.name} #${id}`);
    }
    return element;
}

/**
 * Strings among the children become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function create(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/** @param {string} outline An SVG path. */
export function createPath(outline) {
    const path = document.createElementNS(SVG, "path");
    path.setAttribute("d", outline);
    return path;
}

/** @param {string} outline An SVG path, in a box of 24 by 24. */
export function createIcon(outline) {
    const icon = document.createElementNS(SVG, "svg");
    icon.setAttribute("viewBox", "0 0 24 24");
    icon.setAttribute("aria-hidden", "true");
    icon.append(createPath(outline));
    return icon;
}

/**
 * Writes a slider's value in the element that follows it.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function labelSlider(slider, value = slider.valueAsNumber) {
    slider.nextElementSibling?.replaceChildren(String(value));
}
