// The host's panel, under Players: all who have been here, or those who drew at one place.

import {
    MAX_BRUSH_RADIUS,
    REVERT_REACH_MINUTES,
    ROSTER_PAGE_PLAYERS,
    TICKS_PER_SECOND,
} from "../../shared/constants.js";
import { byId, create } from "../../shared/dom.js";
import { language, t } from "../../shared/language.js";
import { holds } from "../../shared/text_search.js";
import { nameOf } from "../../shared/world/cursors.js";
import { announce } from "../announce.js";
import { MAX_NAME_LENGTH, personOf } from "../players.js";
import { circlePath } from "../tools/tool.js";
import { PlayerCard, showPerson } from "./player_card.js";

/** @import { PanelContext } from "./host_panel.js" */
/** @import { Pointing } from "./pointing.js" */
/** @import { Member, Players, ServerMessage } from "../../shared/messages.js" */

const ASK_AFTER_MS = 400;
const FINGER_PIXELS = 20;
const LEAST_RADIUS = 2;
const NOBODY_DREW = t`Nobody drew right there in the last ${REVERT_REACH_MINUTES} minutes. What falls or flows was poured somewhere else: ask again higher up, or watch the replay under History.`;

/** @param {number} ticks */
function ago(ticks) {
    const seconds = Math.max(1, Math.round(ticks / TICKS_PER_SECOND));
    return seconds < 60 ? t`${seconds} s ago` : t`${Math.round(seconds / 60)} min ago`;
}

export class PlayersTab {
    #context;
    #card;
    #list = byId("roster-list", HTMLElement);
    #search = byId("roster-search", HTMLInputElement);
    #onlyBanned = false;
    /** @type {Map<string, Member & { arrival: number }>} By person. `player` is the newest tab. */
    #known = new Map();
    /** @type {Map<number, string>} The person of each tab. */
    #people = new Map();
    /** @type {Map<string, HTMLElement>} Kept, so that a row survives under a finger or the focus. */
    #rows = new Map();
    /** @type {Map<string, string> | undefined} When each drew at the place asked about. */
    #drewThere;
    #me = "";
    #isOwner = false;
    #isFrozen = false;
    #isWatched = false;
    #mostRows = ROSTER_PAGE_PLAYERS;
    /** How many the room knows that fit the search. */
    #total = 0;
    #askTimer = 0;

    /**
     * @param {PanelContext} context
     * @param {Pointing} pointing
     */
    constructor(context, pointing) {
        this.#context = context;
        this.#card = new PlayerCard(context);
        this.#search.maxLength = MAX_NAME_LENGTH;
        this.#search.addEventListener("input", () => this.#startList());
        const banned = byId("roster-banned", HTMLElement);
        banned.addEventListener("click", () => {
            this.#onlyBanned = !this.#onlyBanned;
            banned.setAttribute("aria-pressed", String(this.#onlyBanned));
            this.#startList();
        });
        byId("roster-more", HTMLElement).addEventListener("click", () => {
            // The newest have come without a gap, as many as there are rows.
            const numbers = this.#matches().map(({ player }) => player);
            this.#ask(numbers.sort((a, b) => b - a)[this.#mostRows - 1]);
            this.#mostRows += ROSTER_PAGE_PLAYERS;
        });
        byId("who-done", HTMLElement).addEventListener("click", () => {
            this.#startList();
            byId("who", HTMLElement).focus();
        });
        byId("card-back", HTMLElement).addEventListener("click", () => {
            const row = this.#rows.get(this.#personOnCard);
            this.#card.turnTo(undefined);
            row?.querySelector("button")?.focus();
        });

        const radius = () => {
            const cells = Math.round(FINGER_PIXELS / context.view.pixelsPerCell);
            return Math.max(LEAST_RADIUS, Math.min(cells, MAX_BRUSH_RADIUS));
        };
        pointing.offer(byId("who", HTMLElement), {
            name: "Who drew here?",
            help: t`Press the place where it was drawn.`,
            sketch: (_, to) => circlePath(to, radius()),
            act: (_, [x, y]) => context.send({ type: "who", x, y, radius: radius(), people: true }),
        });
    }

    get #personOnCard() {
        return this.#people.get(this.#card.player ?? 0) ?? "";
    }

    /** @param {boolean} isWatched The list is kept current only while it can be seen. */
    watch(isWatched) {
        this.#isWatched = isWatched;
        this.#card.turnTo(undefined);
        this.#startList();
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#me = personOf(message);
            this.#isOwner = message.owner;
            this.#isFrozen = message.rules.frozen;
        } else if (message.type === "room") {
            this.#isFrozen = message.frozen;
            this.#askSoon(); // the end of a freeze ends "Let draw"
        } else if (message.type === "players") {
            this.#notePresent(message);
        } else if (message.type === "player") {
            this.#learn([message]);
            this.#askSoon(); // that told of one tab only
        } else if (message.type === "roster") {
            this.#learn(message.players);
            this.#total = message.total;
        } else if (message.type === "who") {
            this.#learn(message.players);
            this.#showWhoDrew(message.players);
        } else {
            return;
        }
        this.#show();
    }

    /** @param {Member[]} members */
    #learn(members) {
        for (const member of members) {
            const person = personOf(member);
            // A tab is someone else once it takes the host's link, or as a host another name.
            const former = this.#people.get(member.player) ?? person;
            if (former !== person) {
                this.#known.delete(former);
            }
            this.#people.set(member.player, person);
            const known = this.#known.get(person) ?? { ...member, arrival: member.player };
            const player = Math.max(known.player, member.player);
            this.#known.set(person, { ...known, ...member, player });
        }
    }

    /** @param {Players} message In a crowd it names only some. */
    #notePresent({ count, players }) {
        if (count === players.length) {
            for (const member of this.#known.values()) {
                member.present = false;
            }
        }
        this.#learn(players.map((player) => ({ ...player, present: true })));
        this.#askSoon();
    }

    /** @param {(Member & { tick: number })[]} members */
    #showWhoDrew(members) {
        const now = Number(this.#context.view.canvas.dataset.tick);
        this.#drewThere = new Map(
            members.map((member) => [personOf(member), t`drew ${ago(now - member.tick)}`]),
        );
        announce(
            members.length > 0
                ? t`${new Intl.ListFormat(language, { type: "conjunction", style: "narrow" }).format(members.map(nameOf))} drew there.`
                : NOBODY_DREW,
        );
        if (members.length === 1) {
            this.#open(members[0].player);
        }
    }

    #startList() {
        this.#drewThere = undefined;
        this.#mostRows = ROSTER_PAGE_PLAYERS;
        this.#askSoon();
        this.#show();
    }

    #askSoon() {
        if (this.#isWatched && !this.#askTimer) {
            this.#ask();
            this.#askTimer = setTimeout(() => {
                this.#askTimer = 0;
                this.#ask();
            }, ASK_AFTER_MS);
        }
    }

    /** @param {number} [before] */
    #ask(before) {
        const search = this.#search.value.trim() || undefined;
        if (this.#isWatched) {
            this.#context.ask({
                type: "roster",
                people: true,
                search,
                banned: this.#onlyBanned || undefined,
                before,
            });
        }
    }

    /** Those who are here come first, in order of arrival, so that a newcomer shifts no row above. */
    #matches() {
        if (this.#drewThere) {
            return [...this.#drewThere.keys()].flatMap((person) => this.#known.get(person) ?? []);
        }
        const query = this.#search.value.trim();
        const found = [...this.#known.values()]
            .filter((each) => holds(nameOf(each), query))
            .filter(({ banned }) => banned || !this.#onlyBanned)
            .sort((a, b) => a.arrival - b.arrival);
        return [
            ...found.filter(({ present }) => present),
            ...found.filter(({ present }) => !present).reverse(),
        ];
    }

    #show() {
        if (!this.#isWatched) {
            return;
        }
        const matches = this.#matches();
        const shown = matches.slice(0, this.#mostRows);
        this.#rows = new Map(shown.map((member) => [personOf(member), this.#rowOf(member)]));
        const rows = [...this.#rows.values()];
        for (const old of [...this.#list.children].filter(
            (row) => !rows.some((each) => each === row),
        )) {
            old.remove();
        }
        rows.forEach((row, i) => {
            if (this.#list.children[i] !== row) {
                this.#list.insertBefore(row, this.#list.children[i] ?? null);
            }
        });

        const isWho = this.#drewThere !== undefined;
        byId("who-head", HTMLElement).hidden = !isWho;
        byId("roster-finder", HTMLElement).hidden = isWho;
        byId("roster-more", HTMLElement).hidden =
            isWho || Math.max(this.#total, matches.length) <= this.#mostRows;
        const empty = byId("roster-empty", HTMLElement);
        empty.hidden = shown.length > 0;
        empty.textContent = isWho ? NOBODY_DREW : t`Nobody found.`;

        const member = this.#known.get(this.#personOnCard);
        if (member) {
            const outranksMe = member.role === "host" && !this.#isOwner;
            this.#card.show(
                member,
                this.#remarkOn(member),
                personOf(member) !== this.#me && !outranksMe,
            );
        }
    }

    /** @param {Member} member */
    #remarkOn(member) {
        const person = personOf(member);
        return this.#drewThere?.get(person) ?? (person === this.#me ? t`you` : undefined);
    }

    /** @param {Member} member */
    #rowOf(member) {
        const row = this.#rows.get(personOf(member)) ?? this.#newRow(member);
        const [person, choose] = row.querySelectorAll("button");
        showPerson(person, member, this.#remarkOn(member));
        choose.hidden = !(this.#isFrozen && member.present && member.role === "painter");
        choose.setAttribute("aria-pressed", String(member.chosen === true));
        choose.setAttribute("aria-label", t`Let draw: ${nameOf(member)}`);
        return row;
    }

    /** @param {Member} member Whatever is done to one of a person's tabs is done to all. */
    #newRow(member) {
        const { player } = member;
        const person = create("button", "person");
        person.addEventListener("click", () => this.#open(player));
        const choose = create("button", "choose", t`Let draw`);
        choose.addEventListener("click", () => {
            this.#context.send({
                type: "player",
                player,
                chosen: !this.#known.get(personOf(member))?.chosen,
            });
        });
        return create("li", "row", person, choose);
    }

    /** @param {number} player */
    #open(player) {
        this.#card.turnTo(player);
        this.#show();
        byId("card-back", HTMLElement).focus();
    }
}
