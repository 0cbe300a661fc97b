// What the replay page asks of the server.

import { ask as askJson, authorize } from "../shared/api.js";
import { PROTOCOL_VERSION, TICKS_PER_SECOND } from "../shared/constants.js";
import { keyStore, room, roomUrl, root, socketUrl } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { explain } from "../shared/refusals.js";
import { deflate } from "../wasm/deflate.js";

/** @import { Identity } from "../shared/identity.js" */
/** @import { Snapshot } from "../wasm/world.js" */
/** @typedef {{ name: string, title: string, host_key: string, invite_key?: string }} NewRoom */
/** @typedef {{ title: string, visibility: string, paused: boolean }} ForkOptions */

/** A room's history has no bound, and a page holds this much of it at a time. */
export const STRETCH_TICKS = 2 * 3600 * TICKS_PER_SECOND;

/**
 * Throws what the server said, with its code as the cause, unless it succeeds.
 * @param {string} path
 * @param {Record<string, string | number | boolean>} query
 * @param {RequestInit} options
 */
async function ask(path, query = {}, options = {}) {
    const url = new URL(path, root);
    url.search = Object.entries(query)
        .map(([name, value]) => `${name}=${encodeURIComponent(value)}`)
        .join("&");
    const response = await fetch(url, { headers: authorize(keyStore.best()), ...options }).catch(
        () => {
            throw new Error(t`the server cannot be reached`);
        },
    );
    if (!response.ok) {
        const answer = await response.json().catch(() => undefined);
        const reason = answer?.error
            ? explain(answer.error)
            : t`the server is not working just now`;
        throw new Error(reason, { cause: answer?.error?.code });
    }
    return response;
}

/** @returns {Promise<{ title: string, tick: number, visibility: string }>} */
export const fetchRoom = async () => (await ask(roomUrl.href)).json();

/**
 * What a link needs to let someone in. A host is shown only an invite that they made themselves.
 * @returns {Promise<{ visibility: string, invite?: string }>}
 */
export async function fetchEntry() {
    const isHost = keyStore.best() !== keyStore.invite();
    const { visibility, invite_key } = await askJson(`rooms/${room}${isHost ? "/access" : ""}`);
    const invite = isHost ? invite_key : keyStore.invite();
    return { visibility, invite: visibility === "invite" ? invite : undefined };
}

/**
 * A download that breaks off gives what came, which plays as a file that was cut short.
 * @param {{ from?: number, to?: number }} range
 * @param {(bytes: number) => void} onProgress
 */
export async function fetchRecording(range, onProgress) {
    const reader = (await ask(`${roomUrl}/recording`, range)).body?.getReader();
    const reads = [];
    let size = 0;
    for (;;) {
        const bytes = (await reader?.read().catch(console.warn))?.value;
        if (!bytes) {
            return new Blob(reads);
        }
        reads.push(bytes);
        size += bytes.length;
        onProgress(size);
    }
}

/**
 * @param {number} tick
 * @param {ForkOptions & { rules: boolean }} wishes
 * @returns {Promise<NewRoom>}
 */
export async function forkRoom(tick, wishes) {
    const headers = authorize(keyStore.adminKey ?? keyStore.best());
    const options = { method: "POST", headers, body: JSON.stringify({ tick, ...wishes }) };
    return (await ask(`api/rooms/${room}/fork`, {}, options)).json();
}

/**
 * @param {Snapshot} snapshot
 * @param {ForkOptions} wishes
 * @returns {Promise<NewRoom>}
 */
export async function forkSnapshot({ bytes }, wishes) {
    const body = await deflate(bytes);
    const headers = authorize(keyStore.adminKey);
    return (await ask("api/forks", wishes, { method: "POST", headers, body })).json();
}

/**
 * Joins the room just long enough to rewind it.
 * @param {number} tick
 * @param {Identity} identity
 */
export function rewindRoom(tick, { name, secret, invite, key = invite }) {
    const socket = new WebSocket(socketUrl);
    const send = (/** @type {object} */ message) => socket.send(JSON.stringify(message));
    return new Promise((resolve, reject) => {
        socket.onopen = () =>
            send({
                type: "hello",
                protocol: PROTOCOL_VERSION,
                mode: "delta",
                name,
                key,
                identity: secret,
            });
        socket.onclose = () => reject(new Error(t`the connection was lost`));
        socket.onmessage = ({ data }) => {
            const message = typeof data === "string" ? JSON.parse(data) : {};
            if (message.type === "welcome") {
                send({ type: "rewind", seq: message.seq + 1, tick });
            } else if (message.type === "done") {
                resolve(undefined);
            } else if (message.type === "error") {
                reject(new Error(explain(message)));
            }
        };
    }).finally(() => socket.close());
}
