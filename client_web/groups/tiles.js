// The overview: a tile for each group, with its picture and who is in it.

import { byId, create } from "../shared/dom.js";
import { keyStore, root } from "../shared/identity.js";
import { t } from "../shared/language.js";
import { project } from "./projector.js";
import { FEW_GROUPS } from "./watcher.js";

/** @import { Glance, Group } from "./watcher.js" */

class Tile {
    #picture = Object.assign(create("img", ""), { alt: "" });
    #names = create("p", "names");
    #state = create("p", "state");
    #code = create("code", "");
    #visit = Object.assign(create("a", "action", t`Visit`), { target: "_blank" });
    #isPaused = false;
    #group;

    /** @param {Group} group */
    constructor(group) {
        this.#group = group;
        const show = create("button", "", t`Show large`);
        show.addEventListener("click", () => project(this.#group));
        this.element = create(
            "li",
            "",
            this.#picture,
            create("h2", "", t`Group ${group.number}`, this.#code),
            this.#state,
            this.#names,
            create("div", "row", this.#visit, show),
        );
    }

    /** @param {Group} group */
    update(group) {
        this.#group = group;
        this.#code.textContent = group.code;
        // The admin's key needs no passing on: every room's page finds it.
        const key = keyStore.hostKey();
        this.#visit.href = new URL(`r/${group.name}${key ? `#key=${key}` : ""}`, root).href;
        const states = [group.frozen && t`Frozen`, this.#isPaused && t`Paused`];
        this.#state.textContent = states.filter(Boolean).join(" · ");
    }

    /** @param {Glance} glance */
    show({ names, paused, png }) {
        this.#picture.src = `data:image/png;base64,${png}`;
        const list = names.flatMap((name) => [" · ", create("bdi", "", name)]).slice(1);
        this.#names.replaceChildren(...(names.length > 0 ? list : [t`Nobody is here`]));
        this.#names.classList.toggle("nobody", names.length === 0);
        this.#isPaused = paused;
        this.update(this.#group);
    }
}

export class Tiles {
    #list = byId("tiles", HTMLElement);
    /** @type {Map<string, Tile>} */
    #tiles = new Map();

    /** @param {Group[]} groups */
    update(groups) {
        if (groups.map(({ name }) => name).join() !== [...this.#tiles.keys()].join()) {
            const old = this.#tiles;
            this.#tiles = new Map(groups.map((it) => [it.name, old.get(it.name) ?? new Tile(it)]));
            for (const name of old.keys()) {
                if (!this.#tiles.has(name)) {
                    keyStore.forgetRoom(name); // a visit has left a key
                }
            }
            this.#list.replaceChildren(...[...this.#tiles.values()].map((tile) => tile.element));
            this.#list.classList.toggle("many", groups.length > FEW_GROUPS);
        }
        for (const group of groups) {
            this.#tiles.get(group.name)?.update(group);
        }
    }

    /**
     * @param {Group} group
     * @param {Glance} glance
     */
    show(group, glance) {
        this.#tiles.get(group.name)?.show(glance);
    }
}
