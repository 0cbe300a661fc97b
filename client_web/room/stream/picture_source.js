// Gives the view its pictures, from whichever stream suits the link, the device and the person.

import { byId } from "../../shared/dom.js";
import { Cursors } from "../../shared/world/cursors.js";
import { loadDecoderModule } from "../../wasm/decoder.js";
import { hasSimd, loadModule } from "../../wasm/module.js";
import { CROWD, MOST_BYTES_ON_THE_WAY, ModeChoice } from "./mode_choice.js";
import { MotionPreference } from "./motion_preference.js";
import { Stream } from "./stream.js";

/** @import { Connection } from "./connection.js" */
/** @import { ServerMessage, Welcome } from "../../shared/messages.js" */
/** @import { Modules, Picture } from "./stream.js" */
/** @import { View } from "../view/view.js" */

const RELOAD_RETRY_MS = 100;

export class PictureSource {
    #canvas = byId("world", HTMLCanvasElement);
    #cursors = new Cursors(byId("cursors", HTMLElement));
    #choice = new ModeChoice(new URLSearchParams(location.search).get("mode"));
    #motion = new MotionPreference(() => this.#chooseStream());
    #connection;
    #view;
    #onPicture;
    /** @type {Modules | undefined} */
    #modules;
    /** @type {Stream | undefined} */
    #stream;
    /** @type {string | undefined} Of the server that first welcomed this page. */
    #build;
    #isFetchingStepper = false;
    #hasCompany = false;

    /**
     * @param {Connection} connection
     * @param {View} view
     * @param {(picture: Picture) => void} onPicture
     */
    constructor(connection, view, onPicture) {
        this.#connection = connection;
        this.#view = view;
        this.#onPicture = onPicture;
    }

    /** Before the connection opens. The stepper waits until it is needed, unless it was asked for. */
    async load() {
        if (!hasSimd()) {
            this.#choice.settleOnDeltas();
        }
        const [decoder, lockstep] = await Promise.all([
            loadDecoderModule(),
            this.#choice.mode === "lockstep" ? this.#loadStepper() : undefined,
        ]);
        this.#modules = { decoder, lockstep };
        this.#chooseStream();
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#start(message);
        } else if (message.type === "ack" || message.type === "done") {
            this.#motion.noteOwnChange(message.tick);
        } else if (message.type === "players") {
            this.#choice.isCrowded = message.count >= CROWD;
            this.#hasCompany = message.count > 1;
            this.#chooseStream();
        }
    }

    get isCrowded() {
        return this.#choice.isCrowded;
    }

    /** @param {Uint8Array<ArrayBuffer>} frame */
    push(frame) {
        this.#stream?.push(frame);
        this.#chooseStream();
    }

    /** The picture may no longer be the world's, and is dimmed until the next. */
    markStale() {
        this.#view.markStale();
        this.#cursors.show([], this.#canvas);
        this.#motion.needStill();
        this.#chooseStream();
    }

    stop() {
        this.#stream?.close();
        this.markStale();
    }

    /** @param {Welcome} welcome */
    #start(welcome) {
        this.#stream?.close();
        this.#build ??= welcome.build;
        if (welcome.build !== this.#build) {
            // The new page takes its first welcome's word, so this cannot loop.
            this.#reloadOnceSent();
        } else if (this.#modules) {
            this.#stream = new Stream(this.#modules, welcome, this.#choice, {
                send: (message) => this.#connection.send(message),
                onPicture: (picture, mode) => this.#show(picture, mode, welcome),
                onResync: () => this.#view.countResync(),
            });
            this.#choice.restart();
            this.#motion.needStill();
            this.#chooseStream();
        }
    }

    /**
     * @param {Picture} picture
     * @param {"delta" | "lockstep"} mode
     * @param {Welcome} welcome
     */
    #show(picture, mode, { player: me, room }) {
        if (!this.#motion.take(picture.tick)) {
            return;
        }
        this.#view.show(picture);
        const { tick, checksum } = picture.verified;
        Object.assign(this.#canvas.dataset, { mode, tick, checksum });
        const cursors = this.#motion.wants === "motion" ? picture.cursors : [];
        const others = cursors.filter(({ player }) => player !== me);
        this.#cursors.show(others, room);
        this.#onPicture(picture);
        this.#chooseStream();
    }

    #reloadOnceSent() {
        if (this.#connection.waiting.length === 0) {
            location.reload();
        } else {
            setTimeout(() => this.#reloadOnceSent(), RELOAD_RETRY_MS);
        }
    }

    #chooseStream() {
        const { wants } = this.#motion;
        const lacksStepper = this.#choice.mode === "lockstep" && !this.#modules?.lockstep;
        if (wants === "nothing") {
            this.#stream?.pause();
            this.#cursors.show([], this.#canvas);
            this.#connection.setMode("off");
        } else {
            this.#connection.setMode(
                wants === "still" || lacksStepper ? "delta" : this.#choice.mode,
            );
        }
        const mayLeaveDeltas = this.#choice.mayLeaveDeltas(performance.now());
        // Others may start to paint at any time, and on a link that they fill it would come late.
        if (lacksStepper || (mayLeaveDeltas && this.#hasCompany && this.#canvas.dataset.tick)) {
            this.#addStepper();
        }
        this.#connection.setWindow(lacksStepper || mayLeaveDeltas ? MOST_BYTES_ON_THE_WAY : 0);
    }

    async #addStepper() {
        if (this.#modules && !this.#modules.lockstep && !this.#isFetchingStepper) {
            this.#isFetchingStepper = true;
            this.#modules.lockstep = await this.#loadStepper();
            this.#isFetchingStepper = false;
            this.#chooseStream();
        }
    }

    async #loadStepper() {
        try {
            return await loadModule("lockstep.wasm");
        } catch (error) {
            console.warn("Staying on deltas:", error);
            this.#choice.leaveLockstep(performance.now());
            return undefined;
        }
    }
}
