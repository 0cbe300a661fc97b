// The choices, the button and the progress of an export. A room's page and the replay both show it.

import { TICKS_PER_SECOND } from "../shared/constants.js";
import { byId, create } from "../shared/dom.js";
import { t } from "../shared/language.js";
import {
    countFrames,
    FRAMES_PER_SECOND,
    indexOfUsualSize,
    MOST_MINUTES,
    SPEEDS,
    sizesFor,
} from "./choices.js";
import { nameClip } from "./clip_name.js";
import { exportClip, openRecording } from "./export_clip.js";
import { canMakeVideo } from "./video.js";

/** @import { Recording } from "../wasm/recording.js" */
/** @import { Range, Size } from "./choices.js" */
/** @import { Order } from "./export_clip.js" */

/**
 * @typedef {object} Source
 * @property {() => Promise<Range>} range Throws, in words to show, if there is none.
 * @property {() => string} title
 * @property {(range: Range, signal: AbortSignal) => Promise<Recording | Blob>} recording
 * @property {boolean} [isLive] The form then asks how much of the range's end to take.
 */

const LAST_SECONDS = [5, 10, 30, 60];

/**
 * @param {[text: string, value: string | number][]} options
 * @param {string | number} [chosen]
 */
function createSelect(options, chosen) {
    const toOption = (/** @type {[string, string | number]} */ [text, value]) =>
        new Option(text, String(value), false, value === chosen);
    return create("select", "", ...options.map(toOption));
}

/** @type {(text: string, select: HTMLSelectElement) => HTMLElement} */
function labelled(text, select) {
    select.setAttribute("aria-label", text);
    return create("label", "", text, select);
}

/** @param {number} bytes */
const formatSize = (bytes) =>
    bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;

class ExportForm {
    #source;
    #length = createSelect(
        LAST_SECONDS.map((seconds) => [t`The last ${seconds} seconds`, seconds]),
        10,
    );
    #format = createSelect([
        ["GIF", "gif"],
        [t`Video`, "webm"],
    ]);
    #speed = createSelect(
        SPEEDS.map((speed) => [`${speed}×`, speed]),
        1,
    );
    #size = createSelect([]);
    /** @type {Size[]} */
    #sizes = [];
    #choices = create("fieldset", "");
    /** It is Cancel too, so that the focus has somewhere to stay. */
    #button = create("button", "");
    #progress = create("progress", "");
    #status = create("p", "");
    #problem = create("p", "problem");
    /** @type {AbortController | undefined} */
    #work;
    #fileUrl = "";

    /**
     * @param {HTMLElement} place
     * @param {Source} source
     */
    constructor(place, source) {
        this.#source = source;
        this.#choices.append(
            source.isLive ? create("div", "wide", labelled(t`Length`, this.#length)) : "",
            labelled(t`Format`, this.#format),
            labelled(t`Speed`, this.#speed),
            labelled(t`Picture size`, this.#size),
        );
        this.#progress.setAttribute("aria-label", t`Progress`);
        this.#status.setAttribute("role", "status");
        this.#problem.setAttribute("role", "alert");
        const action = create("div", "action", this.#progress, this.#button);
        place.classList.add("export");
        place.replaceChildren(this.#choices, action, this.#status, this.#problem);
        this.#choices.addEventListener("change", () => this.refresh());
        this.#button.addEventListener("click", (event) => {
            event.preventDefault();
            return this.#work ? this.#work.abort() : this.#run();
        });
        this.refresh();
    }

    /** Call it when the range or the world may have changed. */
    refresh() {
        if (this.#work) {
            return;
        }
        const sizes = sizesFor(byId("world", HTMLCanvasElement));
        if (JSON.stringify(sizes) !== JSON.stringify(this.#sizes)) {
            this.#sizes = sizes;
            this.#size.replaceChildren(
                ...sizes.map((it) => new Option(`${it.width}×${it.height}`)),
            );
            this.#size.selectedIndex = indexOfUsualSize(sizes);
        }
        this.#problem.textContent = "";
        this.#showWork();
        if (!this.#fileUrl) {
            this.#status.textContent = "";
        }
    }

    #showWork() {
        const make = this.#format.value === "gif" ? t`Make the GIF` : t`Make the video`;
        this.#button.textContent = this.#work ? t`Cancel` : make;
        this.#button.className = this.#work ? "" : "make";
        this.#choices.disabled = this.#work !== undefined;
        this.#progress.hidden = !this.#work;
    }

    /** @returns {Promise<Order>} */
    async #order() {
        const { from, to } = await this.#source.range();
        const ticks = this.#source.isLive ? Number(this.#length.value) * TICKS_PER_SECOND : to;
        return {
            format: this.#format.value === "gif" ? "gif" : "webm",
            range: { from: Math.max(from, to - ticks), to },
            speed: Number(this.#speed.value),
            size: this.#sizes[this.#size.selectedIndex],
            showsHeat: byId("heat-button", HTMLElement).getAttribute("aria-pressed") === "true",
        };
    }

    async #run() {
        this.#work = new AbortController();
        const { signal } = this.#work;
        URL.revokeObjectURL(this.#fileUrl);
        this.#fileUrl = "";
        this.#status.textContent = "";
        this.#problem.textContent = "";
        this.#progress.removeAttribute("value");
        this.#showWork();
        try {
            await this.#make(await this.#order(), signal);
        } catch (error) {
            if (signal.aborted) {
                this.#status.textContent = t`Cancelled.`;
            } else {
                const { message } = /** @type {Error} */ (error);
                this.#problem.textContent = t`That did not work: ${message}.`;
            }
        }
        this.#work = undefined;
        this.#showWork();
        (this.#problem.textContent ? this.#problem : this.#status).scrollIntoView({
            block: "nearest",
        });
    }

    /**
     * @param {Order} order
     * @param {AbortSignal} signal
     */
    async #make(order, signal) {
        if (countFrames(order.range, order.speed) > MOST_MINUTES * 60 * FRAMES_PER_SECOND) {
            throw new Error(
                t`it would play for over ${MOST_MINUTES} minutes, so choose a shorter clip or a higher speed`,
            );
        }
        if (order.format === "webm" && !(await canMakeVideo(order.size))) {
            throw new Error(t`this browser cannot make a video here, but it can make a GIF`);
        }
        const title = this.#source.title();
        const given = await this.#source.recording(order.range, signal);
        const recording = given instanceof Blob ? await openRecording(given) : given;
        // The oldest part of a room's history may be gone.
        const range = { ...order.range, from: Math.max(order.range.from, recording.firstTick) };
        const file = await exportClip(recording, { ...order, range }, signal, (share) => {
            this.#progress.value = share;
        });
        signal.throwIfAborted();
        const name = `${nameClip(title, range)}.${order.format}`;
        this.#save(file, name, countFrames(range, order.speed) / FRAMES_PER_SECOND);
    }

    /**
     * The link stays, for a browser that refuses a download so long after the press.
     * @param {Blob} file
     * @param {string} name
     * @param {number} seconds
     */
    #save(file, name, seconds) {
        this.#fileUrl = URL.createObjectURL(file);
        const link = Object.assign(create("a", "", name), { href: this.#fileUrl, download: name });
        const facts = t`Done: ${Number(seconds.toFixed(2))} s, ${formatSize(file.size)}`;
        this.#status.replaceChildren(facts, link);
        link.click();
    }
}

/**
 * @param {HTMLElement} place
 * @param {Source} source
 */
export async function showExportForm(place, source) {
    const href = new URL("export_form.css", import.meta.url).href;
    const sheet = Object.assign(create("link", ""), { rel: "stylesheet", href });
    await new Promise((onload, onerror) =>
        document.head.append(Object.assign(sheet, { onload, onerror })),
    );
    return new ExportForm(place, source);
}
