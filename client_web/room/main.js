// A room's page: connects its modules.

import { RULES_CLASSIC } from "../shared/constants.js";
import { byId } from "../shared/dom.js";
import { HeatView } from "../shared/heat/heat_view.js";
import { Identity, keyStore, socketUrl } from "../shared/identity.js";
import { ignoreKeysWhileComposing } from "../shared/keys.js";
import { offerLanguages } from "../shared/language/switch.js";
import { t } from "../shared/language.js";
import { explain } from "../shared/refusals.js";
import { offerChat } from "./chat/chat_loader.js";
import { isCleanView } from "./clean_view.js";
import { prepareExportPanel } from "./export_panel.js";
import { followScene, hideHint, noteStroke } from "./first_minute.js";
import { linkToRecordings } from "./history_links.js";
import { HostPanelLoader } from "./host/panel_loader.js";
import { offerCard } from "./materials/card_loader.js";
import { UpgradeOffer } from "./materials/upgrade_offer.js";
import { offerMeasuring } from "./measuring/loader.js";
import { OnDemand, rulesIn } from "./on_demand.js";
import { preparePanels } from "./panels.js";
import { offerRename, personOf, seenPlayers, showPlayers } from "./players.js";
import { Redo } from "./redo.js";
import { isRemoval, Removal } from "./removal.js";
import { Restrictions } from "./restrictions.js";
import { WorkbenchLoader } from "./select/workbench_loader.js";
import { prepareHostLinkOffer } from "./share/host_link.js";
import { offerSharing } from "./share/share.js";
import { listenForShortcuts } from "./shortcuts.js";
import { followSpeed } from "./speed_notice.js";
import { asSentence, showRefusal, showSaving, showStatus, showToast } from "./status.js";
import { Connection } from "./stream/connection.js";
import { PictureSource } from "./stream/picture_source.js";
import { WaitingNotice } from "./stream/waiting_notice.js";
import { Drawing } from "./tools/drawing.js";
import { retakeHold } from "./tools/hand_tools.js";
import { reportHovering } from "./tools/pointers.js";
import { isInVain, StrokeResults } from "./tools/stroke_results.js";
import { Toolbar } from "./tools/toolbar.js";
import { Undo } from "./undo.js";
import { UndoCountdown } from "./undo_countdown.js";
import { View } from "./view/view.js";

/** @import { Refusal, ServerMessage, Welcome } from "../shared/messages.js" */

const identity = new Identity();
const screen = {
    name: "Screen",
    role: "viewer",
    get invite() {
        return identity.invite;
    },
};
const view = new View();
const toolbar = new Toolbar(hideHint);
const heatView = new HeatView(
    (showsHeat) => {
        view.showsHeat = showsHeat;
    },
    () => upgradeOffer.show(),
);
const connection = new Connection(socketUrl, isCleanView ? screen : identity, {
    onMessage,
    onFrame: (frame) => pictures.push(frame),
    onQuiet,
    onDrop,
    onWaiting: () => waitingNotice.update(),
    onLoss: (lost, why) => {
        waitingNotice.tellOfLoss(lost, why);
        view.previews.forget(lost);
    },
});
/** @type {WaitingNotice} */
const waitingNotice = new WaitingNotice(connection);
const restrictions = new Restrictions(toolbar);
const countdown = new UndoCountdown();
const results = new StrokeResults((stroke) => countdown.restart(stroke));
const redo = new Redo(beginStroke);
const drawing = new Drawing(
    view,
    toolbar,
    beginStroke,
    (stroke) => undo.takeBack(stroke),
    (message) => connection.send(message),
);
const workbench = new WorkbenchLoader({
    view,
    toolbar,
    beginStroke,
    ask: (message) => connection.send(message),
    terms: () => restrictions.terms,
});
/** @type {Undo} */
const undo = new Undo(
    (command) => redo.noteRequest(command, connection.command(command)),
    (player) => seenPlayers.get(player)?.name ?? t`Someone`,
    () => drawing.cancel(),
);
const chat = offerChat(connection, view);
const speedControls = new OnDemand({
    styleSheet: "speed_controls",
    isCalledFor: (message) =>
        rulesIn(message)?.controls || (message.type === "readings" && message.question),
    make: async () =>
        new (await import("./speed/speed_controls.js")).SpeedControls(
            (command) => connection.command(command),
            (message, progress) => undo.request(message, progress),
        ),
});
const screenExtras = new OnDemand({
    styleSheet: "screen",
    isCalledFor: () => /[?&](cursors|join|transparent)=/.test(location.search),
    make: async () => new (await import("./screen/screen.js")).Screen(view),
});
const hostPanel = new HostPanelLoader({
    loadChat: () => chat.load(),
    view,
    toolbar,
    ask: (message) => connection.send(message),
    send: (message) => connection.act(message),
    command: (command) => connection.command(command),
    request: (message, progress) => undo.request(message, progress),
});
/** @type {UpgradeOffer} */
const upgradeOffer = new UpgradeOffer(async () =>
    (await hostPanel.openMaterials()).goBackToClassic(),
);
toolbar.onNothingFound = () => upgradeOffer.show();
const measuring = offerMeasuring({ view, toolbar, command: (it) => connection.command(it) });
const pictures = new PictureSource(connection, view, onPicture);
const removal = new Removal(connection, offerSharing(identity));
let isCalm = true;
let me = "";
let isFirstPicture = true;
let listedMaterials = "";

/** @returns {import("./tools/stroke_results.js").Sender} */
function beginStroke() {
    noteStroke();
    const send = redo.follow(results.follow(connection.beginStroke()));
    return (command) => (restrictions.permits(command) ? send(command) : undefined);
}

/** @param {Welcome} welcome */
function enter(welcome) {
    me = personOf(welcome);
    isFirstPicture = true;
    keyStore.confirm(connection.key);
    document.title = `${welcome.room.title} · Sandtable`;
    byId("title", HTMLElement).textContent = welcome.room.title;
    view.setRoom(welcome.room);
    document.body.style.setProperty("--aspect", String(welcome.room.width / welcome.room.height));
    const hasHeat = welcome.rules_version > RULES_CLASSIC;
    heatView.followWorld(hasHeat);
    // Listing the same ones again would lose the search, the open tab and the focus.
    if (JSON.stringify(welcome.materials) !== listedMaterials) {
        listedMaterials = JSON.stringify(welcome.materials);
        toolbar.setMaterials(welcome.materials, hasHeat);
    }
    removal.end();
    undo.stopWaiting();
    showSaving({ ok: true });
}

/** @param {ServerMessage} message */
function onMessage(message) {
    if (undo.refusesUnasked(message)) {
        return;
    }
    drawing.handle(message);
    results.handle(message);
    countdown.handle(message);
    undo.handle(message);
    redo.handle(message);
    workbench.handle(message);
    restrictions.handle(message);
    hostPanel.handle(message);
    upgradeOffer.handle(message);
    followScene(message);
    for (const part of isCleanView ? [screenExtras] : [chat, speedControls, measuring]) {
        part.handle(message);
    }
    if ((message.type === "welcome" || message.type === "you") && !isCleanView) {
        keyStore.hasHostRole = hostPanel.isHost;
    }
    pictures.handle(message);
    followSpeed(message);
    if (message.type === "welcome" || message.type === "settings") {
        isCalm = message.settings.wind === 0;
        toolbar.temperature.ambient = Number(message.settings.ambient ?? 0);
    }
    if (message.type === "welcome") {
        enter(message);
    } else if (message.type === "players") {
        showPlayers(message, me);
    } else if (message.type === "saving") {
        showSaving(message);
    } else if (
        message.type === "error" &&
        !isRemoval(message) &&
        !isInVain(message) &&
        !upgradeOffer.expects(message)
    ) {
        showRefusal(explain(message));
    }
}

function onPicture() {
    showStatus("live");
    if (isFirstPicture) {
        isFirstPicture = false;
        retakeHold();
    }
}

/** @param {boolean} isQuiet */
function onQuiet(isQuiet) {
    if (isQuiet) {
        pictures.markStale();
        showStatus("reconnecting", t`The server is not answering. Trying again…`);
    }
}

/**
 * @param {Refusal | undefined} cause
 * @param {boolean} willRetry
 */
function onDrop(cause, willRetry) {
    pictures.stop();
    undo.stopWaiting();
    if (cause?.code === "bad_key") {
        removal.tryAnotherKey();
    } else if (willRetry) {
        showStatus(
            "reconnecting",
            cause ? asSentence(explain(cause)) : t`The connection is lost. Trying again…`,
        );
        removal.stopIfRoomIsGone();
    } else if (cause) {
        removal.show(cause);
        restrictions.leave();
    }
}

reportHovering(view, (message) => {
    // Thousands of mice would be thousands of messages, for the 20 cursors that a room shows.
    if (!pictures.isCrowded || hostPanel.isHost) {
        connection.send(message);
    }
});
linkToRecordings();
prepareExportPanel();
prepareHostLinkOffer();
ignoreKeysWhileComposing();
offerLanguages();
listenForShortcuts();
preparePanels();
offerCard(toolbar, async (name, isNew) => (await hostPanel.openMaterials()).edit(name, isNew));
const windButton = byId("wind-button", HTMLButtonElement);
windButton.addEventListener("click", () => {
    const showsWind = windButton.getAttribute("aria-pressed") !== "true";
    windButton.setAttribute("aria-pressed", String(showsWind));
    view.showWind(showsWind);
    if (showsWind && isCalm) {
        showToast(t`The air is still. A host can raise the wind.`);
    }
});

// On a slow link the buttons work long before there is a picture. What follows may connect.
await pictures.load().catch((error) => {
    showStatus("closed", t`The page's WebAssembly did not load. Reload to try again.`);
    throw error;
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
