// The replay page: opens a room's history or a file, and connects the modules that play it.

import { byId, create } from "../shared/dom.js";
import { takeDroppedFile } from "../shared/dropped_file.js";
import { Identity, room, root } from "../shared/identity.js";
import { ignoreKeysWhileComposing } from "../shared/keys.js";
import { enablePanels } from "../shared/panels.js";
import { explain } from "../shared/refusals.js";
import { formatSeconds, formatTime, parseTime } from "../shared/ticks.js";
import { loadModule } from "../wasm/module.js";
import { Recording } from "../wasm/recording.js";
import { loadWorldModule, World } from "../wasm/world.js";
import { MomentPanels } from "./moment_panels.js";
import { Playback } from "./playback.js";
import { fetchRecording, fetchRoom, STRETCH_TICKS } from "./requests.js";
import { listenForKeys } from "./shortcuts.js";

const NOTICE_MS = 10_000;

const modules = Promise.all([loadModule("recording.wasm"), loadWorldModule()]);
const playback = new Playback((tick) => panels.showMoment(tick));
const panels = new MomentPanels(playback, new Identity());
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
 * @param {{ title: string, isOfRoom: boolean, tick?: number }} about
 */
async function play(file, { title, isOfRoom, tick }) {
    const [reader, stepper] = await Promise.all(
        (await modules).map((module) => WebAssembly.instantiate(module)),
    );
    const recording = await Recording.open(reader, file);
    const { firstTick, lastTick, isCutShort } = recording;
    document.title = `${title} · Replay · Sandtable`;
    byId("title", HTMLElement).textContent = title;
    const cut = `This recording is cut short. It plays up to the cut, at ${formatTime(lastTick)}.`;
    showBanner(...(isCutShort ? [cut] : []));
    panels.open({ title, isOfRoom, firstTick, lastTick });
    await playback.open(recording, new World(stepper), tick ?? firstTick, (error) =>
        showProblem(`Playing stopped: ${explain(error)}.`),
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

async function playRoom() {
    const tick = parseTime(new URLSearchParams(location.search).get("t") ?? "");
    const { title, tick: present } = await fetchRoom();
    const isLong = present > STRETCH_TICKS;
    const from = Math.max(
        0,
        Math.min((tick ?? present) - STRETCH_TICKS / 2, present - STRETCH_TICKS),
    );
    const file = await fetchRecording(isLong ? { from, to: from + STRETCH_TICKS } : {}, (bytes) => {
        byId("loading", HTMLElement).textContent = `Loading… ${(bytes / 1e6).toFixed(1)} MB`;
    });
    const { firstTick, lastTick, isCutShort } = await play(file, { title, isOfRoom: true, tick });
    if (isLong && !isCutShort) {
        showBanner(
            `Part of ${formatTime(present)} of history. `,
            from > 0 ? linkTo("Earlier", firstTick) : "",
            " ",
            lastTick < present ? linkTo("Later", lastTick) : "",
        );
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
        byId("loading", HTMLElement).textContent = "Loading…";
        toast.hidden = true;
        await start().catch((error) => showProblem(`${what} cannot be played: ${error.message}.`));
        document.body.dataset.state = playback.recording ? "ready" : "empty";
    });
}

/** @param {File | null | undefined} file */
function openFile(file) {
    if (file) {
        const title = file.name.replace(/\.sandrec$/i, "");
        open(file.name, () => play(file, { title, isOfRoom: false }));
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
listenForKeys(playback);
enablePanels();

if (room) {
    const href = new URL(`r/${room}`, root).href;
    Object.assign(byId("room-link", HTMLAnchorElement), { href, hidden: false });
    open("This room's history", playRoom);
} else {
    document.body.dataset.state = "empty";
    openFile(await takeDroppedFile());
}
