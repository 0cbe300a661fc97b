// The lobby's rooms. The server sorts and searches them, so thousands cost no more than a dozen.

import { ask, authorize, fetchImage } from "../shared/api.js";
import { MAX_PAGE_ROOMS } from "../shared/constants.js";
import { byId, create, createIcon } from "../shared/dom.js";
import { keyStore } from "../shared/identity.js";
import { language, t, translate } from "../shared/language.js";
import { confirmAndDelete } from "../shared/room_deletion.js";
import { holds } from "../shared/text_search.js";

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {string} title
 * @property {string} scene
 * @property {"public" | "unlisted" | "invite"} visibility
 * @property {number} width
 * @property {number} height
 * @property {number} tick
 * @property {number} players
 */

const MARKS = { public: "", unlisted: `${t`Unlisted`} · `, invite: `${t`Invite-only`} · ` };
const BIN_OUTLINE = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5";
const PAGE_ROOMS = 8;
const MOST_NAMES_LENGTH = 1600; // a query has a limit

/**
 * @param {number} rooms
 * @param {number} players
 */
function describeCensus(rooms, players) {
    const { format } = new Intl.NumberFormat(language);
    const ofRooms = rooms === 1 ? t`1 room` : t`${format(rooms)} rooms`;
    const ofPlayers = players === 1 ? t`1 player` : t`${format(players)} players`;
    return players > 0 ? t`${ofRooms}, ${ofPlayers}` : ofRooms;
}

/**
 * A browser keeps showing the old picture until the new one has come.
 * @param {Room} room
 * @param {HTMLImageElement} image
 * @param {HTMLElement} count
 */
function showActivity(room, image, count) {
    const path = `rooms/${room.name}/thumbnail.png?tick=${room.tick}`;
    if (room.visibility === "invite") {
        fetchImage(image, path, { headers: authorize(keyStore.best(room.name)) }).catch(
            console.warn,
        );
    } else {
        image.src = `api/${path}`;
    }
    count.textContent = t`${room.players} here`;
    count.hidden = room.players === 0;
}

class Card {
    #image = Object.assign(create("img", ""), { alt: "", loading: "lazy" });
    #count = create("span", "count");
    #badge = create("span", "yours", t`Host`);
    #details = create("small", "");
    #delete = create("button", "delete", createIcon(BIN_OUTLINE));

    /**
     * @param {Room} room
     * @param {(anchor: Element) => void} onDelete
     */
    constructor({ name, title }, onDelete) {
        const link = create(
            "a",
            "card",
            create("span", "picture", this.#image, this.#count, this.#badge),
            create("strong", "", title.trim() || name),
            this.#details,
        );
        link.href = `r/${name}`;
        this.#delete.title = t`Delete ${title.trim() || name}`;
        this.#delete.addEventListener("click", () => onDelete(this.#delete));
        this.item = create("li", "", link, this.#delete);
    }

    /**
     * @param {Room} room
     * @param {boolean} isHosted
     */
    show(room, isHosted) {
        showActivity(room, this.#image, this.#count);
        this.#details.textContent = `${MARKS[room.visibility]}${translate(`scene:${room.scene}`, room.scene)} · ${room.width}×${room.height}`;
        this.#badge.hidden = !isHosted;
        this.#delete.hidden = !isHosted && !keyStore.adminKey;
        this.item.classList.toggle("deletable", !this.#delete.hidden);
    }
}

/**
 * The rooms that this browser hosts. A list takes one key, so each invite-only room is asked for
 * with its own.
 * @param {string[]} hosted
 * @param {string} search
 */
async function fetchHosted(hosted, search) {
    const names = hosted.join().slice(0, MOST_NAMES_LENGTH);
    /** @type {{ rooms: Room[] }} */
    const { rooms } = await ask(
        `lobby?${new URLSearchParams({ limit: `${MAX_PAGE_ROOMS}`, names })}`,
    );
    const unseen = hosted.filter((name) => !rooms.some((room) => room.name === name));
    /** @type {Room[][]} */
    const hidden = await Promise.all(
        unseen.map(async (name) => {
            const find = async (/** @type {string | undefined} */ key) =>
                (await ask(`lobby?names=${name}`, undefined, key)).rooms;
            const found = await find(keyStore.best(name));
            const next = keyStore.nextHostKey(name);
            return found.length === 0 && next ? find(next) : found;
        }),
    );
    const found = rooms
        .concat(...hidden)
        .filter(({ name, title }) => holds(name, search) || holds(title, search));
    const players = found.reduce((sum, room) => sum + room.players, 0);
    return { rooms: found, total: found.length, players };
}

export class RoomList {
    #list = byId("rooms", HTMLElement);
    #search = byId("search", HTMLInputElement);
    #mine = byId("mine", HTMLButtonElement);
    #more = byId("more", HTMLButtonElement);
    /** @type {Map<string, Card>} */
    #cards = new Map();
    #limit = PAGE_ROOMS;
    #showsMine = false;
    #asked = 0;
    #onChange;
    #onProblem;

    /**
     * @param {() => void} onChange Hears that the list needs refreshing.
     * @param {(message: string) => void} onProblem
     */
    constructor(onChange, onProblem) {
        this.#onChange = onChange;
        this.#onProblem = onProblem;
        this.#search.addEventListener("input", onChange);
        this.#mine.addEventListener("click", () => {
            this.#showsMine = !this.#showsMine;
            this.#mine.setAttribute("aria-pressed", String(this.#showsMine));
            onChange();
        });
        this.#more.addEventListener("click", () => {
            this.#limit = Math.min(this.#limit + 3 * PAGE_ROOMS, MAX_PAGE_ROOMS);
            onChange();
        });
    }

    async refresh() {
        const hosted = keyStore.hostedRooms();
        const search = this.#search.value.trim();
        const query = new URLSearchParams({ limit: String(this.#limit), search });
        const asked = ++this.#asked;
        const { rooms, total, players } = await (this.#showsMine
            ? fetchHosted(hosted, search)
            : ask(`lobby?${query}`));
        if (asked !== this.#asked) {
            return;
        }
        this.#showCards(rooms.slice(0, this.#limit), hosted);

        byId("census", HTMLElement).textContent =
            total > 0 ? describeCensus(total, players) : t`No room matches.`;
        this.#mine.hidden = hosted.length === 0 && !this.#showsMine;
        this.#more.hidden = total <= this.#limit || this.#limit === MAX_PAGE_ROOMS;
        // Alone, the main room would only repeat the welcome above.
        const isOnlyMain = total === 1 && rooms[0].name === "main" && hosted.length === 0;
        byId("directory", HTMLElement).hidden &&= isOnlyMain;
    }

    /**
     * @param {Element} anchor
     * @param {Room} room
     */
    async #delete(anchor, room) {
        try {
            if (await confirmAndDelete(anchor, room)) {
                this.#onChange();
            }
        } catch (error) {
            this.#onProblem(
                t`The room may still be there: ${/** @type {Error} */ (error).message}.`,
            );
        }
    }

    /**
     * @param {Room[]} rooms
     * @param {string[]} hosted
     */
    #showCards(rooms, hosted) {
        const cards = new Map();
        for (const room of rooms) {
            const card =
                this.#cards.get(room.name) ??
                new Card(room, (anchor) => this.#delete(anchor, room));
            card.show(room, hosted.includes(room.name));
            cards.set(room.name, card);
        }
        if ([...cards.keys()].join() !== [...this.#cards.keys()].join()) {
            const focused = this.#list.querySelector(":focus");
            this.#list.replaceChildren(...[...cards.values()].map((card) => card.item));
            if (focused instanceof HTMLElement) {
                focused.focus({ preventScroll: true });
            }
        }
        this.#cards = cards;
    }
}

/** @param {Room} room */
const isPublic = (room) => room.visibility === "public";

/** The admin can hide the main room, or delete it until the next start. */
export async function refreshMainRoom() {
    const [room] = (await ask("lobby?names=main")).rooms.filter(isPublic);
    byId("enter", HTMLElement).hidden = !room;
    byId("main-room", HTMLElement).hidden = !room;
    if (room) {
        showActivity(room, byId("main-picture", HTMLImageElement), byId("main-count", HTMLElement));
    }
}
