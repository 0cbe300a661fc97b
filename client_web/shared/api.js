// The server's HTTP API.

import { keyStore, root } from "./identity.js";
import { nameIn } from "./language/names.js";
import { t, translate } from "./language.js";
import { explain } from "./refusals.js";

/**
 * A header's value is bytes, and an admin's key may be any text.
 * @param {string | undefined} key
 * @returns {Record<string, string>}
 */
export function authorize(key) {
    const bytes = new TextEncoder().encode(key);
    return key ? { Authorization: `Bearer ${String.fromCharCode(...bytes)}` } : {};
}

/**
 * Fails with a message that is fit to show, and the server's error as its `cause`.
 * @param {string} path Under api/.
 * @param {RequestInit} [options]
 * @param {string} [key]
 */
export async function request(path, options, key = keyStore.best()) {
    const answer = await fetch(new URL(`api/${path}`, root), {
        ...options,
        headers: authorize(key),
    })
        .then((response) => response.json())
        .catch(() => ({ error: { message: t`the server does not answer` } }));
    if (answer.error) {
        throw new Error(explain(answer.error), { cause: answer.error });
    }
    return answer;
}

/**
 * @param {string} path Under api/.
 * @param {object} [body] Makes it a POST.
 * @param {string} [key]
 */
export const ask = (path, body, key) =>
    request(path, body && { method: "POST", body: JSON.stringify(body) }, key);

/**
 * @param {string} path Under api/.
 * @param {RequestInit} options
 */
export async function fetchBlob(path, options) {
    const response = await fetch(new URL(`api/${path}`, root), options);
    if (!response.ok) {
        throw new Error(explain((await response.json()).error));
    }
    return response.blob();
}

/**
 * Fails as ask() does.
 * @param {string} path Under api/.
 * @param {string | undefined} key
 */
export async function askToDelete(path, key) {
    const response = await fetch(new URL(`api/${path}`, root), {
        method: "DELETE",
        headers: authorize(key),
    }).catch(() => undefined);
    const answer = await response?.json().catch(() => undefined);
    // It may be gone already, as when the answer to an earlier try was lost.
    if (!response?.ok && answer?.error?.code !== "unknown_room") {
        throw new Error(answer?.error ? explain(answer.error) : t`the server does not answer`);
    }
}

/**
 * For what an element cannot fetch by itself, since that takes a key or a body. The caller revokes it.
 * @param {string} path Under api/.
 * @param {RequestInit} options
 */
export const fetchObjectUrl = async (path, options) =>
    URL.createObjectURL(await fetchBlob(path, options));

/**
 * @param {HTMLImageElement} image
 * @param {string} path Under api/.
 * @param {RequestInit} options
 */
export async function fetchImage(image, path, options) {
    const old = image.src;
    image.src = await fetchObjectUrl(path, options);
    URL.revokeObjectURL(old);
}

/** @typedef {Record<"name" | "title" | "description" | "hint" | "group", string>} Scene */

/** @returns {Promise<Scene[]>} Group by group. */
export async function fetchScenes() {
    /** @type {{ scenes: Scene[] }} */
    const { scenes } = await ask("scenes");
    return scenes.map((scene) => ({
        ...scene,
        title: nameIn("scene", scene.name),
        description: translate(scene.description),
        hint: translate(scene.hint),
    }));
}
