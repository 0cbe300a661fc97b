// Shows a player what a host's rules leave them. It is the server that enforces the rules.

import { byId, create } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { showNotice, showToast } from "./status.js";

/** @import { ClientMessage, Region, Rules, ServerMessage, Standing } from "../shared/messages.js" */
/** @import { Toolbar } from "./tools/toolbar.js" */

const REFILL_EVERY_MS = 250;

/** @param {Region[]} regions */
function showRegions(regions) {
    const boxes = regions.map((region, i) => {
        const label = regions.length > 1 ? t`Protected ${i + 1}` : t`Protected`;
        const box = create("div", "", create("span", "", label));
        for (const [name, value] of Object.entries(region)) {
            box.style.setProperty(`--${name}`, String(value));
        }
        return box;
    });
    byId("regions", HTMLElement).replaceChildren(...boxes);
}

/** @param {boolean} isWatching */
function dimTools(isWatching) {
    document.body.classList.toggle("watching", isWatching);
    for (const id of ["tools", "materials"]) {
        byId(id, HTMLElement).setAttribute("aria-disabled", String(isWatching));
    }
}

/**
 * @param {Rules} rules
 * @param {Standing} standing
 * @param {string | undefined} barredChoice
 */
function noticeFor({ frozen }, { role, may_draw }, barredChoice) {
    if (role === "viewer") {
        return t`You are watching. A host can let you draw.`;
    }
    if (!may_draw) {
        return t`A host has frozen drawing.`;
    }
    if (barredChoice) {
        return t`A host has barred ${barredChoice}. Choose something else.`;
    }
    return frozen && role === "host" ? t`Drawing is frozen for players.` : "";
}

/**
 * What has been gained. What is lost has a notice that stays.
 * @param {Standing} before
 * @param {Standing} now
 */
function tellOfChange(before, now) {
    if (now.role === "host" && before.role !== "host") {
        showToast(t`You are now a co-host. The Host button opens your panel.`);
    } else if (now.may_draw && !before.may_draw) {
        showToast(t`You may draw now.`, { isBrief: true });
    }
}

export class Restrictions {
    #toolbar;
    #meter = byId("paint-meter", HTMLMeterElement);
    #refillTimer = 0;
    /** @type {{ rules: Rules, standing: Standing } | undefined} */
    #state;

    /** @param {Toolbar} toolbar */
    constructor(toolbar) {
        this.#toolbar = toolbar;
        toolbar.onChange = () => this.#showNotice();
    }

    /** What this player may do now, for whoever must know before sending. */
    get terms() {
        const state = this.#state;
        const isMetered = !byId("paint", HTMLElement).hidden;
        const paint = isMetered && state ? this.#meter.value * state.rules.budget : Infinity;
        return state && { ...state, paint };
    }

    /**
     * Whether it is worth sending at all.
     * @param {ClientMessage} command
     */
    permits({ type }) {
        return type === "release" || this.#state?.standing.may_draw !== false;
    }

    /** @param {ServerMessage} message */
    handle(message) {
        if (message.type === "welcome") {
            this.#show(message.rules, message);
            this.#showPaint(message.paint);
        } else if (!this.#state) {
            return;
        } else if (message.type === "room") {
            this.#show(message, this.#state.standing);
        } else if (message.type === "you") {
            tellOfChange(this.#state.standing, message);
            this.#show(this.#state.rules, message);
            this.#showPaint(message.paint);
        } else if (message.type === "ack") {
            this.#showPaint(message.paint);
        }
    }

    /** The page is out of the room for good. */
    leave() {
        this.#state = undefined;
        dimTools(true);
        this.#showNotice();
        this.#showPaint(undefined);
    }

    /**
     * @param {Rules} rules
     * @param {Standing} standing
     */
    #show(rules, standing) {
        this.#state = { rules, standing };
        dimTools(!standing.may_draw);
        showRegions(rules.regions);
        this.#toolbar.restrict(standing.role === "host" ? undefined : rules);
        this.#showNotice();
    }

    #showNotice() {
        const state = this.#state;
        showNotice(
            "restriction",
            state && noticeFor(state.rules, state.standing, this.#toolbar.barredChoice),
        );
    }

    /** @param {number | undefined} paint */
    #showPaint(paint) {
        const { budget = 0, refill = 0 } = this.#state?.rules ?? {};
        clearInterval(this.#refillTimer);
        byId("paint", HTMLElement).hidden = paint === undefined || !this.#state?.standing.may_draw;
        if (paint === undefined) {
            return;
        }
        const since = performance.now();
        const show = () => {
            this.#meter.value = (paint + (refill * (performance.now() - since)) / 1000) / budget;
        };
        if (budget > 0) {
            show();
            this.#refillTimer = setInterval(show, REFILL_EVERY_MS);
        }
    }
}
