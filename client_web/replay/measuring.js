// The chart of a recording's instruments, up to the playhead.

import { byId, create } from "../shared/dom.js";
import { saveFile } from "../shared/download.js";
import { ReadingsPanel } from "../shared/measuring/readings_panel.js";

/** @import { World } from "../wasm/world.js" */

const REFRESH_MS = 150;

export class Measuring {
    #button = byId("measuring-button", HTMLButtonElement);
    #panel = new ReadingsPanel(
        () => this.#saveCsv(),
        ({ name }) => [create("bdi", "", name)],
    );
    /** @type {World | undefined} */
    #world;
    #timer = 0;

    constructor() {
        this.#button.addEventListener("click", () =>
            this.#panel.toggle(this.#panel.element.hidden, { takesFocus: true }),
        );
    }

    /** @param {World} world The one on show. */
    follow(world) {
        if (world !== this.#world) {
            this.#world = world;
            this.#button.hidden = true;
            this.#panel.toggle(false);
        }
        this.#timer ||= window.setTimeout(() => this.#refresh(), REFRESH_MS);
    }

    /** The panel opens when a recording first has something for it. */
    #refresh() {
        this.#timer = 0;
        const readings = this.#world?.readings;
        if (!readings) {
            return;
        }
        this.#panel.show(readings);
        if (this.#button.hidden && (readings.instruments.length > 0 || readings.question)) {
            this.#button.hidden = false;
            this.#panel.toggle(true);
        }
    }

    #saveCsv() {
        if (this.#world) {
            const file = new Blob([this.#world.readingsCsv()], { type: "text/csv" });
            saveFile(file, `${byId("title", HTMLElement).textContent}.csv`);
        }
    }
}
