// The host's section of the share panel: who can join, and replacing the room's keys.

import { ask } from "../../shared/api.js";
import { confirmAfter, withdrawQuestion } from "../../shared/confirm.js";
import { create } from "../../shared/dom.js";
import { keyStore, room } from "../../shared/identity.js";
import { t } from "../../shared/language.js";
import { createLinkField } from "../../shared/link_field.js";
import { showRefusal, showToast } from "../status.js";
import { downloadHostLink, hostLink, showHostLinkOffer } from "./host_link.js";

/** @import { Access } from "./share.js" */
/** @typedef {(wish: { visibility?: string, new_invite?: boolean, host_key?: string }) => Promise<void>} Change */

const EMBED_WARNING = t`An embed link in OBS or on a web page stops too: give it the new one.`;
/** @type {Record<string, { label: string, question: string, answer: string }>} */
const VISIBILITIES = {
    public: {
        label: t`Public, in the lobby`,
        question: t`Anyone can then find the room in the lobby, and join.`,
        answer: t`Make it public`,
    },
    unlisted: {
        label: t`Unlisted, by link`,
        question: t`Anyone who has the room's address can then join. The lobby does not list it.`,
        answer: t`Make it unlisted`,
    },
    invite: {
        label: t`Invite-only`,
        question: t`Everyone else here is put out, until you send them the new link. ${EMBED_WARNING}`,
        answer: t`Make it invite-only`,
    },
};

/**
 * @param {string} label
 * @param {string} question
 * @param {() => void} replace
 */
function createReplacer(label, question, replace) {
    const button = create("button", "", label);
    button.addEventListener("click", async () => {
        if (await confirmAfter(button, question, t`Replace it`)) {
            replace();
        }
    });
    return button;
}

/**
 * @param {Access} access
 * @param {Change} change
 */
function describeVisibility(access, change) {
    const options = Object.entries(VISIBILITIES).map(([value, it]) => new Option(it.label, value));
    const select = create("select", "", ...options);
    Object.assign(select, { id: "share-visibility", value: access.visibility });
    const label = Object.assign(create("label", "", t`Access`), { htmlFor: select.id });
    const field = create("div", "field", label, select);
    // An arrow key changes a closed list at once, so a choice alone must change nothing.
    select.addEventListener("change", async () => {
        const visibility = select.value;
        if (visibility === access.visibility) {
            withdrawQuestion();
            return;
        }
        const { question, answer } = VISIBILITIES[visibility];
        if (await confirmAfter(field, question, answer, { takesFocus: false })) {
            await change({ visibility });
            document.getElementById(select.id)?.focus();
        }
        if (select.value === visibility) {
            select.value = access.visibility;
        }
    });
    return [field];
}

/**
 * Folded away, since the QR code above it is often on a projector or a stream.
 * @param {Access} access
 * @param {Change} change
 */
function describeHostLink({ admin, visibility }, change) {
    const download = create("button", "", t`Save it as a file`);
    download.addEventListener("click", downloadHostLink);
    const elements = admin
        ? [
              create(
                  "small",
                  "",
                  t`You are here as the admin. Replace the room's own link to get one.`,
              ),
          ]
        : [
              createLinkField(t`Host`, hostLink()),
              create("small", "", t`Whoever has it can clear, rewind or delete this room.`),
              download,
          ];
    const question =
        visibility === "invite"
            ? t`The old host link and invite stop working, and other hosts lose their role. Guests are put out. ${EMBED_WARNING}`
            : t`The old host link stops working, and other hosts lose their role.`;
    const replacer = createReplacer(t`New host link`, question, () =>
        change({ host_key: keyStore.planHostKey() }),
    );
    return create(
        "details",
        "",
        create("summary", "", t`Your host link (secret)`),
        ...elements,
        replacer,
    );
}

/**
 * @param {Access} access
 * @param {(access: Access) => void} show
 */
export function describeControls(access, show) {
    /** @type {Change} */
    async function change(wish) {
        try {
            /** @type {Access} */
            const changed = await ask(`rooms/${room}/access`, wish);
            if (changed.host_key) {
                keyStore.keepNewHostKey(changed.host_key);
                showHostLinkOffer();
                showToast(t`The room has a new host link, which this browser remembers.`);
            }
            show({ ...changed, admin: changed.admin && !changed.host_key });
        } catch (error) {
            // The room may have shown meanwhile that it took the new key.
            if (!wish.host_key || wish.host_key !== keyStore.hostKey()) {
                showRefusal(t`${/** @type {Error} */ (error).message}. It is safe to try again`);
            }
        }
    }

    /** @type {HTMLElement[]} */
    const elements = describeVisibility(access, change);
    if (access.visibility === "invite") {
        if (!access.invite_key) {
            elements.push(create("small", "", t`Only the host who made the invite can see it.`));
        }
        const question = t`The old invite stops working, and those who came with it are put out. ${EMBED_WARNING}`;
        elements.push(createReplacer(t`New invite`, question, () => change({ new_invite: true })));
    }
    return [...elements, describeHostLink(access, change)];
}
