// The host link, and the offer to save it: a browser may drop its storage, as Safari does after a week.

import { byId, create } from "../../shared/dom.js";
import { keyStore, room, root } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { showToast } from "../status.js";

export function hostLink() {
    return new URL(`r/${room}#key=${encodeURIComponent(keyStore.hostKey() ?? "")}`, root);
}

export function showHostLinkOffer() {
    byId("host-link-offer", HTMLElement).hidden = !keyStore.isHostLinkUnsaved;
}

function endOffer() {
    keyStore.noteHostLinkSaved();
    showHostLinkOffer();
}

export function downloadHostLink() {
    const title = byId("title", HTMLElement).textContent;
    const text = t`Open this to be the host of the Sandtable room "${title}". Keep it secret.\n${hostLink()}\n`;
    const href = `data:text/plain;charset=utf-8,${encodeURIComponent(text)}`;
    Object.assign(create("a", ""), { href, download: `${room}-host-link.txt` }).click();
    endOffer();
}

/** The link itself is never shown here, since the page may be on a projector. */
function copyHostLink() {
    const input = Object.assign(create("input", "spoken"), { value: hostLink(), readOnly: true });
    document.body.append(input);
    input.select();
    // Unlike navigator.clipboard, it is there on plain HTTP too.
    const isCopied = document.execCommand("copy");
    input.remove();
    if (isCopied) {
        endOffer();
        showToast(t`The host link is copied. Paste it somewhere private.`);
    } else {
        showToast(t`This browser would not copy it. Save it as a file instead.`);
    }
}

export function prepareHostLinkOffer() {
    byId("host-link-save", HTMLElement).addEventListener("click", downloadHostLink);
    byId("host-link-copy", HTMLElement).addEventListener("click", copyHostLink);
    byId("host-link-skip", HTMLElement).addEventListener("click", () => {
        endOffer();
        showToast(t`Your host link is under Share, whenever you want it.`);
    });
}
