// The row in which Chromium and Firefox follow one busy room in lockstep, for ten minutes or
// $FOLLOWING_SECONDS.
import { setTimeout as sleep } from "node:timers/promises";
import { launchBrowser, PHONE, visit } from "../../e2e/support/browser.js";
import { openInFirefox } from "../../e2e/support/firefox.js";
import { openRoom, rect } from "../../e2e/support/room.js";
import { waitUntil } from "../../e2e/support/server.js";
import { withScope } from "./scope.js";

const SECONDS = Number(process.env.FOLLOWING_SECONDS ?? 600);
const BEAT_MS = 50;
const BEATS_A_DEED = 10;
/** By then the scene is in ruins, and the next takes its place. */
const BEATS_A_SCENE = 400;
const SCENES = ["workshop", "demolition", "workshop", "harbour", "workshop", "volcano", "aquarium"];
const POURED = ["sand", "water", "oil", "salt"];
const LEAST_VERIFIED = 0.95;

/** What the host does in turn, each at another place. */
const DEEDS = [
    () => [{ type: "poke", x: 385, y: 30 }], // a switch of the workshop's adder
    (x) => [rect("wood", x, 4, 24, 10, { replace: true }), { type: "loosen", x, y: 4 }],
    (x) => [{ type: "heat", points: [[x, 300]], radius: 30, amount: 900 }],
    (x) => [rect("lava", x, 120, 12, 12)],
    () => [{ type: "undo" }],
    (x) => [rect("stone", x, 4, 14, 14, { replace: true }), { type: "loosen", x, y: 4 }],
    (x) => [{ type: "blast", x, y: 280, radius: 24 }],
    (x) => [{ type: "push", points: [[x, 330]], radius: 20, velocity: [150, -300] }],
    (x) => [rect("dynamite", x, 230, 6, 6), rect("fire", x, 226, 6, 4)],
];

/** Runs in the page. A leap of over a second, as to a fresh snapshot, verifies nothing. */
function countVerified() {
    const canvas = document.querySelector("#world");
    document.body.style.display = "none"; // painting it in software would cost more than all else
    window.followed = { ticks: 0, hasLeft: false };
    let last = Number(canvas.dataset.tick);
    new MutationObserver(() => {
        const tick = Number(canvas.dataset.tick);
        window.followed.hasLeft ||= canvas.dataset.mode !== "lockstep";
        window.followed.ticks += tick - last <= 60 ? tick - last : 0;
        last = tick;
    }).observe(canvas, { attributeFilter: ["data-tick"] });
}

const modeOfPage = () => document.querySelector("#world").dataset.mode;

const reportOfPage = () => ({
    ...window.followed,
    resyncs: Number(document.querySelector("#world").dataset.resyncs),
});

function act(host, painters, beat) {
    painters.forEach((painter, i) => {
        const x = (i * 160 + beat * (i + 2)) % 640;
        painter.post({ type: "brush", material: POURED[i], points: [[x, 15]] });
    });
    if (beat % BEATS_A_SCENE === 0) {
        host.post({ type: "scene", scene: SCENES[(beat / BEATS_A_SCENE) % SCENES.length] });
    } else if (beat % BEATS_A_DEED === 0) {
        const deed = beat / BEATS_A_DEED;
        for (const command of DEEDS[deed % DEEDS.length](20 + ((deed * 137) % 580))) {
            host.post(command);
        }
    }
}

/** Gives the ticks that passed, and what the host was answered. */
async function keepBusy(room) {
    const host = await room.join({ key: room.key, mode: "off" });
    const painters = await Promise.all(POURED.map(() => room.join({ mode: "off" })));
    const tickNow = () => painters[0].apply(rect("empty", 0, 0, 1, 1));
    const firstTick = await tickNow();
    for (let beat = 1, endMs = performance.now() + 1000 * SECONDS; performance.now() < endMs; ) {
        act(host, painters, beat++);
        await sleep(BEAT_MS);
    }
    return {
        ticks: (await tickNow()) - firstTick,
        undos: host.messages.filter(({ cause }) => cause === "undo").length,
        refusals: host.messages.filter(({ type }) => type === "error").map(({ code }) => code),
    };
}

/** @param {import("./scope.js").Scope} scope */
async function measureFollowing(scope) {
    const room = await openRoom(scope, { width: 640, height: 360, scene: SCENES[0] });
    const url = `${room.server.url}r/${room.name}?mode=lockstep`;
    const inFirefox = await openInFirefox(scope, url);
    const browser = await launchBrowser();
    scope.after(() => browser.close());
    const { page } = await visit(scope, browser, url, { device: PHONE });
    const pages = [
        { name: "Chromium", run: (action) => page.evaluate(action) },
        { name: "Firefox", run: inFirefox },
    ];
    for (const { name, run } of pages) {
        await waitUntil(`${name} to step`, async () => (await run(modeOfPage)) === "lockstep");
    }
    await Promise.all(pages.map(({ run }) => run(countVerified)));

    const { ticks, undos, refusals } = await keepBusy(room);
    const reports = await Promise.all(
        pages.map(async ({ name, run }) => ({ name, ...(await run(reportOfPage)) })),
    );
    const note = [
        ...reports.map(
            (it) =>
                `${it.name} verified ${it.ticks} with ${it.resyncs} resyncs` +
                (it.hasLeft ? " and left lockstep" : ""),
        ),
        `${undos} undos`,
        `${refusals.length} refusals ${[...new Set(refusals)]}`.trim(),
    ].join(", ");
    const hasFollowed = (it) =>
        it.ticks > LEAST_VERIFIED * ticks && it.resyncs === 0 && !it.hasLeft;
    if (!reports.every(hasFollowed)) {
        throw new Error(`of ${ticks} ticks, ${note}\n${room.server.log}`);
    }
    return { value: Math.min(...reports.map((it) => it.ticks)), baseline: ticks, note };
}

/** @type {import("../row.js").Row[]} */
export const rows = [
    {
        name: "following",
        unit: "ticks",
        over: "the room's",
        runs: 1,
        isMoreBetter: true,
        measure: () => withScope(measureFollowing),
    },
];
