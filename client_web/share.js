// The panel of links to this room, with a QR code.

import { ask, fetchImage } from "./api.js";
import { byId, create } from "./dom.js";
import { room, root } from "./identity.js";
import { createLinkField } from "./link_field.js";

/** @import { Connection } from "./connection.js" */
/** @import { Identity } from "./identity.js" */
/** @typedef {{ visibility: string, admin?: boolean, invite_key?: string, host_key?: string }} Access */

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string | undefined} invite */
function describeLinks(invite) {
    // Made from the room's name, so that nothing of this page's own address is passed on.
    const link = new URL(`r/${room}${invite ? `#invite=${invite}` : ""}`, root);
    const code = Object.assign(create("img", ""), { alt: "A QR code of the room's link" });
    /** @type {HTMLElement[]} */
    const parts = [code];
    if (invite) {
        fetchImage(code, "qr.png", { method: "POST", body: link.href }).catch(() => code.remove());
    } else {
        code.src = new URL(`api/qr.png?text=${encodeURIComponent(link.href)}`, root).href;
        // In full, for those who must type it from a projector.
        const address = create("p", "", link.host, create("wbr", ""), link.pathname);
        parts.push(Object.assign(address, { id: "share-address" }));
    }
    parts.push(createLinkField("Link", link));
    if (LOOPBACK.test(link.hostname)) {
        const advice = "Only this computer can open it. For others, use its network address.";
        parts.push(create("small", "", advice));
    }
    const warning = invite ? " It holds the invite too." : "";
    parts.push(
        createLinkField("Embed", new URL(`?view=clean${link.hash}`, link)),
        create("small", "", `The picture alone, for OBS or an iframe.${warning}`),
    );
    return parts;
}

/**
 * @param {Identity} identity
 * @param {Connection} connection
 */
export function offerSharing(identity, connection) {
    const panel = byId("share-links", HTMLElement);

    /** @param {Access} access */
    async function showToHost(access) {
        const { describeControls } = await import("./share_controls.js");
        const { visibility, invite_key } = access;
        const links = visibility !== "invite" || invite_key ? describeLinks(invite_key) : [];
        panel.replaceChildren(...links, ...describeControls(access, connection, showToHost));
    }

    /** @param {{ visibility: string }} about */
    function showToGuest({ visibility }) {
        const invite = visibility === "invite" ? identity.invite : undefined;
        panel.replaceChildren(...describeLinks(invite));
    }

    byId("share", HTMLElement).addEventListener("beforetoggle", (event) => {
        if (/** @type {ToggleEvent} */ (event).newState === "open") {
            // The host's link may have been left unfolded.
            panel.replaceChildren();
            const shown = identity.key
                ? ask(`rooms/${room}/access`).then(showToHost)
                : ask(`rooms/${room}`).then(showToGuest);
            shown.catch((error) => panel.replaceChildren(`There is no link: ${error.message}.`));
        }
    });
}
