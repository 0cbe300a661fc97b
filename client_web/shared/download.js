// Saves the room's recording, or a clip of it, as a file.

import { ask, authorize, fetchObjectUrl } from "./api.js";
import { create } from "./dom.js";
import { keyStore, room, root } from "./identity.js";

const SAVING_MS = 60_000;

/**
 * @param {string} href
 * @param {string} fileName
 */
function save(href, fileName) {
    Object.assign(create("a", ""), { href, download: fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

/**
 * @param {Blob} contents
 * @param {string} fileName
 */
export const saveFile = (contents, fileName) => save(URL.createObjectURL(contents), fileName);

/**
 * @param {string} path Under the room's address in the API.
 * @param {string} fileName
 */
export async function downloadFromRoom(path, fileName) {
    const headers = authorize(keyStore.best());
    save(await fetchObjectUrl(`rooms/${room}/${path}`, { headers }), fileName);
}

/** @param {string} query */
const fetchAsBlob = (query) =>
    fetchObjectUrl(`rooms/${room}/recording${query}`, { headers: authorize(keyStore.best()) });

/** A link streams to the disk, but cannot carry a key. So an invite-only room's goes by way of a blob. */
export async function downloadRecording() {
    const { visibility } = await ask(`rooms/${room}`);
    const link = new URL(`api/rooms/${room}/recording`, root);
    save(visibility === "invite" ? await fetchAsBlob("") : link.href, `${room}.sandrec`);
}

/**
 * Always by way of a blob: with a link, the server's name for the file would win.
 * @param {{ from: number, to: number }} clip
 * @param {string} fileName
 */
export async function downloadClip({ from, to }, fileName) {
    save(await fetchAsBlob(`?from=${from}&to=${to}`), fileName);
}

export async function downloadGroupRecordings() {
    const options = { headers: authorize(keyStore.best()) };
    save(await fetchObjectUrl(`rooms/${room}/groups/recordings`, options), `${room}-groups.zip`);
}
