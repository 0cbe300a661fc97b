// The list from which a reader chooses another language than the browser's.

import { byId } from "../dom.js";
import { language } from "../language.js";
import { chooseLanguage, LANGUAGES } from "./choice.js";

/** Each is named in itself, for those who cannot read the page as it is. */
export function offerLanguages() {
    const list = byId("language", HTMLSelectElement);
    for (const lang of LANGUAGES) {
        const name = new Intl.DisplayNames(lang, { type: "language" }).of(lang);
        list.add(Object.assign(new Option(name, lang), { lang }));
    }
    list.value = language;
    list.addEventListener("change", () => chooseLanguage(list.value));
}
