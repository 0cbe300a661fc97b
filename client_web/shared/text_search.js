// How every search compares text. server/text/text_search.c does the same.

/**
 * Evens out case and form, so that "ＳＡＮＤ" is "sand" and "Straße" is "strasse".
 * @param {string} text
 */
export function fold(text) {
    // There is no case folding to call. The way through capitals gives it, but for a final sigma.
    const lower = text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase();
    return lower.replaceAll("ς", "σ").normalize("NFKC");
}

/**
 * @param {string} text
 * @param {string} search
 */
export const holds = (text, search) => fold(text).includes(fold(search));

const KATAKANA_OFFSET = "ア".charCodeAt(0) - "あ".charCodeAt(0);

/**
 * Also makes hiragana of katakana, which the server does not.
 * @param {string} text
 */
export const foldKana = (text) =>
    fold(text).replace(/[ァ-ヶ]/g, (kana) =>
        String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET),
    );

/**
 * On the way to "すな", an input method shows "すn".
 * @param {string} search
 */
export const withoutUnfinishedKana = (search) => search.replace(/([ぁ-ゖー])[a-z]{1,2}$/, "$1");
