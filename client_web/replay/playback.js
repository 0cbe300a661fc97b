// Plays a recording: keeps time, shows the world, and answers the buttons and the timeline.

import { RULES_CLASSIC, TICKS_PER_SECOND } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { HeatView } from "../shared/heat/heat_view.js";
import { Readout } from "../shared/heat/readout.js";
import { t } from "../shared/language.js";
import { Camera } from "../shared/world/camera.js";
import { Cursors } from "../shared/world/cursors.js";
import { formatExactTime } from "../shared/world/ticks.js";
import { moveByDragging, zoomByWheel } from "../shared/world/zoom.js";
import { LogSummary } from "./log_summary.js";
import { Measuring } from "./measuring.js";
import { Seeker } from "./seeker.js";
import { Timeline } from "./timeline.js";

/** @import { Recording } from "../wasm/recording.js" */
/** @import { World } from "../wasm/world.js" */

// A machine that cannot keep up plays more slowly, once it is this far behind.
const MOST_SECONDS_BEHIND = 0.5;
// After a longer gap between frames the tab was hidden, and no time has passed.
const LONGEST_FRAME_MS = 250;
const PREVIEW_MS = 80;

export class Playback {
    #canvas = byId("world", HTMLCanvasElement);
    #camera = new Camera(byId("stage", HTMLElement));
    #playButton = byId("play", HTMLButtonElement);
    #speed = byId("speed", HTMLSelectElement);
    #cursors = new Cursors(byId("cursors", HTMLElement));
    #measuring = new Measuring();
    #heatView;
    #onMove;
    #isPlaying = false;
    #isHeld = false;
    /** On the way to a tick that was asked for. */
    #isSeeking = false;
    #ticksDue = 0;
    #frameRequest = 0;
    #previewTimer = 0;
    /** @type {Seeker | undefined} */
    #seeker;
    /** @type {Recording | undefined} */
    recording;
    timeline = new Timeline({
        onScrub: (tick) => this.seek(tick),
        onHold: (isHeld) => {
            this.#isHeld = isHeld;
        },
    });

    /**
     * @param {(tick: number) => void} onMove
     * @param {(text: string) => void} tell
     */
    constructor(onMove, tell) {
        const readout = new Readout((cell) => this.#read(cell));
        this.#heatView = new HeatView(
            () => this.#show(),
            () => tell(t`This world has the classic materials, which have no temperature.`),
        );
        this.#onMove = onMove;
        this.#playButton.addEventListener("click", () => this.toggle());
        zoomByWheel(this.#camera);
        // A press on the picture that closes a panel does nothing more. The window hears it first.
        let closesPanel = false;
        const notePress = () => {
            closesPanel = document.body.classList.contains("panel-open");
        };
        window.addEventListener("pointerdown", notePress, { capture: true });
        moveByDragging(this.#camera, () => closesPanel || readout.isLongPress || this.toggle());
        byId("step-back", HTMLElement).addEventListener("click", () => this.step(-1));
        byId("step-on", HTMLElement).addEventListener("click", () => this.step(1));
    }

    /** The playhead's. While seeking, the world has yet to reach it. */
    get tick() {
        return (this.#isSeeking ? this.#seeker?.target : this.#seeker?.world.tick) ?? 0;
    }

    /**
     * Resolves when the first picture is shown, or has failed.
     * @param {Recording} recording
     * @param {World} world A new one.
     * @param {number} tick
     * @param {(error: Error) => void} onFailure
     */
    async open(recording, world, tick, onFailure) {
        this.pause();
        this.recording = recording;
        this.#seeker = new Seeker(recording, world, (error) => {
            this.pause();
            onFailure(error);
        });
        this.timeline.setRange(recording);
        byId("end", HTMLElement).textContent = formatExactTime(recording.lastTick);
        await this.seek(tick);
        this.#summarise(recording);
    }

    /** @param {number} tick */
    async seek(tick) {
        const arrival = this.#seeker?.seek(tick);
        this.#isSeeking = true;
        this.#canvas.ariaBusy = "true";
        this.#showPlayhead();
        this.#requestPreview();
        await arrival;
        if (this.#isSeeking && !this.#seeker?.isBusy) {
            this.#isSeeking = false;
            this.#canvas.ariaBusy = "false";
            this.#show();
        }
    }

    /** @param {number} ticks */
    step(ticks) {
        this.pause();
        this.seek(this.tick + ticks);
    }

    /** @param {number} notches */
    changeSpeed(notches) {
        const { selectedIndex, length } = this.#speed;
        this.#speed.selectedIndex = Math.max(0, Math.min(selectedIndex + notches, length - 1));
    }

    toggle() {
        if (this.#isPlaying) {
            this.pause();
        } else {
            this.play();
        }
    }

    play() {
        if (this.tick === this.recording?.lastTick) {
            this.seek(this.recording.firstTick);
        }
        this.#setPlaying(true);
        this.#requestFrame(performance.now());
    }

    pause() {
        const wasPlaying = this.#isPlaying;
        this.#setPlaying(false);
        if (wasPlaying) {
            this.seek(this.tick);
        }
    }

    /** The world at the playhead. */
    async snapshot() {
        await this.seek(this.tick);
        return this.#seeker?.world.save();
    }

    /** @param {boolean} isPlaying */
    #setPlaying(isPlaying) {
        cancelAnimationFrame(this.#frameRequest);
        this.#isPlaying = isPlaying;
        this.#playButton.classList.toggle("playing", isPlaying);
        this.#playButton.setAttribute("aria-label", isPlaying ? t`Pause` : t`Play`);
    }

    /** Shows pictures on the way, each nearer than the last, so that a long drag is not blind. */
    #requestPreview() {
        this.#previewTimer ||= setTimeout(() => {
            this.#previewTimer = 0;
            if (this.#seeker && this.#isSeeking && this.#isHeld) {
                const { target, world } = this.#seeker;
                const shownTick = Number(this.#canvas.dataset.tick);
                if (Math.abs(target - world.tick) < Math.abs(target - shownTick)) {
                    this.#show();
                }
                this.#requestPreview();
            }
        }, PREVIEW_MS);
    }

    /** @param {number} before When the last frame was. */
    #requestFrame(before) {
        this.#frameRequest = requestAnimationFrame((now) => {
            this.#requestFrame(now);
            if (this.#seeker && !this.#isSeeking && !this.#isHeld) {
                this.#playOn(this.#seeker, Math.max(0, Math.min(now - before, LONGEST_FRAME_MS)));
            }
        });
    }

    /**
     * @param {Seeker} seeker
     * @param {number} elapsedMs
     */
    #playOn(seeker, elapsedMs) {
        this.#show();
        if (this.tick === this.recording?.lastTick) {
            this.pause();
            return;
        }
        const ticksPerSecond = Number(this.#speed.value) * TICKS_PER_SECOND;
        this.#ticksDue += (elapsedMs / 1000) * ticksPerSecond;
        const furthest = this.tick + Math.ceil(MOST_SECONDS_BEHIND * ticksPerSecond);
        seeker.seek(Math.min(seeker.target + Math.floor(this.#ticksDue), furthest));
        this.#ticksDue %= 1;
    }

    #show() {
        if (!this.#seeker || this.#seeker.world.tick < 0) {
            return;
        }
        const { world, presence } = this.#seeker;
        const { width, height } = world.size;
        if (this.#canvas.width !== width || this.#canvas.height !== height) {
            Object.assign(this.#canvas, { width, height });
            this.#camera.setWorld(width, height);
        }
        this.#heatView.followWorld(world.rulesVersion > RULES_CLASSIC);
        world.showsHeat = this.#heatView.isOn;
        this.#canvas.getContext("2d")?.putImageData(world.draw(), 0, 0);
        Object.assign(this.#canvas.dataset, { tick: world.tick, checksum: world.checksum });
        this.#cursors.show(presence.cursors(world.tick), world.size);
        this.#measuring.follow(world);
        this.#showPlayhead();
    }

    /** @param {[x: number, y: number]} cell */
    #read(cell) {
        const world = this.#seeker?.world;
        // A recording that has just been opened may be smaller than the picture on show.
        if (
            !world ||
            world.tick < 0 ||
            cell[0] >= world.size.width ||
            cell[1] >= world.size.height
        ) {
            return undefined;
        }
        const temperature =
            world.rulesVersion > RULES_CLASSIC ? world.temperatureAt(cell) : undefined;
        return { name: world.nameAt(cell), temperature };
    }

    #showPlayhead() {
        this.timeline.showPlayhead(this.tick);
        byId("now", HTMLElement).textContent = formatExactTime(this.tick);
        this.#onMove(this.tick);
    }

    /** @param {Recording} recording */
    async #summarise(recording) {
        const summary = new LogSummary(recording);
        let shownAt = 0;
        while (this.recording === recording && !summary.isDone) {
            await (this.#isSeeking ? this.seek(this.tick) : summary.advance());
            const isDue = summary.isDone || performance.now() - shownAt > LONGEST_FRAME_MS;
            if (isDue && this.recording === recording) {
                this.timeline.showSummary(summary);
                shownAt = performance.now();
            }
        }
    }
}
