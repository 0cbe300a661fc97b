// The panel of links to this room, with a QR code.

import { ask, fetchImage } from "../../shared/api.js";
import { byId, create } from "../../shared/dom.js";
import { isLoopback, room, root } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { createLinkField } from "../../shared/link_field.js";
import { isPanelOpen } from "../../shared/panels.js";
import { describeControls } from "./access_controls.js";

/** @import { Identity } from "../../shared/identity.js" */
/** @typedef {{ visibility: string, admin?: boolean, invite_key?: string, host_key?: string }} Access */

/** @type {Set<string>} The parts of the embed's query that are ticked. They outlast a refresh. */
const ticked = new Set();

/** @param {URL} link The room's. */
function describeEmbedding(link) {
    const switches = [
        ["cursors=1", t`Show cursors with names`],
        link.hash
            ? ["join=invite", t`Show the invite and its QR code`]
            : ["join=1", t`Show the link and its QR code`],
        ["transparent=1", t`Transparent background`],
        ["heat=1", t`Show temperatures in it`, "needs-standard"],
    ];
    const createField = () => {
        const parts = switches.map(([part]) => part).filter((part) => ticked.has(part));
        const query = ["view=clean", ...parts].join("&");
        return createLinkField(t`Embed`, new URL(`?${query}${link.hash}`, link));
    };
    const place = create("div", "", createField());
    const options = switches.map(([part, label, className = ""]) => {
        const box = create("input", "");
        Object.assign(box, { type: "checkbox", checked: ticked.has(part) });
        box.addEventListener("change", () => {
            ticked[box.checked ? "add" : "delete"](part);
            place.replaceChildren(createField());
        });
        return create("label", `option ${className}`, box, label);
    });
    return [place, create("div", "", ...options)];
}

/** @param {string | undefined} invite */
function describeLinks(invite) {
    // Made from the room's name, so that nothing of this page's own address is passed on.
    const link = new URL(`r/${room}${invite ? `#invite=${invite}` : ""}`, root);
    const code = Object.assign(create("img", ""), { alt: t`A QR code of the room's link` });
    /** @type {HTMLElement[]} */
    const elements = [code];
    if (invite) {
        fetchImage(code, "qr.png", { method: "POST", body: link.href }).catch(() => code.remove());
    } else {
        code.src = new URL(`api/qr.png?text=${encodeURIComponent(link.href)}`, root).href;
        // In full, for those who must type it from a projector.
        const address = create("p", "", link.host, create("wbr", ""), link.pathname);
        elements.push(Object.assign(address, { id: "share-address" }));
    }
    elements.push(createLinkField(t`Link`, link));
    if (isLoopback) {
        const advice = t`Only this computer can open it. For others, use its network address.`;
        elements.push(create("small", "", advice));
    }
    const use = invite
        ? t`The picture alone, for OBS or an iframe. It holds the invite too.`
        : t`The picture alone, for OBS or an iframe.`;
    const [embed, switches] = describeEmbedding(link);
    elements.push(embed, create("small", "", use), switches);
    return elements;
}

/**
 * @param {Identity} identity
 * @returns {() => void} Brings the panel up to date, if it is open.
 */
export function offerSharing(identity) {
    const panel = byId("share-links", HTMLElement);

    /** @param {Access} access */
    function showToHost(access) {
        const { visibility, invite_key } = access;
        const links = visibility !== "invite" || invite_key ? describeLinks(invite_key) : [];
        panel.replaceChildren(...links, ...describeControls(access, showToHost));
    }

    /** @param {{ visibility: string }} about */
    function showToGuest({ visibility }) {
        const invite = visibility === "invite" ? identity.invite : undefined;
        panel.replaceChildren(...describeLinks(invite));
    }

    const sharePanel = byId("share", HTMLElement);
    function refresh() {
        if (isPanelOpen(sharePanel)) {
            // The host's link may have been left unfolded.
            panel.replaceChildren();
            const shown = identity.key
                ? ask(`rooms/${room}/access`).then(showToHost)
                : ask(`rooms/${room}`).then(showToGuest);
            shown.catch((error) => panel.replaceChildren(t`There is no link: ${error.message}.`));
        }
    }
    sharePanel.addEventListener("toggle", refresh);
    return refresh;
}
