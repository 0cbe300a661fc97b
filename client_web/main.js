// A room's page: connects its parts.

import { isCleanView } from "./clean_view.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Feed } from "./feed.js";
import { linkToRecordings } from "./history_links.js";
import { HostDoor } from "./host_door.js";
import { Identity, keyring, roomUrl, socketUrl } from "./identity.js";
import { reportHovering } from "./input.js";
import { showPace } from "./pace_notice.js";
import { preparePanels } from "./panels.js";
import { offerRename, seenPlayers, showPlayers } from "./players.js";
import { Restrictions } from "./restrictions.js";
import { offerSharing } from "./share.js";
import { listenForShortcuts } from "./shortcuts.js";
import { dismissHint, showRefusal, showSaving, showStatus, showToast } from "./status.js";
import { Toolbar } from "./toolbar.js";
import { Undo } from "./undo.js";
import { View } from "./view.js";

/** @import { Refusal, ServerMessage, Welcome } from "./messages.js" */

/** @type {Record<string, string>} What a player is told who is put out, by the error's code. */
const DISMISSALS = {
    kicked: "A host has put you out of the room.",
    banned: "A host has banned you from this room.",
};

const identity = new Identity();
const screen = {
    name: "Screen",
    role: "viewer",
    get invite() {
        return identity.invite;
    },
};
const view = new View();
const toolbar = new Toolbar(dismissHint);
const connection = new Connection(socketUrl, isCleanView ? screen : identity, {
    onMessage,
    onFrame: (frame) => feed.push(frame),
    onQuiet,
    onDrop,
});
const restrictions = new Restrictions(toolbar);
const drawing = new Drawing(view, toolbar, () => {
    dismissHint();
    const send = connection.beginStroke();
    return (command) => (restrictions.permits(command) ? send(command) : undefined);
});
const undo = new Undo(
    (command) => connection.command(command),
    (player) => seenPlayers.get(player)?.name ?? `Player ${player}`,
    () => drawing.cancel(),
);
const hostDoor = new HostDoor({
    view,
    toolbar,
    send: (message) => connection.send(message),
    command: (command) => connection.command(command),
    request: (message, progress) => undo.request(message, progress),
});
const feed = new Feed(connection, view, () => showStatus("live"));
const rejoin = byId("rejoin", HTMLButtonElement);
let isCalm = true;
let me = 0;

/** @param {Welcome} welcome */
function enter(welcome) {
    me = welcome.player;
    keyring.confirm(connection.key);
    document.title = `${welcome.room.title} · Sandtable`;
    byId("title", HTMLElement).textContent = welcome.room.title;
    view.setRoom(welcome.room);
    document.body.style.setProperty("--aspect", String(welcome.room.width / welcome.room.height));
    toolbar.setMaterials(welcome.materials);
    rejoin.hidden = true;
    undo.stopWaiting();
    showSaving({ ok: true });
}

/** @param {ServerMessage} message */
function onMessage(message) {
    drawing.hear(message);
    undo.hear(message);
    restrictions.hear(message);
    hostDoor.hear(message);
    feed.hear(message);
    if (message.type === "welcome" || message.type === "settings") {
        showPace(message.settings);
        isCalm = message.settings.wind === 0;
    }
    if (message.type === "welcome") {
        enter(message);
    } else if (message.type === "players") {
        showPlayers(message, me);
    } else if (message.type === "saving") {
        showSaving(message);
    } else if (message.type === "error" && !(message.code in DISMISSALS)) {
        showRefusal(message.message);
    }
}

/** @param {boolean} isQuiet */
function onQuiet(isQuiet) {
    if (isQuiet) {
        feed.doubt();
        showStatus("reconnecting", "The server is not answering. Trying again…");
    }
}

/**
 * @param {Refusal | undefined} cause
 * @param {boolean} willRetry
 */
function onDrop(cause, willRetry) {
    feed.stop();
    hostDoor.disconnect();
    undo.stopWaiting();
    if (cause?.code === "bad_key") {
        keyring.forget(connection.key);
        showToast("That key does not fit this room. A host may have replaced it.");
        connection.open();
    } else if (cause?.code === "key_needed") {
        showStatus("closed", "This room is invite-only. Ask its host for the link.");
    } else if (willRetry) {
        showStatus("reconnecting", cause?.message ?? "The connection is lost. Trying again…");
        stopIfRoomIsGone();
    } else {
        showStatus("closed", DISMISSALS[cause?.code ?? ""] ?? cause?.message);
        restrictions.leave();
        rejoin.hidden = cause?.code !== "kicked";
    }
}

/** A browser does not tell a page why its WebSocket was refused, but the API does. */
async function stopIfRoomIsGone() {
    const answer = await fetch(roomUrl)
        .then((response) => response.json())
        .catch(() => undefined);
    if (answer?.error?.code === "unknown_room") {
        connection.close();
        showStatus("closed", "This room is no longer here.");
    }
}

await feed.load().catch((error) => {
    showStatus("closed", "The page's WebAssembly did not load. Reload to try again.");
    throw error;
});

reportHovering(view, (message) => {
    // Thousands of mice would be thousands of messages, for the 20 cursors that a room shows.
    if (!feed.isCrowded || hostDoor.isHost) {
        connection.send(message);
    }
});
linkToRecordings();
offerSharing(identity, connection);
listenForShortcuts();
preparePanels();
const windButton = byId("wind-button", HTMLButtonElement);
windButton.addEventListener("click", () => {
    const showsWind = windButton.getAttribute("aria-pressed") !== "true";
    windButton.setAttribute("aria-pressed", String(showsWind));
    view.showWind(showsWind);
    if (showsWind && isCalm) {
        showToast("The air is still. A host can raise the wind.");
    }
});
rejoin.addEventListener("click", () => {
    rejoin.hidden = true;
    showStatus("connecting");
    connection.open();
});
offerRename(identity.name, (name) => {
    identity.rename(name);
    connection.open();
});
window.addEventListener("hashchange", () => {
    if (identity.takeKeyFromAddress()) {
        connection.open();
    }
});
connection.open();
