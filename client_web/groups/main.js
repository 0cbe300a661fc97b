// The page of a room's groups: connects its modules, and keeps them current.

import { ask } from "../shared/api.js";
import { byId } from "../shared/dom.js";
import { keyStore, room, root } from "../shared/identity.js";
import { ignoreKeysWhileComposing } from "../shared/keys.js";
import { offerLanguages } from "../shared/language/switch.js";
import { t } from "../shared/language.js";
import { offer, offerGroupChanges, offerOrders, showNews, showRules } from "./actions.js";
import { CodeSheet } from "./code_sheet.js";
import { Tiles } from "./tiles.js";
import { ROUND_MS, Watcher } from "./watcher.js";

const views = byId("views", HTMLElement);
const watcher = new Watcher(room ?? "", ask);
const tiles = new Tiles();
const sheet = new CodeSheet();
/** @type {import("./watcher.js").Group[]} */
let groups = [];
let view = "overview";
let listCount = 0;
let isOutOfDate = false;

function showView() {
    views.hidden = groups.length === 0;
    for (const section of document.querySelectorAll("main > *")) {
        section.toggleAttribute("hidden", section.id !== (views.hidden ? "split" : view));
    }
    for (const button of views.querySelectorAll("button")) {
        button.setAttribute("aria-pressed", String(button.value === view));
    }
    return view === "codes" ? sheet.show(groups) : undefined;
}

async function refresh() {
    const turn = ++listCount;
    const listed = await watcher.list();
    if (turn === listCount) {
        groups = listed;
        view = groups.length === 0 ? "codes" : view; // new groups need their pupils first
        tiles.update(groups);
        showRules(groups);
        await showView();
    }
}

async function takeRound() {
    await refresh();
    if (view === "overview") {
        await watcher.glanceAt(groups, (group, glance) => tiles.show(group, glance));
    }
    if (isOutOfDate) {
        isOutOfDate = false;
        showNews("");
    }
}

/** @param {Error} error */
function showOutOfDate(error) {
    isOutOfDate = true;
    showNews(t`This page is out of date: ${error.message}.`, { stays: true });
}

async function showTitle() {
    const { title } = await ask(`rooms/${room}`);
    byId("title", HTMLElement).textContent = title;
    document.title = `${t`Groups`} · ${title}`;
}

keyStore.takeFromAddress();
byId("back", HTMLAnchorElement).href = new URL(`r/${room}`, root).href;
for (const button of views.querySelectorAll("button")) {
    button.addEventListener("click", () => {
        view = button.value;
        showView()?.catch(showOutOfDate);
    });
}
offer("print", async () => {
    await sheet.show(groups);
    print();
    return undefined;
});
offerOrders(refresh);
offerGroupChanges(refresh);
ignoreKeysWhileComposing();
offerLanguages();
showTitle().catch(showOutOfDate);
for (;;) {
    const roundEnd = new Promise((resolve) => setTimeout(resolve, ROUND_MS));
    if (!document.hidden) {
        await takeRound().catch(showOutOfDate);
    }
    await roundEnd;
}
