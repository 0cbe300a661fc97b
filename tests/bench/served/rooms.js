// The rows for many rooms on one core, for how soon a stroke shows, and for memory.
import { execFileSync } from "node:child_process";
import { waitUntil } from "../../e2e/support/server.js";
import { shared } from "../row.js";
import { coresOf, load, processStatus, residentMegabytes, withServer } from "./load.js";

const ROOMS = 100;

/** Frames come two ticks apart, so a window can miss a few ticks of a room that keeps up. */
const FULL_RATE = 59.5;

/** @typedef {import("./load.js").Server} Server */

/**
 * Keeps all of its threads, and those to come, to the last core that it may use.
 * @param {Server} server
 */
function pin(server) {
    const core = processStatus(server, "Cpus_allowed_list").replace(/.*\D/, "");
    execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", core, String(server.pid)]);
}

/** @param {Server} server */
export async function awaitRest(server) {
    await waitUntil("every room to unload", async () =>
        (await server.request("GET", "/api/rooms")).body.rooms.every(({ loaded }) => !loaded),
    );
}

/**
 * The window takes in each room's first periodic snapshot, at 20 s.
 * @param {string} mode
 */
const fillRooms = (mode) =>
    withServer(async (server) => {
        pin(server);
        const emptyMegabytes = residentMegabytes(server);
        for (let i = 0; i < ROOMS; i++) {
            await server.createRoom({ name: `room-${i}`, scene: "empty", width: 640, height: 360 });
        }
        const guests = { room: "room", rooms: ROOMS, painters: 2, viewers: 0, mode };
        const report = await load(server, { ...guests, "warm-up": 10, seconds: 12 });
        await awaitRest(server);
        return { ...report, emptyMegabytes, restingMegabytes: residentMegabytes(server) };
    });

const inLockstep = shared(() => fillRooms("lockstep"));
const onDeltas = shared(() => fillRooms("delta"));

/** A stroke that never showed is reported as null. */
const strokeMs = (report, share) => report.stroke_ms[share] ?? Infinity;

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
        const rate = report.slowest_ticks_per_second;
        return {
            value: coresOf(report),
            baseline: 1,
            hasFailed: rate < FULL_RATE || report.dropped > 0,
            note:
                `slowest room ${rate.toFixed(1)} ticks/s, ${report.dropped} dropped, ` +
                `stroke p99 ${strokeMs(report, "p99").toFixed(0)} ms`,
        };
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
    {
        name: "resting-memory",
        unit: "MB",
        over: "the limit",
        target: 1,
        async measure(run) {
            const { restingMegabytes, emptyMegabytes } = await onDeltas(run);
            const note = `${emptyMegabytes.toFixed(1)} MB before the ${ROOMS} rooms`;
            return { value: restingMegabytes, baseline: 15, note };
        },
    },
];
