// Which room this page is, and who this person is in it.

import { KeyStore, openStorage } from "./key_store.js";
import { t } from "./language.js";

const [, named, subpage] = location.pathname.match(/\/r\/([^/]+)(\/replay|\/groups)?$/) ?? [];

/** Undefined in the lobby, and on the page that plays files. */
export const room = named;

// Relative to the page, so that any path prefix carries over.
export const root = new URL(subpage ? "../../" : named ? "../" : "./", location.href);
/** Whether only this computer can open the page's links. */
export const isLoopback = /^(localhost|127\.[\d.]+|\[::1\])$/.test(root.hostname);
export const roomUrl = new URL(`api/rooms/${room}`, root);
export const socketUrl = new URL(`r/${room}/ws`, root);
socketUrl.protocol = location.protocol === "https:" ? "wss:" : "ws:";
export const keyStore = new KeyStore(root.pathname, room);

const NAME_ITEM = "sandtable:name";
const TOKEN_ITEM = `sandtable:token:${socketUrl.pathname}`;
const SECRET_ITEM = `sandtable:identity:${root.pathname}`;
const MOODS = t`Amber Brisk Calm Dusty Golden Jolly Lucky Misty Nimble Quiet Sunny Witty`.split(
    " ",
);
const ANIMALS = t`Camel Crab Fennec Gecko Heron Ibex Jerboa Lark Oryx Otter Plover Seal`.split(" ");

/** @param {string[]} words */
const anyOf = (words) => words[Math.floor(Math.random() * words.length)];

export class Identity {
    #storage = openStorage("localStorage");
    name = this.#storage?.getItem(NAME_ITEM) ?? t`${anyOf(MOODS)} ${anyOf(ANIMALS)}`;
    /** The same in all of this browser's tabs, so that roles and bans are too. */
    secret =
        this.#storage?.getItem(SECRET_ITEM) ?? crypto.getRandomValues(new Uint8Array(16)).join(".");
    /** @type {string | undefined} This tab's own. */
    token;

    constructor() {
        this.rename(this.name);
        this.#storage?.setItem(SECRET_ITEM, this.secret);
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

    /** The room's host key, or else the admin's. */
    get key() {
        return keyStore.hostKey() ?? keyStore.adminKey;
    }

    get invite() {
        return keyStore.invite();
    }

    /** Tells whether the address had a key or an invite. */
    takeKeyFromAddress() {
        const { key, invite } = keyStore.takeFromAddress();
        if (key) {
            this.token = undefined;
        }
        return Boolean(key || invite);
    }
}
