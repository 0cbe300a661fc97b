// Light and heavy rooms that together want twice the one core that the server has.
import {
    coresOf,
    FULL_RATE,
    LONGEST_STROKE_MS,
    load,
    makeRooms,
    pin,
    strokeMs,
    withServer,
} from "./load.js";

const LIGHT_ROOMS = 20;
const HEAVY = { scene: "volcano", width: 1280, height: 720, seed: 1 };
const WANTED_CORES = 2;

/**
 * A report for each kind of room that there is any of.
 * @param {string} mode
 * @param {{light: number, heavy: number}} counts
 */
const play = (mode, { light, heavy }) =>
    withServer(async (server) => {
        pin(server);
        const kinds = [
            await makeRooms(server, "light", light),
            await makeRooms(server, "heavy", heavy, HEAVY),
        ];
        // To verify a heavy room would hold up the generator, and its clock with it.
        const flags = { mode, verifiers: 0, "warm-up": 4, seconds: 10 };
        return Promise.all(kinds.map((it) => it.rooms > 0 && load(server, { ...it, ...flags })));
    });

/** @param {string} mode */
async function overload(mode) {
    const lightCores = coresOf((await play(mode, { light: LIGHT_ROOMS, heavy: 0 }))[0]);
    const heavyCores = coresOf((await play(mode, { light: 0, heavy: 1 }))[1]);
    const count = Math.ceil((WANTED_CORES - lightCores) / heavyCores);
    const [light, heavy] = await play(mode, { light: LIGHT_ROOMS, heavy: count });
    const describe = (report) =>
        `${report.slowest_ticks_per_second.toFixed(1)} ticks/s at least, ` +
        `p99 ${strokeMs(report, "p99").toFixed(0)} ms`;
    return {
        value: Math.max(strokeMs(light, "p99"), strokeMs(heavy, "p99")),
        baseline: LONGEST_STROKE_MS,
        hasFailed: light.slowest_ticks_per_second < FULL_RATE || light.dropped + heavy.dropped > 0,
        note:
            `${(lightCores + count * heavyCores).toFixed(2)} cores wanted, ` +
            `${coresOf(light).toFixed(2)} used; ` +
            `${LIGHT_ROOMS} light rooms: ${describe(light)}; ${count} heavy: ${describe(heavy)}`,
    };
}

const STROKE = { unit: "ms, p99", over: "the limit", target: 1 };

/** @type {import("../row.js").Row[]} */
export const rows = [
    { name: "overload", ...STROKE, measure: () => overload("lockstep") },
    { name: "overload-deltas", ...STROKE, measure: () => overload("delta") },
];
