// The sheet of join codes and QR codes, for a projector or a printer.

import { fetchImage } from "../shared/api.js";
import { byId, create } from "../shared/dom.js";
import { isLoopback, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { FEW_GROUPS } from "./watcher.js";

/** @import { Group } from "./watcher.js" */

const ADDRESS = `${root.host}${root.pathname.slice(0, -1)}`;
const DIRECTIONS = t`Scan your group's QR code, or open ${ADDRESS} and type its code.`;

export class CodeSheet {
    #cards = byId("cards", HTMLElement);
    #shownCodes = "";
    /** @type {Promise<unknown>} */
    #loading = Promise.resolve();

    constructor() {
        byId("directions", HTMLElement).textContent = DIRECTIONS;
        byId("loopback", HTMLElement).hidden = !isLoopback;
    }

    /**
     * Resolves once every QR code has come.
     * @param {Group[]} groups
     */
    show(groups) {
        const codes = groups.map(({ code }) => code).join();
        if (codes !== this.#shownCodes) {
            this.#shownCodes = codes;
            this.#cards.replaceChildren();
            this.#cards.classList.toggle("many", groups.length > FEW_GROUPS);
            this.#loading = Promise.all(groups.map((it) => this.#addCard(it))).catch((error) => {
                this.#shownCodes = "";
                throw error;
            });
        }
        return this.#loading;
    }

    /** @param {Group} group */
    async #addCard({ name, number, code, invite_key }) {
        const square = Object.assign(create("img", ""), { alt: t`A QR code of the room's link` });
        const heading = create("h2", "", t`Group ${number}`);
        this.#cards.append(
            create(
                "li",
                "",
                heading,
                square,
                create("code", "", code),
                create("p", "", DIRECTIONS),
            ),
        );
        const body = new URL(`r/${name}#invite=${invite_key}`, root).href;
        await fetchImage(square, "qr.png", { method: "POST", body });
        await square.decode();
    }
}
