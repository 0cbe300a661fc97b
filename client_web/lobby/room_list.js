// The lobby's rooms. The server sorts and searches them, so thousands cost no more than a dozen.

import { ask, authorize, fetchImage } from "../shared/api.js";
import { MAX_PAGE_ROOMS } from "../shared/constants.js";
import { byId, create } from "../shared/dom.js";
import { keyStore } from "../shared/identity.js";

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

const MARKS = { public: "", unlisted: "Unlisted · ", invite: "Invite-only · " };
const PAGE_ROOMS = 8;
const MOST_NAMES_LENGTH = 1600; // a query has a limit

/**
 * @param {number} count
 * @param {string} noun
 */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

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
    count.textContent = `${room.players} here`;
    count.hidden = room.players === 0;
}

class Card {
    #image = Object.assign(create("img", ""), { alt: "", loading: "lazy" });
    #count = create("span", "count");
    #badge = create("span", "yours", "Host");
    #details = create("small", "");

    /** @param {Room} room */
    constructor({ name, title }) {
        const link = create(
            "a",
            "card",
            create("span", "picture", this.#image, this.#count, this.#badge),
            create("strong", "", title.trim() || name),
            this.#details,
        );
        link.href = `r/${name}`;
        this.item = create("li", "", link);
    }

    /**
     * @param {Room} room
     * @param {boolean} isHosted
     */
    show(room, isHosted) {
        showActivity(room, this.#image, this.#count);
        this.#details.textContent = `${MARKS[room.visibility]}${room.scene} · ${room.width}×${room.height}`;
        this.#badge.hidden = !isHosted;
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
        unseen.map((name) =>
            ask(`lobby?names=${name}`, undefined, keyStore.best(name)).then((it) => it.rooms),
        ),
    );
    const found = rooms
        .concat(...hidden)
        .filter(({ name, title }) =>
            `${name}\n${title}`.toLowerCase().includes(search.toLowerCase()),
        );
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

    /** @param {() => void} onChange Hears that the list needs refreshing. */
    constructor(onChange) {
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
        const playing = players > 0 ? `, ${counted(players, "player")}` : "";
        byId("census", HTMLElement).textContent =
            total > 0 ? counted(total, "room") + playing : "No room matches.";
        this.#mine.hidden = hosted.length === 0;
        this.#more.hidden = total <= this.#limit || this.#limit === MAX_PAGE_ROOMS;
        // Alone, the main room would only repeat the welcome above.
        const isOnlyMain = total === 1 && rooms[0].name === "main" && hosted.length === 0;
        byId("directory", HTMLElement).hidden &&= isOnlyMain;
    }

    /**
     * @param {Room[]} rooms
     * @param {string[]} hosted
     */
    #showCards(rooms, hosted) {
        const cards = new Map();
        for (const room of rooms) {
            const card = this.#cards.get(room.name) ?? new Card(room);
            card.show(room, hosted.includes(room.name));
            cards.set(room.name, card);
        }
        if ([...cards.keys()].join() !== [...this.#cards.keys()].join()) {
            const focused = this.#list.querySelector("a:focus");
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
