// The first script of every page, and not a module: it fetches the reader's language and translates
// the markup, both before the modules run.

import { translateMarkup } from "../language.js";
import { chosenLanguage } from "./choice.js";

const language = chosenLanguage();
if (language !== "en") {
    // Only a script that the parser meets holds the modules back. Top-level await would too, but
    // Safari fails when several modules wait for one.
    document.write(`<script src="static/language_${language}.js"></script>`);
    const translatePage = () => {
        if ("sandtableLanguage" in globalThis) {
            document.documentElement.lang = language;
            translateMarkup(document.documentElement);
        }
    };
    document.addEventListener("readystatechange", translatePage, { once: true });
}
