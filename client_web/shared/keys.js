// Reads the keyboard alike on every layout, and leaves an input method its own keys.

/** @type {Record<string, string>} What a US keyboard has there. */
const SIGNS_BY_CODE = {
    BracketLeft: "[",
    BracketRight: "]",
    Comma: ",",
    Period: ".",
    Slash: "/",
    Minus: "-",
    Equal: "=",
};
// Safari ends a composition before the key that ends it goes down, and then only this tells.
const INPUT_METHOD_KEY_CODE = 229;

/**
 * The key's name, in lower case. A letter of another script stands for what a US keyboard has there.
 * @param {KeyboardEvent} event
 */
export function latinKey({ key = "", code }) {
    const isOtherScript = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u.test(key);
    const name = isOtherScript ? (SIGNS_BY_CODE[code] ?? code.replace(/^(Key|Digit)/, "")) : key;
    return name.toLowerCase();
}

/**
 * The same for a shortcut of one key. A chord gives "", for it is the browser's.
 * @param {KeyboardEvent} event
 */
export function shortcutKey(event) {
    const { key, altKey, ctrlKey, metaKey } = event;
    // Many layouts need Option or AltGr for a sign, and Windows reports AltGr as Ctrl and Alt.
    const isSign = /^[\p{P}\p{S}]$/u.test(key);
    const isChord = metaKey || (altKey ? !isSign : ctrlKey);
    return isChord ? "" : latinKey(event);
}

/** While a word is being composed, Enter takes it and Esc drops it. Neither may do more. */
export function ignoreKeysWhileComposing() {
    /** @param {KeyboardEvent} event */
    const ignore = (event) => {
        if (event.isComposing || event.keyCode === INPUT_METHOD_KEY_CODE) {
            event.stopImmediatePropagation();
            if (event.key === "Enter" || event.key === "Escape") {
                event.preventDefault(); // or it would send a form, empty a search or close a dialog
            }
        }
    };
    window.addEventListener("keydown", ignore, { capture: true });
}
