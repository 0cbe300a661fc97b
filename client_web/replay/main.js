// The replay page: opens a room's history or a file, and connects the modules that play it.

import { FLAW_CUT_SHORT, FLAW_DAMAGED, FLAW_EXTRA_BYTES } from "../shared/constants.js";
import { byId, create } from "../shared/dom.js";
import { takeDroppedFile } from "../shared/dropped_file.js";
import { Identity, keyStore, room, root } from "../shared/identity.js";
import { ignoreKeysWhileComposing } from "../shared/keys.js";
import { offerLanguages } from "../shared/language/switch.js";
import { language, t } from "../shared/language.js";
import { enablePanels } from "../shared/panels.js";
import { explain } from "../shared/refusals.js";
import { formatSeconds, formatTime, parseTime } from "../shared/world/ticks.js";
import { loadModule } from "../wasm/module.js";
import { Recording } from "../wasm/recording.js";
import { loadWorldModule, World } from "../wasm/world.js";
import { MomentPanels } from "./moment_panels.js";
import { Playback } from "./playback.js";
import { fetchEntry, fetchRecording, fetchRoom, STRETCH_TICKS } from "./requests.js";
import { listenForKeys } from "./shortcuts.js";

/** @import { Entry } from "./moment_panels.js" */

const NOTICE_MS = 10_000;
const MEGABYTES = new Intl.NumberFormat(language, {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
});

/** @type {Record<number, (end: string) => string>} */
const FLAW_NOTICES = {
    [FLAW_CUT_SHORT]: (end) => t`This recording is cut short. It plays up to the cut, at ${end}.`,
    [FLAW_DAMAGED]: (end) => t`This recording is damaged. It plays up to the damage, at ${end}.`,
    [FLAW_EXTRA_BYTES]: () =>
        t`This file has something else after the recording's end. The recording plays in full.`,
};

const modules = Promise.all([loadModule("recording.wasm"), loadWorldModule()]);
const playback = new Playback((tick) => panels.showMoment(tick), showProblem);
const identity = new Identity();
const panels = new MomentPanels(playback, identity);
const banner = byId("banner", HTMLElement);
const toast = byId("toast", HTMLElement);
const picker = byId("file", HTMLInputElement);
let toastTimer = 0;
/** Recordings open one after another, so that the last to be chosen is the one that stays. */
let opening = Promise.resolve();

/**
 * It stays for as long as the recording does.
 * @param {(Node | string)[]} children
 */
function showBanner(...children) {
    banner.replaceChildren(...children);
    banner.hidden = children.length === 0;
}

/** @param {string} text */
function showProblem(text) {
    toast.textContent = text;
    toast.hidden = false;
    clearTimeout(toastTimer);
    if (playback.recording) {
        toastTimer = setTimeout(() => toast.toggleAttribute("hidden", true), NOTICE_MS);
    }
}

/**
 * @param {Blob} file
 * @param {{ title: string, entry?: Entry, tick?: number }} about
 */
async function play(file, { title, entry, tick }) {
    const [reader, stepper] = await Promise.all(
        (await modules).map((module) => WebAssembly.instantiate(module)),
    );
    const recording = await Recording.open(reader, file);
    const { firstTick, lastTick, flaw } = recording;
    document.title = t`${title} · Replay · Sandtable`;
    byId("title", HTMLElement).textContent = title;
    showBanner(...(flaw ? [FLAW_NOTICES[flaw](formatTime(lastTick))] : []));
    panels.open({ title, entry, firstTick, lastTick });
    await playback.open(recording, new World(stepper), tick ?? firstTick, (error) =>
        showProblem(t`Playing stopped: ${explain(error)}.`),
    );
    // A link to a moment shows that moment, and waits.
    if (tick === undefined && toast.hidden) {
        playback.play();
    }
    return recording;
}

/**
 * @param {string} text
 * @param {number} tick
 */
function linkTo(text, tick) {
    return Object.assign(create("a", "", text), { href: `?t=${formatSeconds(tick)}` });
}

/**
 * The part of the room's history around a tick, or the latest if that part is no longer kept.
 * @param {number} tick
 * @param {number} present
 * @returns {Promise<{ file: Blob, from: number }>}
 */
async function fetchStretch(tick, present) {
    const from = Math.max(0, Math.min(tick - STRETCH_TICKS / 2, present - STRETCH_TICKS));
    const range = present > STRETCH_TICKS ? { from, to: from + STRETCH_TICKS } : {};
    try {
        const file = await fetchRecording(range, (bytes) => {
            byId("loading", HTMLElement).textContent =
                t`Loading… ${MEGABYTES.format(bytes / 1e6)} MB`;
        });
        return { file, from };
    } catch (error) {
        if (tick < present && /** @type {Error} */ (error).cause === "out_of_range") {
            return fetchStretch(present, present);
        }
        throw error;
    }
}

/**
 * Says so if the link's moment is not the one that is shown.
 * @param {string} time As the link has it.
 * @param {Recording} recording
 */
function checkMoment(time, { firstTick, lastTick }) {
    const tick = parseTime(time);
    if (tick === undefined) {
        showProblem(t`The link asks for “${time}”, which is not a time like 1:05 or 65.`);
    } else if (tick > lastTick) {
        const [asked, end] = [formatTime(tick), formatTime(lastTick)];
        showProblem(
            t`The link asks for ${asked}, but the history ends at ${end}. This is its end.`,
        );
    } else if (tick < firstTick) {
        const [asked, shown] = [formatTime(tick), formatTime(firstTick)];
        showProblem(t`The link asks for ${asked}, which is no longer kept. This is ${shown}.`);
    }
}

async function playRoom() {
    const time = new URLSearchParams(location.search).get("t") ?? "";
    const tick = parseTime(time);
    const { title, tick: present, visibility } = await fetchRoom();
    if (visibility === "invite") {
        keyStore.confirm(keyStore.best()); // any other room does not look at the key
    }
    const [{ file, from }, entry] = await Promise.all([
        fetchStretch(tick ?? present, present),
        fetchEntry().catch(() => ({ visibility })),
    ]);
    const recording = await play(file, { title, entry, tick });
    const { firstTick, lastTick, flaw } = recording;
    if (present > STRETCH_TICKS && !flaw) {
        showBanner(
            t`Part of ${formatTime(present)} of history.`,
            " ",
            from > 0 && from === firstTick ? linkTo(t`Earlier`, firstTick) : "",
            " ",
            lastTick < present ? linkTo(t`Later`, lastTick) : "",
        );
    }
    if (time && !flaw) {
        checkMoment(time, recording);
    }
}

/**
 * If it fails, whatever was playing stays.
 * @param {string} what
 * @param {() => Promise<unknown>} start
 */
function open(what, start) {
    opening = opening.then(async () => {
        document.body.dataset.state = "loading";
        byId("loading", HTMLElement).textContent = t`Loading…`;
        toast.hidden = true;
        await start().catch((error) => showProblem(t`${what} cannot be played: ${error.message}.`));
        document.body.dataset.state = playback.recording ? "ready" : "empty";
    });
}

/** @param {File | null | undefined} file */
function openFile(file) {
    if (file) {
        const title = file.name.replace(/\.sandrec$/i, "");
        open(file.name, () => play(file, { title }));
    }
}

for (const id of ["open-button", "choose-button"]) {
    byId(id, HTMLElement).addEventListener("click", () => picker.click());
}
picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    picker.value = "";
});
window.addEventListener("dragover", (event) => {
    event.preventDefault();
    document.body.classList.toggle("dropping", event.dataTransfer?.types.includes("Files"));
});
window.addEventListener("dragleave", () => document.body.classList.remove("dropping"));
window.addEventListener("drop", (event) => {
    event.preventDefault();
    document.body.classList.remove("dropping");
    openFile(event.dataTransfer?.files[0]);
});
ignoreKeysWhileComposing();
offerLanguages();
listenForKeys(playback);
enablePanels();

if (room) {
    const href = new URL(`r/${room}`, root).href;
    Object.assign(byId("room-link", HTMLAnchorElement), { href, hidden: false });
    const openRoom = () => open(t`This room's history`, playRoom);
    // A link that differs from the address only by its invite does not load the page again.
    window.addEventListener("hashchange", () => identity.takeKeyFromAddress() && openRoom());
    openRoom();
} else {
    document.body.dataset.state = "empty";
    openFile(await takeDroppedFile());
}
