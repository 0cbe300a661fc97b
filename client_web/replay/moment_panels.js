// What can be done with a moment: link to it, clip it, continue from it, or rewind the room to it.

import { nameClip } from "../export/clip_name.js";
import { offerExport } from "../export/loader.js";
import { byId } from "../shared/dom.js";
import { downloadClip } from "../shared/download.js";
import { keyStore, room, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { createLinkField } from "../shared/link_field.js";
import { closePanel, isPanelOpen } from "../shared/panels.js";
import { formatExactTime, formatSeconds, formatTime, parseTime } from "../shared/world/ticks.js";
import { ForkPanel } from "./fork_panel.js";
import { attempt, onSubmit } from "./panel_work.js";
import { fetchEntry, rewindRoom } from "./requests.js";

/** @import { Identity } from "../shared/identity.js" */
/** @import { Recording } from "../wasm/recording.js" */
/** @import { Playback } from "./playback.js" */
/** @typedef {Awaited<ReturnType<typeof fetchEntry>>} Entry */

export class MomentPanels {
    #playback;
    #identity;
    #clipFrom = byId("clip-from", HTMLInputElement);
    #clipTo = byId("clip-to", HTMLInputElement);
    #forkPanel;
    /** @type {Entry | undefined} The room's. A file has none. */
    #entry;
    #title = "";

    /**
     * @param {Playback} playback
     * @param {Identity} identity
     */
    constructor(playback, identity) {
        this.#playback = playback;
        this.#identity = identity;
        this.#forkPanel = new ForkPanel(playback);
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
        const showExportForm = offerExport(byId("export-form", HTMLElement), {
            range: async () => this.#validClip(),
            title: () => this.#title,
            recording: async () => /** @type {Recording} */ (playback.recording),
        });
        byId("clip", HTMLElement).addEventListener("toggle", showExportForm);
        onSubmit("clip", () => this.#downloadClip());
        byId("rewind-confirm", HTMLElement).addEventListener("click", () =>
            attempt("rewind", async () => {
                await rewindRoom(playback.tick, identity);
                location.assign(new URL(`r/${room}`, root));
            }),
        );
    }

    /** @param {{ title: string, entry?: Entry, firstTick: number, lastTick: number }} about */
    open({ title, entry, firstTick, lastTick }) {
        const isOfRoom = entry !== undefined;
        this.#title = title;
        this.#entry = entry;
        byId("link-button", HTMLElement).hidden = !isOfRoom;
        byId("clip-confirm", HTMLElement).hidden = !isOfRoom;
        const isHost = this.#identity.key || keyStore.hasHostRole;
        byId("rewind-button", HTMLElement).hidden = !(isOfRoom && isHost);
        this.#clipFrom.value = formatExactTime(firstTick);
        this.#clipTo.value = formatExactTime(lastTick);
        closePanel();
        this.#forkPanel.open(entry?.visibility);
    }

    /** @param {number} tick */
    showMoment(tick) {
        const time = formatTime(tick);
        byId("link-heading", HTMLElement).textContent = t`A link to ${time}`;
        byId("rewind-heading", HTMLElement).textContent = t`Rewind the room to ${time}?`;
        byId("fork-heading", HTMLElement).textContent = t`Continue from ${time}`;
    }

    /** Copies at once, while a browser still allows it, and then looks for a newer invite. */
    async #copyLink() {
        if (!isPanelOpen(byId("link", HTMLElement))) {
            return;
        }
        this.#showLink().querySelector("button")?.click();
        const entry = await fetchEntry().catch(() => this.#entry);
        if (this.#entry && JSON.stringify(entry) !== JSON.stringify(this.#entry)) {
            this.#entry = entry;
            this.#showLink();
        }
    }

    #showLink() {
        const { visibility, invite } = this.#entry ?? {};
        const url = new URL(`r/${room}/replay?t=${formatSeconds(this.#playback.tick)}`, root);
        url.hash = invite ? `invite=${invite}` : "";
        const field = createLinkField(t`Link`, url);
        byId("link-field", HTMLElement).replaceChildren(field);
        byId("link-invites", HTMLElement).hidden = !invite;
        byId("link-lacks-invite", HTMLElement).hidden = visibility !== "invite" || Boolean(invite);
        return field;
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

    #validClip() {
        const clip = this.#clip();
        if (!clip) {
            throw new Error(t`write times like 1:05, or as seconds`);
        }
        if (clip.from >= clip.to) {
            throw new Error(t`a clip must lie within the recording, and start before it ends`);
        }
        return clip;
    }

    async #downloadClip() {
        const saved = byId("clip-saved", HTMLElement);
        saved.textContent = "";
        const clip = this.#validClip();
        const name = `${nameClip(this.#title, clip)}.sandrec`;
        await downloadClip(clip, name);
        saved.textContent = t`Downloaded as “${name}”.`;
        saved.scrollIntoView({ block: "nearest" });
    }
}
