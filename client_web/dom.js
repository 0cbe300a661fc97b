// Finding and making elements.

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

/**
 * Writes a slider's value in the element that follows it.
 * @param {HTMLInputElement} slider
 * @param {number} value
 */
export function labelSlider(slider, value = slider.valueAsNumber) {
    slider.nextElementSibling?.replaceChildren(String(value));
}
