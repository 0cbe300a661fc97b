// Puts the page's English into the reader's language. language/start.js has fetched that by the time
// any module runs.

const TRANSLATED_ATTRIBUTES = [
    "alt",
    "aria-description",
    "aria-label",
    "data-label",
    "label",
    "placeholder",
    "title",
];

/** Its code, for Intl. */
export const language = globalThis.document?.documentElement.lang ?? "en";

/** @type {Map<string, string> | undefined} */
let known;

/** The file of the reader's language, by section. English has none. */
const sections = () =>
    /** @type {{ sandtableLanguage?: { default: Record<string, Record<string, string>> } }} */ (
        globalThis
    ).sandtableLanguage?.default ?? {};

/** All of it, by the English. */
export function translations() {
    known ??= new Map(Object.values(sections()).flatMap(Object.entries));
    return known;
}

/**
 * For English that comes as data, such as a scene's description. What is unknown stays as it is.
 * @param {string} english
 */
export function translate(english, otherwise = english) {
    return translations().get(english) ?? otherwise;
}

/**
 * @param {string} wording With places for the values: "{0} has left".
 * @param {unknown[]} values
 */
export const fillIn = (wording, values) =>
    wording.replace(/\{(\d+)\}/g, (_, place) => String(values[place]));

/**
 * Tags a whole sentence or label: t`${name} has left`.
 * @param {TemplateStringsArray} parts
 * @param {unknown[]} values
 */
export function t(parts, ...values) {
    const english = parts.reduce((before, part, i) => `${before}{${i - 1}}${part}`);
    return fillIn(translate(english), values);
}

/**
 * Call it once, before any user's text is in there.
 * @param {Element} root
 */
export function translateMarkup(root) {
    for (const name of TRANSLATED_ATTRIBUTES) {
        const english = root.getAttribute(name);
        if (english) {
            root.setAttribute(name, translate(english));
        }
    }
    for (const node of root.childNodes) {
        if (node instanceof Element) {
            translateMarkup(node);
        } else if (node instanceof Text) {
            node.data = node.data.replace(/\S(.*\S)?/s, (text) =>
                translate(text.replace(/\s+/g, " ")),
            );
        }
    }
}
