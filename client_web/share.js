// The panel of links to this room, with a QR code.

import { byId, create } from "./dom.js";
import { room, root } from "./identity.js";
import { createLinkField } from "./link_field.js";

const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** @param {string | undefined} hostKey */
function describeLinks(hostKey) {
    // Made from the room's name, so that nothing of this page's own address is passed on.
    const link = new URL(`r/${room}`, root);
    const code = Object.assign(create("img", ""), {
        src: new URL(`api/qr.png?text=${encodeURIComponent(link.href)}`, root),
        alt: "A QR code of the room's link",
    });
    // In full, for those who must type it from a projector.
    const address = create("p", "", link.host, create("wbr", ""), link.pathname);
    address.id = "share-address";
    /** @type {HTMLElement[]} */
    const parts = [code, address, createLinkField("Link", link)];
    if (LOOPBACK.test(link.hostname)) {
        const advice = "Only this computer can open it. For others, use its network address.";
        parts.push(create("small", "", advice));
    }
    parts.push(
        createLinkField("Embed", new URL("?view=clean", link)),
        create("small", "", "The picture alone, for OBS or an iframe."),
    );
    if (hostKey) {
        // Folded away, since the QR code above it is often on a projector or a stream.
        const secret = create(
            "details",
            "",
            create("summary", "", "Your host link (secret)"),
            createLinkField("Host", new URL(`#key=${encodeURIComponent(hostKey)}`, link)),
            create("small", "", "Whoever has it can clear, rewind or delete this room."),
        );
        parts.push(secret);
    }
    return parts;
}

/** @param {{ key: string | undefined }} identity */
export function offerSharing(identity) {
    byId("share", HTMLElement).addEventListener("beforetoggle", (event) => {
        if (/** @type {ToggleEvent} */ (event).newState === "open") {
            byId("share-links", HTMLElement).replaceChildren(...describeLinks(identity.key));
        }
    });
}
