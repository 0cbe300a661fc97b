// Which languages there are, and which one this reader gets.

const STORAGE_KEY = "sandtable:language";

// @ts-expect-error bundle.cmake defines it, from the names of the files in languages/.
export const LANGUAGES = ["en", .../** @type {string} */ (TRANSLATED_LANGUAGES).split(",")];

/** The switch outranks the browser. The address carries it for a browser that stores nothing. */
export function chosenLanguage() {
    const wishes = [
        new URLSearchParams(location.search).get("lang"),
        stored(),
        ...navigator.languages,
    ];
    return (
        wishes
            .flatMap((wish) => [wish, wish?.split("-")[0]])
            .find((wish) => LANGUAGES.includes(wish ?? "")) ?? "en"
    );
}

function stored() {
    try {
        return localStorage.getItem(STORAGE_KEY);
    } catch {
        return null;
    }
}

/**
 * Loads the page again in that language.
 * @param {string} language
 */
export function chooseLanguage(language) {
    const address = new URL(location.href);
    try {
        localStorage.setItem(STORAGE_KEY, language);
        address.searchParams.delete("lang");
    } catch {
        address.searchParams.set("lang", language);
    }
    history.replaceState(history.state, "", address);
    location.reload();
}
