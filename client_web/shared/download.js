// Saves the room's recording as a file.

import { ask, authorize, fetchObjectUrl } from "./api.js";
import { create } from "./dom.js";
import { keyStore, room, root } from "./identity.js";

const SAVING_MS = 60_000;

/**
 * A link streams to the disk, but cannot carry a key. So an invite-only room's goes by way of a blob.
 * @param {string} query
 * @param {string} fileName
 */
export async function downloadRecording(query, fileName) {
    const path = `rooms/${room}/recording${query}`;
    const { visibility } = await ask(`rooms/${room}`);
    const href =
        visibility === "invite"
            ? await fetchObjectUrl(path, { headers: authorize(keyStore.best()) })
            : new URL(`api/${path}`, root).href;
    Object.assign(create("a", ""), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}
