// What the teacher's buttons do. Each says that it has worked, or why not.

import { ask, askToDelete } from "../shared/api.js";
import { confirmAfter } from "../shared/confirm.js";
import { byId } from "../shared/dom.js";
import { downloadGroupRecordings } from "../shared/download.js";
import { keyStore, room } from "../shared/identity.js";
import { t } from "../shared/language.js";

const NEWS_MS = 6000;
const GROUPS = `rooms/${room}/groups`;
const RULES = /** @type {const} */ (["chat", "controls"]);

let newsTimer = 0;

/** @param {string} text */
export function showNews(text, { stays = false } = {}) {
    const news = byId("news", HTMLElement);
    news.textContent = text;
    clearTimeout(newsTimer);
    newsTimer = stays ? 0 : window.setTimeout(() => news.replaceChildren(), NEWS_MS);
}

/**
 * @param {string} id Of a button, a checkbox or a form.
 * @param {(control: HTMLElement) => Promise<string | undefined>} act Gives the news.
 */
export function offer(id, act) {
    const control = byId(id, HTMLElement);
    const type = control instanceof HTMLFormElement ? "submit" : "click";
    control.addEventListener(type, async (event) => {
        event.preventDefault();
        if (!control.hasAttribute("aria-busy")) {
            control.setAttribute("aria-busy", "true");
            const news = await act(control).catch((error) => t`That failed: ${error.message}.`);
            control.removeAttribute("aria-busy");
            showNews(news ?? "");
        }
    });
}

/** @param {object} message */
const order = (message) => ask(`${GROUPS}/all`, message);

/** @param {import("./watcher.js").Group[]} groups */
export function showRules(groups) {
    const isFrozen = groups.every(({ frozen }) => frozen);
    byId("freeze", HTMLElement).setAttribute("aria-pressed", String(isFrozen));
    for (const rule of RULES) {
        const box = byId(rule, HTMLInputElement);
        box.checked = groups.every((group) => group[rule]);
        box.indeterminate = !box.checked && groups.some((group) => group[rule]);
    }
}

/** @param {() => Promise<unknown>} refresh */
export function offerOrders(refresh) {
    for (const rule of RULES) {
        // The press is taken back, so the box shows only what the groups have.
        offer(rule, async () => {
            await order({ type: "room", [rule]: byId(rule, HTMLInputElement).checked });
            await refresh();
            return t`Every group has the new rule.`;
        });
    }
    offer("freeze", async (button) => {
        const frozen = button.getAttribute("aria-pressed") !== "true";
        await order({ type: "room", frozen });
        await refresh();
        return frozen ? t`Nobody can draw until you press it again.` : t`Everyone can draw again.`;
    });
    offer("pause", async () => {
        await order({ type: "set", paused: true });
        return t`Every world is paused. Pupils can resume theirs, unless you freeze all.`;
    });
    offer("resume", async () => {
        await order({ type: "set", paused: false });
        return t`Every world is running.`;
    });
    offer("announce", async () => {
        const words = byId("words", HTMLInputElement);
        await order({ type: "say", text: words.value });
        words.value = "";
        return t`Every group has your message.`;
    });
}

/** @param {() => Promise<unknown>} refresh */
export function offerGroupChanges(refresh) {
    const row = byId("endings", HTMLElement);
    offer("split", async () => {
        const count = byId("count", HTMLInputElement).valueAsNumber;
        // On some servers only the admin makes rooms.
        await ask(GROUPS, { count }, keyStore.adminKey ?? keyStore.best());
        await refresh();
        return undefined;
    });
    offer("hand-out", async () => {
        const question = t`Replace every group's world with your room's, as it is now? Their work stays in their recordings.`;
        if (!(await confirmAfter(row, question, t`Hand it out`))) {
            return undefined;
        }
        await ask(`${GROUPS}/start`, {});
        return t`Every group has the new world.`;
    });
    offer("download", async () => {
        await downloadGroupRecordings();
        return t`The recordings are saved as one ZIP file.`;
    });
    offer("delete", async () => {
        const question = t`Delete every group, with its world and its recording? This cannot be undone.`;
        if (!(await confirmAfter(row, question, t`Delete them`))) {
            return undefined;
        }
        await askToDelete(GROUPS, keyStore.best());
        await refresh();
        return t`The groups are deleted.`;
    });
}
