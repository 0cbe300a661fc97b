// Whether anybody wants moving pictures: not in a hidden tab, nor, for a person who prefers reduced
// motion, until they choose to play.

import { byId } from "../../shared/dom.js";
import { t } from "../../shared/language.js";

/** After a stroke's last command, so that a still changes once a stroke. */
const NEW_STILL_AFTER_MS = 400;

export class MotionPreference {
    #button = byId("play", HTMLButtonElement);
    #preference = matchMedia("(prefers-reduced-motion: reduce)");
    #onChange;
    #isPlaying = true;
    /** @type {number | undefined} The tick that a still must reach, while one is wanted. */
    #stillFrom = 0;
    #timer = 0;

    /** @param {() => void} onChange */
    constructor(onChange) {
        this.#onChange = onChange;
        this.#followPreference();
        this.#preference.addEventListener("change", () => {
            this.#followPreference();
            onChange();
        });
        this.#button.addEventListener("click", () => {
            this.#setPlaying(!this.#isPlaying);
            onChange();
        });
        document.addEventListener("visibilitychange", onChange);
    }

    /** @returns {"motion" | "still" | "nothing"} */
    get wants() {
        if (document.hidden) {
            return "nothing";
        }
        if (this.#isPlaying) {
            return "motion";
        }
        return this.#stillFrom === undefined ? "nothing" : "still";
    }

    /** The picture on show, if any, is of no use. */
    needStill() {
        clearTimeout(this.#timer);
        this.#stillFrom = 0;
    }

    /**
     * Even a person who has not chosen to play must see what they have drawn.
     * @param {number} tick At which it took effect.
     */
    noteOwnChange(tick) {
        clearTimeout(this.#timer);
        if (!this.#isPlaying) {
            this.#timer = setTimeout(() => {
                this.#stillFrom = tick;
                this.#onChange();
            }, NEW_STILL_AFTER_MS);
        }
    }

    /**
     * Whether to show this tick's picture. A still is then no longer wanted.
     * @param {number} tick
     */
    take(tick) {
        const isWanted = this.#isPlaying || tick >= (this.#stillFrom ?? Infinity);
        if (isWanted) {
            this.#stillFrom = undefined;
        }
        return isWanted;
    }

    #followPreference() {
        this.#button.hidden = !this.#preference.matches;
        this.#setPlaying(!this.#preference.matches);
    }

    /** @param {boolean} isPlaying */
    #setPlaying(isPlaying) {
        this.#isPlaying = isPlaying;
        this.#button.textContent = isPlaying ? t`Hold still` : t`Play`;
        this.#button.classList.toggle("playing", isPlaying);
    }
}
