// The host's panel, under Materials: the room's own materials, their editor, packs and upgrading.

import { confirmAfter } from "../../shared/confirm.js";
import { RULES_CLASSIC } from "../../shared/constants.js";
import { byId, create, createIcon } from "../../shared/dom.js";
import { saveFile } from "../../shared/download.js";
import { room } from "../../shared/identity.js";
import { labelOf } from "../../shared/language/names.js";
import { language, t } from "../../shared/language.js";
import { withDraft, without } from "../materials/edits.js";
import { MaterialForm } from "../materials/material_form.js";
import { isSame } from "../materials/pack.js";
import { fetchRoomPack, putPack } from "../materials/room_pack.js";
import { asSentence, showNotice, showToast } from "../status.js";
import { swatchOf } from "../tools/swatch.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { ServerMessage } from "../../shared/messages.js" */
/** @import { Entry } from "../materials/pack.js" */
/** @import { PackChange, RoomPack } from "../materials/room_pack.js" */

const MOST_PACK_BYTES = 1024 * 1024;
const PENCIL = "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5";

/**
 * What a host must agree to first, if anything.
 * @param {PackChange} change
 * @param {boolean} isStandard Whether the room is, now.
 */
function warningOf({ replaced, pack }, isStandard) {
    const lost = replaced.filter(({ by }) => by === "empty");
    const names = new Intl.ListFormat(language).format(
        lost.map(({ material }) => labelOf({ name: material })),
    );
    if (isStandard && pack.base === "classic") {
        return lost.length > 0
            ? t`The classic materials have no heat, pieces or circuits, and these vanish from the world: ${names}.`
            : t`The classic materials have no heat, pieces or circuits.`;
    }
    return lost.length > 0 ? t`These vanish from the world: ${names}.` : undefined;
}

export class MaterialsTab {
    #page = byId("host-materials", HTMLElement);
    #overview = byId("pack-overview", HTMLElement);
    #create = byId("material-create", HTMLButtonElement);
    #form = new MaterialForm();
    #toolbar;
    #isStandard = true;
    #isSaving = false;
    /** @type {string | undefined} What to take in hand once the room has it. */
    #saved;

    /** @param {PanelContext} context */
    constructor({ toolbar }) {
        this.#toolbar = toolbar;
        /** @type {(id: string, action: () => unknown) => void} */
        const onClick = (id, action) => byId(id, HTMLElement).addEventListener("click", action);
        const inHand = () => toolbar.material?.variant_of ?? toolbar.material?.name ?? "sand";
        const picker = byId("pack-file", HTMLInputElement);
        onClick("material-create", () => this.edit(inHand(), true));
        onClick("material-cancel", () => this.#showForm(false));
        onClick("pack-download", () => this.#attempt(() => this.#download()));
        onClick("pack-open", () => picker.click());
        onClick("pack-upgrade", () => this.#attempt(() => putPack({ base: "standard" })));
        onClick("pack-classic", () => this.goBackToClassic());
        picker.addEventListener("change", async () => {
            await (picker.files?.[0] && this.openFile(picker.files[0]));
            picker.value = "";
        });
        this.#form.element.addEventListener("submit", (event) => {
            event.preventDefault();
            this.#save();
        });
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type !== "welcome") {
            return;
        }
        this.#isStandard = message.rules_version > RULES_CLASSIC;
        this.#overview.toggleAttribute("disabled", !message.owner);
        byId("pack-not-owner", HTMLElement).hidden = message.owner;
        this.refresh();
        const saved = this.#saved;
        if (saved && message.materials.some(({ name }) => name === saved)) {
            this.#saved = undefined;
            // The toolbar hears of the welcome after the panel.
            queueMicrotask(() => this.#toolbar.pick(saved));
        }
    }

    /** Lists what the room has added and changed, if the tab is open. */
    refresh() {
        if (!this.#page.hidden) {
            fetchRoomPack().then(
                (roomPack) => this.#list(roomPack),
                (error) => showNotice("pack-mistake", asSentence(error.message)),
            );
        }
    }

    /**
     * @param {string} name
     * @param {boolean} isNew Whether to start a new material from it.
     */
    edit(name, isNew) {
        return this.#attempt(async () => {
            this.#form.open((await fetchRoomPack()).all, name, isNew);
            this.#showForm(true);
        });
    }

    /** @param {File} file */
    openFile(file) {
        this.#showForm(false);
        return this.#attempt(async () => {
            if (file.size > MOST_PACK_BYTES) {
                throw new Error(t`${file.name} is too large to be a pack of materials`);
            }
            const change = await this.#put(file, byId("pack-files", HTMLElement), t`Open it`);
            if (change?.changed) {
                showToast(t`The room now has the materials of ${file.name}.`);
            } else if (change) {
                showToast(t`The room already has the materials of ${file.name}.`);
            }
        });
    }

    goBackToClassic() {
        this.#showForm(false);
        const anchor = byId("pack-classic", HTMLElement);
        return this.#attempt(() => this.#put({ base: "classic" }, anchor, t`Go back`));
    }

    /** @param {() => Promise<unknown>} action */
    #attempt(action) {
        showNotice("pack-mistake");
        return action().catch((error) => {
            showNotice("pack-mistake", asSentence(error.message));
            byId("pack-mistake", HTMLElement).scrollIntoView({ block: "nearest" });
        });
    }

    /**
     * Asks first, if the world would lose something.
     * @param {object} pack
     * @param {Element} anchor
     * @param {string} answer
     */
    async #put(pack, anchor, answer) {
        const warning = warningOf(await putPack(pack, { isPreview: true }), this.#isStandard);
        return !warning || (await confirmAfter(anchor, warning, answer))
            ? putPack(pack)
            : undefined;
    }

    /** @param {boolean} isShown */
    #showForm(isShown) {
        this.#overview.hidden = isShown;
        this.#form.element.hidden = !isShown;
        (isShown ? byId("material-form-heading", HTMLElement) : this.#create).focus();
    }

    /** The pack is fetched anew, so that what another host has saved meanwhile stays. */
    async #save() {
        if (this.#isSaving) {
            return;
        }
        this.#isSaving = true;
        try {
            const roomPack = await fetchRoomPack();
            if (this.#form.check(roomPack.all)) {
                const { draft } = this.#form;
                this.#saved = draft.name;
                if (!(await putPack(withDraft(roomPack, draft))).changed) {
                    this.#saved = undefined;
                }
                this.#showForm(false);
                showToast(t`${labelOf(draft)} is saved. Everyone here has it now.`);
            }
        } catch (error) {
            const { message, cause } = /** @type {Error & { cause?: object }} */ (error);
            this.#saved = undefined;
            this.#form.showRefusal(asSentence(message), cause);
        } finally {
            this.#isSaving = false;
        }
    }

    async #download() {
        const text = `${JSON.stringify((await fetchRoomPack()).pack, null, 2)}\n`;
        saveFile(new Blob([text], { type: "application/json" }), `${room}-materials.json`);
    }

    /** @param {RoomPack} roomPack */
    #list({ base, all }) {
        const own = [...all.values()].filter(
            (entry) => entry.group !== "" && !isSame(entry, base.get(entry.name)),
        );
        const rows = own.map((entry) => this.#rowFor(entry, base.has(entry.name)));
        byId("pack-list", HTMLElement).replaceChildren(...rows);
    }

    /**
     * @param {Entry} entry
     * @param {boolean} isBuiltIn
     */
    #rowFor(entry, isBuiltIn) {
        const label = labelOf(entry);
        const edit = create(
            "button",
            "person",
            swatchOf(entry),
            create("span", "", label),
            createIcon(PENCIL),
        );
        edit.setAttribute("aria-label", t`Change ${label}`);
        edit.disabled = entry.motion === "none";
        edit.addEventListener("click", () => this.edit(entry.name, false));
        const undo = create("button", "", isBuiltIn ? t`Reset` : t`Remove`);
        undo.setAttribute("aria-label", isBuiltIn ? t`Reset ${label}` : t`Remove ${label}`);
        const row = create("div", "row", edit, undo);
        const question = isBuiltIn
            ? t`Put ${label} back as it was at first?`
            : t`Remove ${label}? All of it vanishes from the world.`;
        undo.addEventListener("click", async () => {
            if (await confirmAfter(row, question, isBuiltIn ? t`Reset it` : t`Remove it`)) {
                this.#create.focus();
                this.#attempt(() => this.#takeOut(entry));
            }
        });
        return create("li", "", row);
    }

    /** @param {Entry} entry */
    async #takeOut(entry) {
        await putPack(without(await fetchRoomPack(), entry.name)).catch((error) => {
            const user = error.cause?.material;
            throw user
                ? new Error(
                      t`${labelOf({ name: user })} still uses ${labelOf(entry)}. Change that first.`,
                  )
                : error;
        });
    }
}
