// The only part of exporting that a page has from the start.

import { t } from "../shared/language.js";

/**
 * Gives a function that fetches the form when first called, and after that refreshes it.
 * @param {HTMLElement} place
 * @param {import("./export_form.js").Source} source
 */
export function offerExport(place, source) {
    /** @type {Promise<{ refresh: () => void } | undefined> | undefined} */
    let form;
    return async () => {
        form ??= import(new URL("export.js", import.meta.url).href)
            .then(({ showExportForm }) => showExportForm(place, source))
            .catch(() => {
                place.textContent = t`This did not load. Reload to try again.`;
            });
        (await form)?.refresh();
    };
}
