// The host's panel: one player, and all that a host can do about them.

import { REVERT_REACH_MINUTES, TICKS_PER_SECOND } from "../../shared/constants.js";
import { byId, create } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { nameOf } from "../../shared/world/cursors.js";
import { avatarOf } from "../players.js";
import { markPressed } from "../tools/palette.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { Member } from "../../shared/messages.js" */

/**
 * Fills `element` with a player's avatar, name and standing. Its colour tells namesakes apart.
 * @param {HTMLElement} element
 * @param {Member} member
 * @param {string} [remark]
 */
export function showPerson(element, member, remark) {
    const { role, owner, present, banned, address_banned } = member;
    const notes = [
        remark,
        // The list of who is here, which comes before the roster, does not tell the two apart.
        role === "host" && (owner === false ? t`co-host` : t`host`),
        role === "viewer" && t`viewer`,
        member.muted && t`muted`,
        banned ? (address_banned ? t`banned, with address` : t`banned`) : !present && t`left`,
    ];
    const note = create("small", "", notes.filter(Boolean).join(" · "));
    const words = create("span", "", create("bdi", "", nameOf(member)), " ", note);
    element.classList.toggle("away", !present);
    element.replaceChildren(avatarOf(member), words);
}

export class PlayerCard {
    #roles = byId("card-role", HTMLElement);
    #address = byId("ban-address", HTMLInputElement);
    #muted = byId("muted", HTMLInputElement);
    /** @type {number | undefined} Whom it shows. */
    player;

    /** @param {PanelContext} context */
    constructor({ send, request, view }) {
        /** @type {(id: string, act: () => void) => void} */
        const onClick = (id, act) => byId(id, HTMLElement).addEventListener("click", act);
        const ban = () => {
            send({ type: "ban", player: this.player, address: this.#address.checked });
        };
        /** @param {number} [tick] Without one, as far back as the room can reach. */
        const revert = (tick) => {
            request(
                { type: "revert", player: this.player, person: true, tick },
                t`Taking back their work…`,
            );
        };
        for (const button of this.#roles.querySelectorAll("button")) {
            button.addEventListener("click", () => {
                send({ type: "player", player: this.player, role: button.value });
            });
        }
        // The card opens under the pointer, so a double click on a name must not ban or mute.
        byId("card", HTMLElement).addEventListener(
            "click",
            (event) => {
                if (event.detail > 1) {
                    event.stopPropagation();
                    event.preventDefault();
                }
            },
            { capture: true },
        );
        const wholeReach = new Option(t`Their last ${REVERT_REACH_MINUTES} minutes`, "");
        byId("revert-reach", HTMLSelectElement).add(wholeReach);
        this.#muted.addEventListener("change", async () => {
            const muted = this.#muted.checked;
            if (!(await send({ type: "player", player: this.player, muted }))) {
                this.#muted.checked = !muted;
            }
        });
        onClick("kick", () => send({ type: "kick", player: this.player }));
        onClick("unban", () => send({ type: "unban", player: this.player }));
        onClick("ban", ban);
        onClick("ban-revert", () => {
            ban();
            revert();
        });
        onClick("revert", () => {
            const ticks = Number(byId("revert-reach", HTMLSelectElement).value) * TICKS_PER_SECOND;
            revert(ticks ? Math.max(0, Number(view.canvas.dataset.tick) - ticks) : undefined);
        });
    }

    /** @param {number | undefined} player None puts the card away. */
    turnTo(player) {
        this.player = player;
        this.#address.checked = false;
        byId("card", HTMLElement).hidden = player === undefined;
        byId("roster", HTMLElement).hidden = player !== undefined;
    }

    /**
     * @param {Member} member
     * @param {string | undefined} remark
     * @param {boolean} mayModerate
     */
    show(member, remark, mayModerate) {
        const hadFocus = document.activeElement?.closest("#card-bans, #unban");
        showPerson(byId("card-name", HTMLElement), member, remark);
        this.#muted.checked = Boolean(member.muted);
        this.#muted.disabled = member.role === "host";
        markPressed(this.#roles, member.role);
        this.#roles.hidden = byId("card-bans", HTMLElement).hidden =
            !mayModerate || !!member.banned;
        byId("unban", HTMLElement).hidden = !mayModerate || !member.banned;
        byId("kick", HTMLButtonElement).disabled = !member.present;
        if (hadFocus?.matches("[hidden]")) {
            byId("card-back", HTMLElement).focus();
        }
    }
}
