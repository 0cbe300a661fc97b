// A page that is put out of its room, or not let in: says why, and offers a way back.

import { byId } from "../shared/dom.js";
import { keyStore, roomUrl } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { explain } from "../shared/refusals.js";
import { isCleanView } from "./clean_view.js";
import { showHostLinkOffer } from "./share/host_link.js";
import { asSentence, showStatus, showToast } from "./status.js";

/** @import { Refusal } from "../shared/messages.js" */
/** @import { Connection } from "./stream/connection.js" */

/** @type {Record<string, string>} By the error's code. For any other, the server's words serve. */
const REASONS = {
    kicked: t`A host has put you out of the room.`,
    key_needed: t`This room is invite-only. Ask its host for the link.`,
    replaced: t`You have joined this room again, in another tab or window.`,
    room_deleted: t`A host has deleted this room.`,
    unknown_room: t`This room is no longer here.`,
};
const OLD_KEY_REASON = t`This room is invite-only, and your link no longer opens it. Ask its host for the new one.`;
const CLOSING_CODES = [...Object.keys(REASONS), "banned", "bad_key"];
const SCREEN_RETRY_MS = 5000;

/**
 * Whether the connection ends with this error, which is then explained here.
 * @param {Refusal} refusal
 */
export const isRemoval = ({ code }) => CLOSING_CODES.includes(code);

export class Removal {
    #wayBack = byId("way-back", HTMLElement);
    #rejoin = byId("rejoin", HTMLButtonElement);
    #connection;
    #onKeyChange;
    /** @type {string | undefined} The key that the room last let in. */
    #acceptedKey;
    /** @type {"wrong" | "renewed" | undefined} What became of a key since the last welcome. */
    #keyFate;
    #isRetry = false;
    #timer = 0;

    /**
     * @param {Connection} connection
     * @param {() => void} onKeyChange
     */
    constructor(connection, onKeyChange) {
        this.#connection = connection;
        this.#onKeyChange = onKeyChange;
        this.#rejoin.addEventListener("click", () => this.#retry());
    }

    /** The room has let the page in. */
    end() {
        clearTimeout(this.#timer);
        if (this.#keyFate) {
            showToast(
                this.#keyFate === "renewed"
                    ? t`The room has a new host link, which this browser remembers.`
                    : t`That key does not fit this room. A host may have replaced it.`,
            );
            this.#onKeyChange();
        }
        this.#acceptedKey = this.#connection.key;
        this.#keyFate = undefined;
        this.#isRetry = false;
        this.#wayBack.hidden = true;
        showHostLinkOffer();
    }

    /** Comes back with the next best key, which may be one whose making went unanswered. */
    tryAnotherKey() {
        const refused = this.#connection.key;
        keyStore.forget(refused);
        const next = keyStore.hostKey() ? undefined : keyStore.nextHostKey();
        if (next) {
            keyStore.keepNewHostKey(next);
        }
        const isRenewed = next || (refused === this.#acceptedKey && keyStore.hostKey());
        this.#keyFate = isRenewed ? "renewed" : "wrong";
        this.#connection.open();
    }

    /** @param {Refusal} cause */
    show(cause) {
        const { code } = cause;
        const hasOldKey = code === "key_needed" && this.#keyFate;
        const reason = hasOldKey ? OLD_KEY_REASON : (REASONS[code] ?? asSentence(explain(cause)));
        showStatus("closed", reason);
        if (this.#isRetry) {
            showToast(t`That did not get you in.`, { isBrief: true });
        }
        if (code === "room_deleted") {
            keyStore.forgetRoom();
        }
        this.#isRetry = false;
        this.#keyFate = undefined;
        this.#rejoin.textContent = code === "kicked" ? t`Join again` : t`Try again`;
        this.#rejoin.hidden = code === "room_deleted";
        this.#wayBack.hidden = false;
        showHostLinkOffer();
        if (isCleanView) {
            // Nobody is there to press a button.
            clearTimeout(this.#timer);
            this.#timer = setTimeout(() => this.#retry(), SCREEN_RETRY_MS);
        }
    }

    /** A browser does not tell a page why its WebSocket was refused, but the API does. */
    async stopIfRoomIsGone() {
        const answer = await fetch(roomUrl)
            .then((response) => response.json())
            .catch(() => undefined);
        if (answer?.error?.code === "unknown_room") {
            this.#connection.leave();
            this.show(answer.error);
        }
    }

    #retry() {
        this.#isRetry = true;
        this.#wayBack.hidden = true;
        showStatus("connecting");
        this.#connection.open();
    }
}
