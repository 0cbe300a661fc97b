// The host's section of the share panel: who can join, and replacing the room's keys.

import { ask } from "../../shared/api.js";
import { create } from "../../shared/dom.js";
import { keyStore, room, root } from "../../shared/identity.js";
import { createLinkField } from "../../shared/link_field.js";
import { showRefusal, showToast } from "../status.js";

/** @import { Connection } from "../stream/connection.js" */
/** @import { Access } from "./share.js" */
/** @typedef {(wish: object) => Promise<void>} Change */

const VISIBILITIES = {
    public: "Public, in the lobby",
    unlisted: "Unlisted, by link",
    invite: "Invite-only",
};

/**
 * Puts a question in `place`, since each of these puts people out of the room.
 * @param {HTMLElement} place
 * @param {string} question
 * @param {string} answer
 * @returns {Promise<boolean>}
 */
function confirmIn(place, question, answer) {
    const before = [...place.children];
    const [yes, no] = [create("button", "sure", answer), create("button", "", "Cancel")];
    place.replaceChildren(create("p", "", question), yes, no);
    no.focus();
    return new Promise((resolve) => {
        for (const button of [yes, no]) {
            button.addEventListener("click", () => {
                place.replaceChildren(...before);
                place.querySelector("button")?.focus();
                resolve(button === yes);
            });
        }
    });
}

/**
 * @param {string} label
 * @param {string} question
 * @param {() => void} replace
 */
function createReplacer(label, question, replace) {
    const button = create("button", "", label);
    const place = create("div", "question", button);
    button.addEventListener("click", async () => {
        if (await confirmIn(place, question, "Replace it")) {
            replace();
        }
    });
    return place;
}

/**
 * @param {Access} access
 * @param {Change} change
 */
function describeVisibility(access, change) {
    const options = Object.entries(VISIBILITIES).map(([value, text]) => new Option(text, value));
    const select = create("select", "", ...options);
    Object.assign(select, { id: "share-visibility", value: access.visibility });
    const label = Object.assign(create("label", "", "Access"), { htmlFor: select.id });
    const place = create("div", "question");
    select.addEventListener("change", async () => {
        const visibility = select.value;
        const question = "Everyone else here is put out, until you send them the new link.";
        place.replaceChildren();
        if (visibility !== "invite" || (await confirmIn(place, question, "Make it invite-only"))) {
            await change({ visibility });
        }
        select.value = access.visibility;
        document.getElementById(select.id)?.focus();
    });
    return [create("div", "field", label, select), place];
}

/**
 * Folded away, since the QR code above it is often on a projector or a stream.
 * @param {Access} access
 * @param {Change} change
 */
function describeHostLink({ admin, visibility }, change) {
    const link = new URL(`r/${room}#key=${encodeURIComponent(keyStore.hostKey() ?? "")}`, root);
    const elements = admin
        ? [
              create(
                  "small",
                  "",
                  "You are here as the admin. Replace the room's own link to get one.",
              ),
          ]
        : [
              createLinkField("Host", link),
              create("small", "", "Whoever has it can clear, rewind or delete this room."),
          ];
    const loss = visibility === "invite" ? "host link and invite stop" : "host link stops";
    const question = `The old ${loss} working, and other hosts lose their role.`;
    const replacer = createReplacer("New host link", question, () =>
        change({ new_host_key: true }),
    );
    return create(
        "details",
        "",
        create("summary", "", "Your host link (secret)"),
        ...elements,
        replacer,
    );
}

/**
 * @param {Access} access
 * @param {Connection} connection
 * @param {(access: Access) => Promise<void>} show
 */
export function describeControls(access, connection, show) {
    /** @type {Change} */
    async function change(wish) {
        // It would be closed for its old key, perhaps before the new one has come.
        const mustRejoin = "new_host_key" in wish;
        if (mustRejoin) {
            connection.close();
        }
        try {
            /** @type {Access} */
            const changed = await ask(`rooms/${room}/access`, wish);
            if (changed.host_key) {
                keyStore.hold("key", changed.host_key);
                keyStore.confirm(changed.host_key);
                showToast("The room has a new host link, which this browser remembers.");
            }
            await show({ ...changed, admin: changed.admin && !changed.host_key });
        } catch (error) {
            showRefusal(/** @type {Error} */ (error).message);
        }
        if (mustRejoin) {
            connection.open();
        }
    }

    /** @type {HTMLElement[]} */
    const elements = describeVisibility(access, change);
    if (access.visibility === "invite") {
        if (!access.invite_key) {
            elements.push(create("small", "", "Only the host who made the invite can see it."));
        }
        const question = "The old invite stops working, and those who came with it are put out.";
        elements.push(createReplacer("New invite", question, () => change({ new_invite: true })));
    }
    return [...elements, describeHostLink(access, change)];
}
