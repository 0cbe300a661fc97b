// A link to hand on, with a button that copies it.

import { create } from "./dom.js";
import { t } from "./language.js";

const COPIED_MS = 2000;

/**
 * @param {string} label
 * @param {URL} url
 */
export function createLinkField(label, url) {
    const input = create("input", "");
    Object.assign(input, { id: `link-${Math.random()}`, readOnly: true, value: url.href });
    input.addEventListener("focus", () => input.select());
    const caption = create("label", "", label);
    caption.htmlFor = input.id;

    const button = create("button", "copy", t`Copy`);
    button.addEventListener("click", () => {
        input.select();
        // Unlike navigator.clipboard, it is there on plain HTTP too.
        if (document.execCommand("copy")) {
            button.textContent = t`Copied`;
            setTimeout(() => button.replaceChildren(t`Copy`), COPIED_MS);
        }
    });
    return create("div", "field", caption, input, button);
}
