// Where a classic room lacks something, offers its host the upgrade, and then the way back.

import { request } from "../../shared/api.js";
import { RULES_CLASSIC } from "../../shared/constants.js";
import { byId } from "../../shared/dom.js";
import { room } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { showRefusal, showToast } from "../status.js";

/** @import { Refusal, ServerMessage } from "../../shared/messages.js" */

export class UpgradeOffer {
    #offer = byId("upgrade-offer", HTMLElement);
    #upgraded = byId("upgraded", HTMLElement);
    #upgrade = byId("upgrade", HTMLButtonElement);
    #isClassic = false;
    #isOwner = false;
    #isUpgrading = false;

    /** @param {() => void} goBack */
    constructor(goBack) {
        byId("upgrade-button", HTMLElement).addEventListener("click", () => {
            this.show();
            this.#upgrade.focus();
        });
        this.#upgrade.addEventListener("click", () => this.#send());
        byId("upgrade-back", HTMLElement).addEventListener("click", goBack);
        for (const box of [this.#offer, this.#upgraded]) {
            box.addEventListener("click", ({ target }) => {
                if (target instanceof HTMLButtonElement) {
                    box.hidden = true;
                    byId("world", HTMLElement).focus();
                }
            });
        }
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#isClassic = message.rules_version === RULES_CLASSIC;
            this.#isOwner = message.owner;
            this.#isUpgrading = false;
            document.body.classList.toggle("owner", message.owner);
            (this.#isClassic ? this.#upgraded : this.#offer).hidden = true;
        } else if (message.type === "error" && message.code === "old_rules" && this.#isOwner) {
            this.show();
        }
    }

    /**
     * Whoever upgrades the room needs no second notice that its materials have changed.
     * @param {Refusal} refusal
     */
    expects({ code }) {
        return this.#isUpgrading && code === "new_materials";
    }

    /** Does nothing in a standard room. */
    show() {
        if (this.#isClassic && this.#isOwner) {
            this.#offer.hidden = false;
        } else if (this.#isClassic) {
            showToast(
                t`This room has the classic materials. For heat, circuits and the newer materials, ask its host to upgrade it.`,
            );
        }
    }

    async #send() {
        const body = JSON.stringify({ base: "standard" });
        this.#isUpgrading = true;
        try {
            await request(`rooms/${room}/materials`, { method: "PUT", body });
            this.#upgraded.hidden = false;
        } catch (error) {
            this.#isUpgrading = false;
            showRefusal(/** @type {Error} */ (error).message);
        }
    }
}
