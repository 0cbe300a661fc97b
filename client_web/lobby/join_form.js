// The field in which a pupil types their group's code.

import { ask } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { t } from "../shared/language.js";

export function offerJoining() {
    const field = byId("join-code", HTMLInputElement);
    const problem = byId("join-problem", HTMLElement);
    field.addEventListener("input", () => problem.replaceChildren());
    byId("join", HTMLFormElement).addEventListener("submit", (event) => {
        event.preventDefault();
        ask("join", { code: field.value }).then(
            ({ name, invite_key }) => location.assign(`r/${name}#invite=${invite_key}`),
            (error) => problem.replaceChildren(t`That failed: ${error.message}.`),
        );
    });
}
