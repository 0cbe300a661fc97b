// Deleting a room, from the lobby or from within.

import { askToDelete } from "./api.js";
import { confirmAfter } from "./confirm.js";
import { keyStore } from "./identity.js";
import { t } from "./language.js";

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
    await askToDelete(`rooms/${name}`, keyStore.adminKey ?? keyStore.hostKey(name));
    keyStore.forgetRoom(name);
    return true;
}
