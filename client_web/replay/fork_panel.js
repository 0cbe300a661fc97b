// "Continue from here": makes live rooms that start at the playhead, and lists their links.

import { byId, create } from "../shared/dom.js";
import { keyStore, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { createLinkField } from "../shared/link_field.js";
import { formatTime } from "../shared/world/ticks.js";
import { onSubmit } from "./panel_work.js";
import { forkRoom, forkSnapshot } from "./requests.js";

/** @import { Playback } from "./playback.js" */
/** @import { NewRoom } from "./requests.js" */

/**
 * @param {NewRoom} made
 * @param {number} tick
 */
function describeFork({ name, title, host_key, invite_key }, tick) {
    const url = new URL(`r/${name}${invite_key ? `#invite=${invite_key}` : ""}`, root);
    const hostUrl = new URL(`#key=${host_key}`, url);
    const link = create("a", "", title);
    Object.assign(link, { href: hostUrl.href, target: "_blank", title: t`Open it as its host` });
    return create(
        "li",
        "",
        create("h3", "", link, create("small", "", t`from ${formatTime(tick)}`)),
        createLinkField(t`Players`, url),
        createLinkField(t`Host`, hostUrl),
    );
}

export class ForkPanel {
    #playback;
    #title = byId("fork-title", HTMLInputElement);
    #visibility = byId("fork-visibility", HTMLSelectElement);
    #keepsRules = byId("fork-rules", HTMLInputElement);
    #forks = byId("forks", HTMLElement);
    #isOfRoom = false;

    /** @param {Playback} playback */
    constructor(playback) {
        this.#playback = playback;
        onSubmit("fork", () => this.#fork());
    }

    /** @param {string | undefined} visibility The room's. A file has none, and no rules either. */
    open(visibility) {
        this.#isOfRoom = visibility !== undefined;
        this.#visibility.value = visibility ?? "unlisted";
        byId("fork-rules-choice", HTMLElement).hidden = !this.#isOfRoom;
        this.#suggestTitle();
    }

    #suggestTitle() {
        this.#title.value = t`Group ${this.#forks.children.length + 1}`;
    }

    async #fork() {
        const { tick } = this.#playback;
        const wishes = {
            title: this.#title.value.trim(),
            visibility: this.#visibility.value,
            paused: byId("fork-paused", HTMLInputElement).checked,
        };
        const snapshot = this.#isOfRoom ? undefined : await this.#playback.snapshot();
        const made = await (snapshot
            ? forkSnapshot(snapshot, wishes)
            : forkRoom(tick, { ...wishes, rules: this.#keepsRules.checked }));
        keyStore.keepNewHostKey(made.host_key, made.name);

        const item = describeFork(made, tick);
        this.#forks.prepend(item);
        byId("forks-note", HTMLElement).hidden = false;
        item.scrollIntoView({ block: "nearest" });
        this.#suggestTitle();
    }
}
