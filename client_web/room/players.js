// Who is here, and this person's own name.

import { PLAYER_NAME_SIZE } from "../shared/constants.js";
import { byId, create } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { openPanel } from "../shared/panels.js";
import { hueOf, nameOf } from "../shared/world/cursors.js";
import { announce } from "./announce.js";

/** @import { Player, Players } from "../shared/messages.js" */

/** As a text field counts it: each of its units takes at most three bytes of UTF-8. */
export const MAX_NAME_LENGTH = Math.floor((PLAYER_NAME_SIZE - 1) / 3);

/** @param {string} text */
export const isUnseen = (text) => /^[\p{Z}\p{M}\p{Cc}\p{Cf}\p{DI}\u2800]*$/u.test(text);

/** @type {Record<string, string>} */
const ROLE_NOTES = { host: t`host`, viewer: t`viewer` };
const AVATARS_IN_HEADER = 5;
const MOST_REMEMBERED = 300;
// In a crowd, the comings and goings would drown out everything else.
const MOST_PLAYERS_ANNOUNCED = 12;

/** @type {Map<number, { name: string, isHere: boolean }>} All whom this page has seen, by number. */
export const seenPlayers = new Map();

/**
 * The same for all of a person's tabs.
 * @param {{ player: number, person?: string }} who
 */
export const personOf = ({ player, person }) => person ?? String(player);

/** @type {Map<string, Player>} Those who are here, by person. */
let people = new Map();

/**
 * @param {Map<string, Player>} before
 * @param {string} me
 */
function announceChanges(before, me) {
    if (!before.has(me) || people.size > MOST_PLAYERS_ANNOUNCED) {
        return;
    }
    for (const [person, player] of new Map([...people, ...before])) {
        if (before.has(person) !== people.has(person)) {
            announce(
                people.has(person) ? t`${nameOf(player)} joined.` : t`${nameOf(player)} left.`,
            );
        }
    }
}

/** @param {Player[]} present */
function remember(present) {
    for (const seen of seenPlayers.values()) {
        seen.isHere = false;
    }
    for (const player of present) {
        seenPlayers.set(player.player, { name: nameOf(player), isHere: true });
    }
    for (const [number, { isHere }] of seenPlayers) {
        if (!isHere && seenPlayers.size > MOST_REMEMBERED) {
            seenPlayers.delete(number);
        }
    }
}

/** @param {Player} player */
export function avatarOf(player) {
    const [initial = ""] = nameOf(player);
    const avatar = create("span", "avatar", initial.toUpperCase());
    avatar.style.setProperty("--hue", hueOf(player.player));
    avatar.setAttribute("aria-hidden", "true");
    return avatar;
}

/**
 * @param {Players} message
 * @param {string} me
 */
export function showPlayers({ count: tabCount, players: tabs }, me) {
    const before = people;
    people = new Map(tabs.map((tab) => [personOf(tab), tab]));
    announceChanges(before, me);
    remember(tabs);
    const players = [...people.values()];
    const count = tabCount - tabs.length + players.length;
    const rows = players.map((player) => {
        const notes = [personOf(player) === me && t`you`, ROLE_NOTES[player.role]];
        const note = create("small", "", notes.filter(Boolean).join(", "));
        return create("li", "", avatarOf(player), create("bdi", "", nameOf(player)), note);
    });
    if (count > players.length) {
        rows.push(create("li", "", t`and ${count - players.length} more`));
    }
    byId("player-list", HTMLElement).replaceChildren(...rows);
    byId("avatars", HTMLElement).replaceChildren(
        ...players.slice(0, AVATARS_IN_HEADER).map(avatarOf),
    );
    byId("head-count", HTMLElement).replaceChildren(`${count} `, create("span", "", t`here`));
}

/**
 * @param {string} name
 * @param {(name: string) => void} onRename
 */
export function offerRename(name, onRename) {
    const input = byId("name", HTMLInputElement);
    const shown = byId("my-name", HTMLElement);
    const panel = byId("players", HTMLElement);
    input.maxLength = MAX_NAME_LENGTH;
    input.value = name;
    shown.textContent = name;
    byId("me", HTMLButtonElement).addEventListener("click", (event) => {
        event.preventDefault();
        openPanel(panel, byId("me", HTMLElement));
        input.focus();
        input.select();
    });
    input.addEventListener("input", () => input.setCustomValidity(""));
    byId("name-form", HTMLFormElement).addEventListener("submit", (event) => {
        event.preventDefault();
        input.value = input.value.trim();
        input.setCustomValidity(isUnseen(input.value) ? t`Type a name that others can see.` : "");
        if (input.reportValidity()) {
            shown.textContent = input.value;
            onRename(input.value);
        }
    });
}
