// The server's HTTP API.

import { root } from "./identity.js";

/**
 * Fails with a message that is fit to show.
 * @param {string} path Under api/.
 * @param {object} [body] Makes it a POST.
 */
export async function ask(path, body) {
    const options = body && { method: "POST", body: JSON.stringify(body) };
    const answer = await fetch(new URL(`api/${path}`, root), options)
        .then((response) => response.json())
        .catch(() => ({ error: { message: "the server does not answer" } }));
    if (answer.error) {
        throw new Error(answer.error.message);
    }
    return answer;
}

/** @returns {Promise<{ name: string, title: string, description: string }[]>} */
export async function fetchScenes() {
    /** @type {{ scenes: { name: string, description: string }[] }} */
    const { scenes } = await ask("scenes");
    return scenes.map((scene) => ({
        ...scene,
        title: scene.name[0].toUpperCase() + scene.name.slice(1),
    }));
}
