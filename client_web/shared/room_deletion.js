// Deleting a room, from the lobby or from within.

import { authorize } from "./api.js";
import { confirmAfter } from "./confirm.js";
import { keyStore, root } from "./identity.js";
import { t } from "./language.js";
import { explain } from "./refusals.js";

/**
 * Asks first, after `anchor`. Fails with a message that is fit to show.
 * @param {Element} anchor
 * @param {{ name: string, title: string }} room
 * @returns {Promise<boolean>} Whether the room is gone.
 */
export async function confirmAndDelete(anchor, { name, title }) {
    const question = t`Delete “${title.trim() || name}” and its history, for everyone? This cannot be undone.`;
    if (!(await confirmAfter(anchor, question, t`Delete it`))) {
        return false;
    }
    const response = await fetch(new URL(`api/rooms/${name}`, root), {
        method: "DELETE",
        headers: authorize(keyStore.adminKey ?? keyStore.hostKey(name)),
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    // It may be gone already, as when the answer to an earlier try was lost.
    if (!response?.ok && answer?.error?.code !== "unknown_room") {
        throw new Error(answer?.error ? explain(answer.error) : t`the server does not answer`);
    }
    keyStore.forgetRoom(name);
    return true;
}
