// The keys that this browser holds for one server: the admin's, and rooms' host keys and invites.

const KEY_BYTES = 16;

/**
 * A browser that blocks site data throws on any use of it. The page then forgets on leaving.
 * @param {"localStorage" | "sessionStorage"} kind
 */
export function openStorage(kind) {
    try {
        return window[kind];
    } catch {
        return undefined;
    }
}

export class KeyStore {
    #storage = openStorage("localStorage");
    /** @type {Map<string, string>} By item, the keys that are not in the storage. */
    #unstored = new Map();
    #rootPath;
    #room;

    /**
     * @param {string} rootPath
     * @param {string | undefined} room The page's own.
     */
    constructor(rootPath, room) {
        this.#rootPath = rootPath;
        this.#room = room;
    }

    /**
     * The key that belongs to no room is the admin's.
     * @param {string} kind
     * @param {string | undefined} room
     */
    #item(kind, room) {
        return `sandtable:${kind}:${this.#rootPath}${room === undefined ? "" : `r/${room}`}`;
    }

    /** @param {string} item */
    #get(item) {
        return this.#unstored.get(item) ?? this.#storage?.getItem(item) ?? undefined;
    }

    /**
     * @param {string} item
     * @param {string | undefined} value None removes it.
     */
    #set(item, value) {
        this.#unstored.delete(item);
        if (value === undefined) {
            this.#storage?.removeItem(item);
        } else if (this.#storage) {
            this.#storage.setItem(item, value);
        } else {
            this.#unstored.set(item, value);
        }
    }

    get adminKey() {
        return this.#get(this.#item("key", undefined));
    }

    hostKey(room = this.#room) {
        return room && this.#get(this.#item("key", room));
    }

    invite(room = this.#room) {
        return room && this.#get(this.#item("invite", room));
    }

    best(room = this.#room) {
        return this.hostKey(room) ?? this.adminKey ?? this.invite(room);
    }

    hostedRooms() {
        const prefix = this.#item("key", "");
        return Object.keys(this.#storage ?? {})
            .filter((item) => item.startsWith(prefix))
            .map((item) => item.slice(prefix.length));
    }

    /**
     * Holds a key for this page. It displaces a stored one only once it is confirmed, or else a
     * stale or mistyped link would cost a host their room.
     * @param {"key" | "invite"} kind
     * @param {string} key
     */
    hold(kind, key) {
        const item = this.#item(kind, this.#room);
        const isFirst = this.#get(item) === undefined;
        this.#unstored.set(item, key);
        if (isFirst) {
            this.confirm(key);
        }
    }

    /** @param {string | undefined} key One that the server has accepted. */
    confirm(key) {
        for (const [item, held] of this.#unstored) {
            if (held === key && this.#storage) {
                this.#storage.setItem(item, key);
                this.#unstored.delete(item);
            }
        }
    }

    /** @param {string | undefined} key One that the server has refused. Another tab may have stored a newer. */
    forget(key) {
        const room = this.#room;
        for (const item of [
            this.#item("key", undefined),
            this.#item("key", room),
            this.#item("invite", room),
        ]) {
            if (this.#unstored.get(item) === key) {
                this.#unstored.delete(item);
            }
            if (this.#storage?.getItem(item) === key) {
                this.#storage?.removeItem(item);
            }
        }
    }

    /** Drops all that is held for a room that has been deleted. */
    forgetRoom(room = this.#room) {
        for (const kind of ["key", "invite", "next-key", "unsaved", "hosting"]) {
            this.#set(this.#item(kind, room), undefined);
        }
    }

    /**
     * Keeps a host key that has just been made, and so is nowhere else yet.
     * @param {string} key
     */
    keepNewHostKey(key, room = this.#room) {
        this.#set(this.#item("key", room), key);
        this.#set(this.#item("next-key", room), undefined);
        this.#set(this.#item("unsaved", room), "yes");
    }

    /** Whether the host has yet to answer the offer to save a new host link. */
    get isHostLinkUnsaved() {
        return Boolean(this.hostKey() && this.#get(this.#item("unsaved", this.#room)));
    }

    noteHostLinkSaved() {
        this.#set(this.#item("unsaved", this.#room), undefined);
    }

    /** Whether the room last gave this browser a host's role, which a co-host has without a key. */
    get hasHostRole() {
        return Boolean(this.#room && this.#get(this.#item("hosting", this.#room)));
    }

    set hasHostRole(hasRole) {
        this.#set(this.#item("hosting", this.#room), hasRole ? "yes" : undefined);
    }

    /** The host key that the server was asked to change to, if its answer has not come. */
    nextHostKey(room = this.#room) {
        return room && this.#get(this.#item("next-key", room));
    }

    /** It is stored before the server hears of it, so that a lost answer cannot cost the room. */
    planHostKey() {
        const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
        const digits = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0"));
        const key = this.nextHostKey() ?? digits.join("");
        this.#set(this.#item("next-key", this.#room), key);
        return key;
    }

    /** Moves a `#key=` or `#invite=` out of the address bar, where a screen would give it away. */
    takeFromAddress() {
        // A plus in a key is a plus, not a form's space.
        const found = new URLSearchParams(location.hash.slice(1).replaceAll("+", "%2B"));
        for (const kind of /** @type {const} */ (["key", "invite"])) {
            const key = found.get(kind);
            if (key) {
                history.replaceState(null, "", location.pathname + location.search);
                this.hold(kind, key);
            }
        }
        return { key: found.get("key"), invite: found.get("invite") };
    }
}
