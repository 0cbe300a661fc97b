// The rows for many rooms on one core, for how soon a stroke shows, and for memory.
import { waitUntil } from "../../e2e/support/server.js";
import { shared } from "../row.js";
import {
    coresOf,
    FULL_RATE,
    LONGEST_STROKE_MS,
    load,
    makeRooms,
    pin,
    residentMegabytes,
    strokeMs,
    withServer,
} from "./load.js";

const ROOMS = 100;

/** @typedef {import("./load.js").Server} Server */

/** @param {Server} server */
export async function awaitRest(server) {
    await waitUntil("every room to unload", async () =>
        (await server.request("GET", "/api/rooms")).body.rooms.every(({ loaded }) => !loaded),
    );
}

/**
 * The window takes in each room's first periodic snapshot, at 20 s.
 * @param {number} count
 * @param {string} pack
 * @param {string} mode
 */
const fillRooms = (count, pack, mode) =>
    withServer(async (server) => {
        pin(server);
        const emptyMegabytes = residentMegabytes(server);
        const guests = await makeRooms(server, "room", count, { materials: { base: pack } });
        const report = await load(server, { ...guests, mode, "warm-up": 10, seconds: 12 });
        return { ...report, emptyMegabytes };
    });

const inLockstep = shared(() => fillRooms(ROOMS, "classic", "lockstep"));
const onDeltas = shared(() => fillRooms(ROOMS, "classic", "delta"));

const isCarried = (report) =>
    report.slowest_ticks_per_second >= FULL_RATE &&
    report.dropped === 0 &&
    strokeMs(report, "p99") <= LONGEST_STROKE_MS;

const describe = (report) =>
    `slowest room ${report.slowest_ticks_per_second.toFixed(1)} ticks/s, ` +
    `${report.dropped} dropped, stroke p99 ${strokeMs(report, "p99").toFixed(0)} ms`;

/** To the nearest ten, by halving. */
async function countStandardRooms() {
    let [carried, tooMany, note] = [0, 160, "none"];
    while (tooMany - carried > 10) {
        const count = (carried + tooMany) / 2;
        const report = await fillRooms(count, "standard", "lockstep");
        if (isCarried(report)) {
            [carried, note] = [count, describe(report)];
        } else {
            tooMany = count;
        }
    }
    return { value: carried, baseline: ROOMS, note };
}

/**
 * @param {string} name
 * @param {typeof inLockstep} fill
 * @returns {import("../row.js").Row}
 */
const coreRow = (name, fill) => ({
    name,
    unit: "cores",
    over: "one core",
    target: 1,
    async measure(run) {
        const report = await fill(run);
        const note = describe(report);
        return { value: coresOf(report), baseline: 1, hasFailed: !isCarried(report), note };
    },
});

/**
 * @param {string} name
 * @param {string} mode
 * @returns {import("../row.js").Row}
 */
const strokeRow = (name, mode) => ({
    name,
    unit: "ms, p99",
    over: "the limit",
    target: 1,
    async measure() {
        const flags = { viewers: 100, painters: 8, mode, "warm-up": 1, seconds: 4 };
        const report = await withServer((server) => load(server, flags));
        return {
            value: strokeMs(report, "p99"),
            baseline: 50,
            note: `median ${strokeMs(report, "p50").toFixed(0)} ms of ${report.strokes} strokes`,
        };
    },
});

/** @type {import("../row.js").Row[]} */
export const rows = [
    coreRow("rooms", inLockstep),
    coreRow("rooms-deltas", onDeltas),
    {
        name: "rooms-standard",
        unit: "a core",
        over: "the goal for classic rooms",
        isMoreBetter: true,
        runs: 1,
        measure: countStandardRooms,
    },
    strokeRow("stroke", "lockstep"),
    strokeRow("stroke-deltas", "delta"),
    {
        name: "room-memory",
        unit: "MB",
        over: "the limit",
        target: 1,
        async measure(run) {
            const { server_rss_bytes: bytes, emptyMegabytes } = await onDeltas(run);
            return { value: (bytes / 1e6 - emptyMegabytes) / ROOMS, baseline: 4 };
        },
    },
];
