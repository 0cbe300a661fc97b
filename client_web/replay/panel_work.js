// A panel's request to the server: its button, its form and its line for problems.

import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";

/**
 * Does a panel's work with its button disabled, and shows why if it fails.
 * @param {string} panel
 * @param {() => Promise<void>} work
 */
export async function attempt(panel, work) {
    const button = byId(`${panel}-confirm`, HTMLButtonElement);
    const problem = byId(`${panel}-problem`, HTMLElement);
    problem.textContent = "";
    button.disabled = true;
    await work().catch((error) => {
        problem.textContent = t`That did not work: ${error.message}.`;
        problem.scrollIntoView({ block: "nearest" });
    });
    button.disabled = false;
}

/**
 * @param {string} panel
 * @param {() => Promise<void>} work
 */
export function onSubmit(panel, work) {
    byId(`${panel}-form`, HTMLFormElement).addEventListener("submit", (event) => {
        event.preventDefault();
        attempt(panel, work);
    });
}
