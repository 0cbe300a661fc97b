// Opens the card of the material in hand. What fills it is fetched on first use.

import { byId } from "../../shared/dom.js";
import { labelOf } from "../../shared/language/names.js";
import { t, translate } from "../../shared/language.js";
import { closePanel, isPanelOpen } from "../../shared/panels.js";

/**
 * @param {import("../tools/toolbar.js").Toolbar} toolbar
 * @param {(name: string, isNew: boolean) => void} edit
 */
export function offerCard(toolbar, edit) {
    const card = byId("material-card", HTMLElement);
    const facts = byId("material-facts", HTMLElement);
    let shown = "";
    card.addEventListener("toggle", () => {
        const { material } = toolbar;
        if (!material && isPanelOpen(card)) {
            closePanel();
        } else if (material && isPanelOpen(card)) {
            shown = material.variant_of ?? material.name;
            byId("material-card-heading", HTMLElement).textContent = labelOf(material);
            byId("material-line", HTMLElement).textContent = translate(material.description);
            facts.replaceChildren();
            import("./card.js").then(
                ({ fillCard }) => fillCard(material),
                () => facts.replaceChildren(t`The card did not load. Reload to try again.`),
            );
        }
    });
    for (const button of byId("material-actions", HTMLElement).querySelectorAll("button")) {
        button.addEventListener("click", () => {
            closePanel();
            edit(shown, button.value === "copy");
        });
    }
}
