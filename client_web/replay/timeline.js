// The timeline: where the activity was, where history was changed, and a playhead to drag.

import { byId, create } from "../shared/dom.js";
import { formatTime } from "../shared/world/ticks.js";

/** @import { LogSummary } from "./log_summary.js" */

const BAR_PIXELS = 5;
const BAR_FILL = 0.7;
const MARK_REACH_PIXELS = 7;

export class Timeline {
    #element = byId("timeline", HTMLElement);
    #pointed = byId("pointed", HTMLElement);
    #firstTick = 0;
    #lastTick = 0;
    /** @type {LogSummary | undefined} */
    #summary;

    /** @param {{ onScrub: (tick: number) => void, onHold: (isHeld: boolean) => void }} listener */
    constructor({ onScrub, onHold }) {
        const element = this.#element;
        element.addEventListener("pointerdown", (event) => {
            if (event.button === 0) {
                element.setPointerCapture(event.pointerId);
                onHold(true);
                onScrub(this.#pointAt(event));
            }
        });
        element.addEventListener("pointermove", (event) => {
            const tick = this.#pointAt(event);
            if (element.hasPointerCapture(event.pointerId)) {
                onScrub(tick);
            }
        });
        element.addEventListener("lostpointercapture", () => onHold(false));
        element.addEventListener("pointerleave", () => {
            this.#pointed.hidden = true;
        });
        new ResizeObserver(() => this.#drawSummary()).observe(element);
    }

    /** @param {{ firstTick: number, lastTick: number }} recording */
    setRange({ firstTick, lastTick }) {
        this.#firstTick = firstTick;
        this.#lastTick = lastTick;
        this.#element.setAttribute("aria-valuemin", String(firstTick));
        this.#element.setAttribute("aria-valuemax", String(lastTick));
        byId("clip-range", HTMLElement).hidden = true;
    }

    /** @param {number} tick */
    showPlayhead(tick) {
        this.#place(byId("playhead", HTMLElement), tick);
        this.#place(byId("played", SVGElement), tick);
        this.#element.setAttribute("aria-valuenow", String(tick));
        this.#element.setAttribute("aria-valuetext", formatTime(tick));
    }

    /**
     * @param {number} from
     * @param {number} to
     */
    showClip(from, to) {
        const range = this.#place(byId("clip-range", HTMLElement), from);
        range.style.setProperty("--span", String(this.#share(to) - this.#share(from)));
        range.hidden = to <= from || (from === this.#firstTick && to === this.#lastTick);
    }

    /** @param {LogSummary} summary */
    showSummary(summary) {
        this.#summary = summary;
        this.#element.ariaBusy = String(!summary.isDone);
        this.#drawSummary();
    }

    #drawSummary() {
        const pixels = this.#element.clientWidth;
        if (!this.#summary || pixels === 0) {
            return;
        }
        const bars = this.#summary.activity(Math.ceil(pixels / BAR_PIXELS));
        const tallest = Math.max(...bars) || 1;
        const width = BAR_FILL / bars.length;
        // The square root keeps one painter visible beside a crowd.
        const outlines = bars.map(
            (bar, i) => `M${i / bars.length} 1v${-Math.sqrt(bar / tallest)}h${width}V1z`,
        );
        byId("activity", SVGElement).setAttribute("d", outlines.join(""));

        // Of marks that would hide each other, one is enough.
        const marks = new Map(
            this.#summary.marks.map((mark) => [
                `${mark.cause} ${Math.round(this.#share(mark.tick) * pixels)}`,
                mark,
            ]),
        );
        byId("marks", HTMLElement).replaceChildren(
            ...[...marks.values()].map(({ cause, tick }) =>
                this.#place(create("i", `mark ${cause}`), tick),
            ),
        );
    }

    /**
     * Labels the tick under a pointer, and returns it.
     * @param {PointerEvent} event
     */
    #pointAt({ clientX }) {
        const { left, width } = this.#element.getBoundingClientRect();
        const share = Math.max(0, Math.min((clientX - left) / width, 1));
        const tick = Math.round(this.#firstTick + share * (this.#lastTick - this.#firstTick));
        const mark = this.#summary?.marks.find(
            (each) => Math.abs(this.#share(each.tick) - share) * width <= MARK_REACH_PIXELS,
        );
        this.#pointed.textContent = formatTime(tick) + (mark ? ` · ${mark.label}` : "");
        this.#place(this.#pointed, tick).hidden = false;
        return tick;
    }

    /** @param {number} tick */
    #share(tick) {
        return (tick - this.#firstTick) / (this.#lastTick - this.#firstTick || 1);
    }

    /**
     * @template {HTMLElement | SVGElement} T
     * @param {T} element
     * @param {number} tick
     */
    #place(element, tick) {
        element.style.setProperty("--at", String(this.#share(tick)));
        return element;
    }
}
