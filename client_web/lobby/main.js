// The lobby: keeps its rooms current, makes rooms from scenes, and takes dropped recordings.

import { ask, fetchScenes } from "../shared/api.js";
import { byId, create } from "../shared/dom.js";
import { storeDroppedFile } from "../shared/dropped_file.js";
import { keyStore } from "../shared/identity.js";
import { ignoreKeysWhileComposing } from "../shared/keys.js";
import { offerLanguages } from "../shared/language/switch.js";
import { t } from "../shared/language.js";
import { offerJoining } from "./join_form.js";
import { isLessonFile, offerLessonFiles, openLesson } from "./lesson_file.js";
import { RoomList, refreshMainRoom } from "./room_list.js";

/** @import { Scene } from "../shared/api.js" */

const REFRESH_MS = 6000;
/** @type {Record<string, string>} */
const GROUP_TITLES = {
    worlds: t`Living worlds`,
    machines: t`Machines and blasts`,
    lessons: t`Lessons`,
    basics: t`Sand, water and fire`,
};

const gallery = byId("scenes", HTMLElement);
const trouble = byId("trouble", HTMLElement);
const rooms = new RoomList(refresh, showProblem);
let problemTimer = 0;

/** @param {string} message */
function showProblem(message) {
    trouble.textContent = message;
    trouble.hidden = false;
    clearTimeout(problemTimer);
    problemTimer = window.setTimeout(
        () => trouble.toggleAttribute("hidden", true),
        1.5 * REFRESH_MS,
    );
}

/** @param {Scene} scene */
async function makeRoom({ name: scene, title: sceneTitle, group }) {
    const title = byId("new-title", HTMLInputElement).value.trim() || sceneTitle;
    const [width, height] = byId("new-size", HTMLSelectElement).value.split("x").map(Number);
    const visibility = byId("new-visibility", HTMLSelectElement).value;
    const paused = group === "lessons"; // or the experiment would be over before the class is in
    const room = await ask("rooms", { scene, title, width, height, visibility, paused });
    keyStore.keepNewHostKey(room.host_key, room.name);
    // For a browser that stores nothing.
    location.assign(`r/${room.name}#key=${room.host_key}`);
}

function stopWaiting() {
    gallery.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
}

/** @param {Scene} scene */
function createSceneCard(scene) {
    const { name, title, description, hint } = scene;
    const src = `api/scenes/${name}/preview.png`;
    const image = Object.assign(create("img", ""), { alt: "", loading: "lazy", src });
    const card = create(
        "button",
        "card",
        create("span", "picture", image),
        create("strong", "", title),
        create("small", "", description),
        create("small", "hint", hint),
    );
    card.value = name;
    card.addEventListener("click", () => {
        // A double click makes one room.
        if (!gallery.querySelector("[aria-busy]")) {
            card.setAttribute("aria-busy", "true");
            makeRoom(scene).catch((error) => {
                stopWaiting();
                showProblem(t`The room was not made: ${error.message}.`);
            });
        }
    });
    return create("li", "", card);
}

/**
 * @param {Scene[]} scenes
 * @param {string} [title]
 */
function createGroup(scenes, title) {
    const heading = title ? [create("h3", "", title)] : [];
    return [...heading, create("ul", "cards", ...scenes.map(createSceneCard))];
}

async function fillGallery() {
    if (gallery.childElementCount === 0) {
        const [empty, ...scenes] = await fetchScenes();
        const groups = [...new Set(scenes.map(({ group }) => group))].flatMap((name) =>
            createGroup(
                scenes.filter(({ group }) => group === name),
                GROUP_TITLES[name],
            ),
        );
        gallery.replaceChildren(...createGroup([empty]), ...groups);
    }
}

/** Takes an admin's link, and offers to make rooms only to those who may. */
async function showAccess() {
    keyStore.takeFromAddress();
    const tried = keyStore.adminKey;
    const { admin, may_make_rooms } = await ask("access");
    if (tried && !admin) {
        keyStore.forget(tried);
        showProblem(t`That admin's link does not fit this server. It may have been replaced.`);
        return showAccess();
    }
    keyStore.confirm(tried);
    byId("admin", HTMLElement).hidden = !admin;
    for (const id of ["gallery", "make"]) {
        byId(id, HTMLElement).hidden = !may_make_rooms;
    }
}

function refresh() {
    if (!document.hidden) {
        Promise.all([showAccess(), rooms.refresh(), refreshMainRoom(), fillGallery()]).catch(
            (error) => showProblem(t`This page is out of date: ${error.message}.`),
        );
    }
}

window.addEventListener("dragover", (event) => event.preventDefault());
window.addEventListener("drop", async (event) => {
    const file = event.dataTransfer?.files[0];
    if (file && isLessonFile(file)) {
        event.preventDefault();
        openLesson(file, showProblem);
    } else if (file) {
        event.preventDefault();
        await storeDroppedFile(file);
        location.assign("replay");
    }
});
// Going back may bring the page back just as it was left.
window.addEventListener("pageshow", stopWaiting);
window.addEventListener("hashchange", refresh);
byId("admin", HTMLElement).addEventListener("click", () => {
    keyStore.forget(keyStore.adminKey);
    refresh();
});
document.addEventListener("visibilitychange", refresh);
setInterval(refresh, REFRESH_MS);
refresh();
ignoreKeysWhileComposing();
offerLessonFiles(showProblem);
offerLanguages();
offerJoining();
