// What can be done with a moment: link to it, clip it, continue from it, or rewind the room to it.

import { byId, create } from "../shared/dom.js";
import { downloadRecording } from "../shared/download.js";
import { room, root } from "../shared/identity.js";
import { createLinkField } from "../shared/link_field.js";
import { isPanelOpen } from "../shared/panels.js";
import { formatExactTime, formatSeconds, formatTime, parseTime } from "../shared/ticks.js";
import { forkRoom, forkSnapshot, rewindRoom } from "./requests.js";

/** @import { Identity } from "../shared/identity.js" */
/** @import { Playback } from "./playback.js" */

/**
 * Does a panel's work with its button disabled, and shows why if it fails.
 * @param {string} panel
 * @param {() => Promise<void>} work
 */
async function attempt(panel, work) {
    const button = byId(`${panel}-confirm`, HTMLButtonElement);
    const problem = byId(`${panel}-problem`, HTMLElement);
    problem.textContent = "";
    button.disabled = true;
    await work().catch((error) => {
        problem.textContent = `That did not work: ${error.message}.`;
    });
    button.disabled = false;
}

/**
 * @param {string} panel
 * @param {() => Promise<void>} work
 */
function onSubmit(panel, work) {
    byId(`${panel}-form`, HTMLFormElement).addEventListener("submit", (event) => {
        event.preventDefault();
        attempt(panel, work);
    });
}

export class MomentPanels {
    #playback;
    #identity;
    #clipFrom = byId("clip-from", HTMLInputElement);
    #clipTo = byId("clip-to", HTMLInputElement);
    #forkTitle = byId("fork-title", HTMLInputElement);
    #forks = byId("forks", HTMLElement);
    /** Whether the recording is the room's own history, or else a file. */
    #isOfRoom = false;
    #title = "";

    /**
     * @param {Playback} playback
     * @param {Identity} identity
     */
    constructor(playback, identity) {
        this.#playback = playback;
        this.#identity = identity;
        for (const panel of ["link", "clip", "fork", "rewind"]) {
            byId(`${panel}-button`, HTMLElement).addEventListener("click", () => playback.pause());
        }
        byId("link", HTMLElement).addEventListener("toggle", () => this.#copyLink());
        for (const input of [this.#clipFrom, this.#clipTo]) {
            input.addEventListener("input", () => this.#showClip());
            byId(`${input.id}-here`, HTMLElement).addEventListener("click", () => {
                input.value = formatExactTime(playback.tick);
                this.#showClip();
            });
        }
        onSubmit("clip", () => this.#downloadClip());
        onSubmit("fork", () => this.#fork());
        byId("rewind-confirm", HTMLElement).addEventListener("click", () =>
            attempt("rewind", async () => {
                await rewindRoom(playback.tick, identity);
                location.assign(new URL(`r/${room}`, root));
            }),
        );
    }

    /** @param {{ title: string, isOfRoom: boolean, firstTick: number, lastTick: number }} about */
    open({ title, isOfRoom, firstTick, lastTick }) {
        this.#title = title;
        this.#isOfRoom = isOfRoom;
        byId("link-button", HTMLElement).hidden = !isOfRoom;
        byId("clip-button", HTMLElement).hidden = !isOfRoom;
        byId("rewind-button", HTMLElement).hidden = !(isOfRoom && this.#identity.key);
        this.#clipFrom.value = formatExactTime(firstTick);
        this.#clipTo.value = formatExactTime(lastTick);
        this.#suggestTitle();
    }

    /** @param {number} tick */
    showMoment(tick) {
        for (const moment of document.querySelectorAll(".moment")) {
            moment.textContent = formatTime(tick);
        }
    }

    #copyLink() {
        const url = new URL(`r/${room}/replay?t=${formatSeconds(this.#playback.tick)}`, root);
        const field = createLinkField("Link", url);
        byId("link-field", HTMLElement).replaceChildren(field);
        if (isPanelOpen(byId("link", HTMLElement))) {
            field.querySelector("button")?.click();
        }
    }

    /** Undefined unless both ends are times. */
    #clip() {
        const [from, to] = [parseTime(this.#clipFrom.value), parseTime(this.#clipTo.value)];
        const { recording } = this.#playback;
        return from === undefined || to === undefined || !recording
            ? undefined
            : { from: Math.max(from, recording.firstTick), to: Math.min(to, recording.lastTick) };
    }

    #showClip() {
        const { from = 0, to = 0 } = this.#clip() ?? {};
        this.#playback.timeline.showClip(from, to);
    }

    async #downloadClip() {
        const clip = this.#clip();
        if (!clip) {
            throw new Error("write times like 1:05, or as seconds");
        }
        if (clip.from >= clip.to) {
            throw new Error("a clip must lie within the recording, and start before it ends");
        }
        const name = `${this.#title} ${formatTime(clip.from).replaceAll(":", ".")}.sandrec`;
        await downloadRecording(`?from=${clip.from}&to=${clip.to}`, name);
    }

    #suggestTitle() {
        this.#forkTitle.value = `Group ${this.#forks.children.length + 1}`;
    }

    async #fork() {
        const { tick } = this.#playback;
        const title = this.#forkTitle.value.trim();
        const snapshot = this.#isOfRoom ? undefined : await this.#playback.snapshot();
        const made = await (snapshot ? forkSnapshot(snapshot, title) : forkRoom(tick, title));

        const url = new URL(
            `r/${made.name}${made.invite_key ? `#invite=${made.invite_key}` : ""}`,
            root,
        );
        const hostUrl = new URL(`#key=${made.host_key}`, url);
        const link = create("a", "", made.title);
        Object.assign(link, { href: hostUrl.href, target: "_blank", title: "Open it as its host" });
        const heading = create("h3", "", link, create("small", "", `from ${formatTime(tick)}`));
        const fields = [createLinkField("Players", url), createLinkField("Host", hostUrl)];
        this.#forks.prepend(create("li", "", heading, ...fields));
        this.#suggestTitle();
    }
}
