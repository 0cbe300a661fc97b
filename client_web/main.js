// A room's page: connects its parts.

import { isCleanView } from "./clean_view.js";
import { Connection } from "./connection.js";
import { byId } from "./dom.js";
import { Drawing } from "./drawing.js";
import { Feed } from "./feed.js";
import { linkToRecordings } from "./history_links.js";
import { HostActions } from "./host_actions.js";
import { Identity, keyring, roomUrl, socketUrl } from "./identity.js";
import { reportHovering } from "./input.js";
import { preparePanels } from "./panels.js";
import { offerRename, seenPlayers, showPlayers } from "./players.js";
import { SettingsPanel } from "./settings.js";
import { offerSharing } from "./share.js";
import { listenForShortcuts } from "./shortcuts.js";
import { dismissHint, showRefusal, showSaving, showStatus, showToast } from "./status.js";
import { Toolbar } from "./toolbar.js";
import { Undo } from "./undo.js";
import { View } from "./view.js";

/** @import { Refusal, ServerMessage, Welcome } from "./messages.js" */

const identity = new Identity();
const screen = {
    name: "Screen",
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
const settings = new SettingsPanel((command) => connection.command(command));
const drawing = new Drawing(view, toolbar, () => {
    dismissHint();
    return connection.beginStroke();
});
const undo = new Undo(
    (command) => connection.command(command),
    (player) => seenPlayers.get(player)?.name ?? `Player ${player}`,
    () => drawing.cancel(),
);
const hostActions = new HostActions(
    (message) => connection.send(message),
    (message, progress) => undo.request(message, progress),
);
const feed = new Feed(connection, view, ({ tick }) => {
    hostActions.tick = tick;
    showStatus("live");
});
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
    settings.enter(welcome);
    undo.stopWaiting();
    showSaving({ ok: true });
}

/** @param {ServerMessage} message */
function onMessage(message) {
    drawing.hear(message);
    undo.hear(message);
    hostActions.hear(message);
    feed.hear(message);
    if (message.type === "welcome") {
        enter(message);
    } else if (message.type === "players") {
        showPlayers(message, me);
        hostActions.offer(seenPlayers);
    } else if (message.type === "saving") {
        showSaving(message);
    } else if (message.type === "settings") {
        settings.show(message.settings);
    } else if (message.type === "error") {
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
        showStatus("closed", cause?.message);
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

reportHovering(view, (message) => connection.send(message));
linkToRecordings();
offerSharing(identity, connection);
listenForShortcuts();
preparePanels();
const windButton = byId("wind-button", HTMLButtonElement);
windButton.addEventListener("click", () => {
    const showsWind = windButton.getAttribute("aria-pressed") !== "true";
    windButton.setAttribute("aria-pressed", String(showsWind));
    view.showWind(showsWind);
    if (showsWind && settings.isCalm) {
        showToast("The air is still. A host can raise the wind in the settings.");
    }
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
