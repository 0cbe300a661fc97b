// Which room this page is, and who this person is in it.

const [, named, subpage] = location.pathname.match(/\/r\/([^/]+)(\/replay)?$/) ?? [];

/** Undefined in the lobby, and on the page that plays files. */
export const room = named;

// Relative to the page, so that any path prefix carries over.
export const root = new URL(subpage ? "../../" : named ? "../" : "./", location.href);
export const roomUrl = new URL(`api/rooms/${room}`, root);
export const socketUrl = new URL(`r/${room}/ws`, root);
socketUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";

const NAME_ITEM = "sandtable:name";
const KEY_PREFIX = `sandtable:key:${root.pathname}r/`;
const KEY_ITEM = KEY_PREFIX + room;
const TOKEN_ITEM = `sandtable:token:${socketUrl.pathname}`;
const MOODS = "Amber Brisk Calm Dusty Golden Jolly Lucky Misty Nimble Quiet Sunny Witty".split(" ");
const ANIMALS = "Camel Crab Fennec Gecko Heron Ibex Jerboa Lark Oryx Otter Plover Seal".split(" ");

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

/**
 * A browser that blocks site data throws on any use of it. The page then forgets on leaving.
 * @param {"localStorage" | "sessionStorage"} kind
 */
function openStorage(kind) {
    try {
        return window[kind];
    } catch {
        return undefined;
    }
}

/** The names of the rooms for which this browser has a host's key. */
export function hostedRooms() {
    const items = Object.keys(openStorage("localStorage") ?? {});
    return items
        .filter((item) => item.startsWith(KEY_PREFIX))
        .map((item) => item.slice(KEY_PREFIX.length));
}

export class Identity {
    #storage = openStorage("localStorage");
    name = this.#storage?.getItem(NAME_ITEM) ?? `${anyOf(MOODS)} ${anyOf(ANIMALS)}`;
    key = this.#storage?.getItem(KEY_ITEM) ?? undefined;
    /** @type {string | undefined} */
    token;

    constructor() {
        this.rename(this.name);
        this.#keepTokenForTab();
        this.takeKeyFromAddress();
    }

    /**
     * It is stored only while the page is away: a duplicated tab gets a copy of the storage, and
     * with the token it would put this one out of the room.
     */
    #keepTokenForTab() {
        const storage = openStorage("sessionStorage");
        const take = () => {
            this.token = storage?.getItem(TOKEN_ITEM) ?? this.token;
            storage?.removeItem(TOKEN_ITEM);
        };
        take();
        window.addEventListener("pageshow", take);
        window.addEventListener("pagehide", () => {
            if (this.token) {
                storage?.setItem(TOKEN_ITEM, this.token);
            }
        });
    }

    /** @param {string} name */
    rename(name) {
        this.name = name;
        this.#storage?.setItem(NAME_ITEM, name);
    }

    /** Moves a `#key=` out of the address bar, where a shared link or screen would give it away. */
    takeKeyFromAddress() {
        // A plus in a key is a plus, not a form's space.
        const key = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B")).get("key");
        if (!key) {
            return false;
        }
        history.replaceState(null, "", location.pathname + location.search);
        this.key = key;
        this.token = undefined;
        this.#storage?.setItem(KEY_ITEM, key);
        return true;
    }

    forgetKey() {
        this.key = undefined;
        this.#storage?.removeItem(KEY_ITEM);
    }
}
