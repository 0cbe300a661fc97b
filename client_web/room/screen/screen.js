// What a clean view's address asks for besides the picture: cursors, the link, and no background.

import { fetchImage } from "../../shared/api.js";
import { byId, create } from "../../shared/dom.js";
import { keyStore, room, root } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { clearBackground } from "./transparency.js";

/** @import { ServerMessage } from "../../shared/messages.js" */
/** @import { View } from "../view/view.js" */

const query = new URLSearchParams(location.search);

/** @param {string | undefined} invite */
function createJoinCard(invite) {
    // Made from the room's name, since this page's own address may have had a key.
    const link = new URL(`r/${room}${invite ? `#invite=${invite}` : ""}`, root);
    const code = Object.assign(create("img", ""), { alt: t`A QR code of the room's link` });
    fetchImage(code, "qr.png", { method: "POST", body: link.href }).catch(() => code.remove());
    const [first, second] = [create("wbr", ""), create("wbr", "")];
    const address = create("p", "", link.host, first, link.pathname, second, link.hash);
    const card = create("div", "", code, create("strong", "", t`Join in`), address);
    return Object.assign(card, { id: "join" });
}

export class Screen {
    #view;

    /** @param {View} view */
    constructor(view) {
        this.#view = view;
        document.documentElement.classList.toggle("with-cursors", query.get("cursors") === "1");
        document.documentElement.classList.toggle("transparent", query.get("transparent") === "1");
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type !== "welcome") {
            return;
        }
        if (query.get("transparent") === "1") {
            const { colors } = message.materials.filter(({ id }) => id === 0)[0];
            this.#view.retouch = (pixels, picture) => clearBackground(pixels, picture, colors[0]);
        }
        const join = query.get("join");
        if (join === "1" || join === "invite") {
            const showsInvite = join === "invite" && message.room.visibility === "invite";
            document.getElementById("join")?.remove();
            byId("stage", HTMLElement).after(
                createJoinCard(showsInvite ? keyStore.invite() : undefined),
            );
        }
    }
}
