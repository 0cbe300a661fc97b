// The fan-out rows of the benchmark: Sandtable and Bun, each under the same load.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { inTime } from "../../e2e/support/server.js";
import { shared } from "../row.js";
import { coresOf, load, residentMegabytes, withServer } from "./load.js";

const PEER_FOLDER = fileURLToPath(new URL("../bun/", import.meta.url));
const BUN = `${PEER_FOLDER}node_modules/.bin/bun`;

/** @param {Record<string, string | number>} flags For the load generator. */
const loadSandtable = (flags) =>
    withServer(async (server) => {
        const emptyMegabytes = residentMegabytes(server);
        return { ...(await load(server, flags)), emptyMegabytes };
    });

/**
 * The painters draw in a real room, and the viewers watch it through Bun. Only Bun's time counts.
 * @param {Record<string, string | number>} flags
 */
function loadBun(flags) {
    if (!existsSync(BUN)) {
        execFileSync("npm", ["install", "--no-package-lock"], { cwd: PEER_FOLDER });
    }
    return withServer(async (server) => {
        const relay = spawn(BUN, ["relay.js", server.socketUrl(), String(flags.mode)], {
            cwd: PEER_FOLDER,
            stdio: ["ignore", "pipe", "inherit"],
            env: { ...process.env, DO_NOT_TRACK: "1" },
        });
        try {
            const [port] = await inTime(once(createInterface(relay.stdout), "line"), "Bun");
            return await load({ port, pid: relay.pid }, { ...flags, "painter-ports": server.port });
        } finally {
            relay.kill();
        }
    });
}

const microsecondsAFrame = (report) => (report.server_cpu_seconds * 1e6) / report.frames;

/** Whether every viewer was kept, and kept up without skipping. */
const hasKeptAll = (report) =>
    report.dropped === 0 && report.skips === 0 && report.slowest_ticks_per_second > 55;

/** @param {number} viewers @param {string} mode */
const crowdOf = (viewers, mode) => ({ viewers, mode, painters: 8, "warm-up": 3, seconds: 5 });

const thousand = shared(() => loadSandtable(crowdOf(1000, "delta")));
const fiveThousand = shared(() => loadSandtable(crowdOf(5000, "lockstep")));

/** @type {import("../row.js").Row[]} */
export const rows = [
    {
        name: "frame-cost",
        unit: "µs",
        over: "Bun's publish, 1,000 viewers on deltas",
        target: 0.8,
        async measure(run) {
            const [ours, bun] = [await thousand(run), await loadBun(crowdOf(1000, "delta"))];
            const [value, baseline] = [ours, bun].map(microsecondsAFrame);
            return { value, baseline, hasFailed: !hasKeptAll(ours) };
        },
    },
    {
        name: "viewers",
        unit: "a core",
        over: "Bun relaying 30 turns a second to 2,000",
        target: 2,
        isMoreBetter: true,
        async measure(run) {
            const [ours, bun] = [await fiveThousand(run), await loadBun(crowdOf(2000, "lockstep"))];
            return {
                value: 5000 / coresOf(ours),
                baseline: 2000 / coresOf(bun),
                hasFailed: !hasKeptAll(ours),
                note:
                    `5,000 took ${coresOf(ours).toFixed(2)} cores, ${ours.dropped} dropped, ` +
                    `${(ours.frames / ours.seconds / ours.guests).toFixed(1)} messages a second each`,
            };
        },
    },
    {
        name: "connection-memory",
        unit: "KB",
        over: "the limit",
        target: 1,
        async measure(run) {
            const { server_rss_bytes: bytes, emptyMegabytes, guests } = await fiveThousand(run);
            return { value: (bytes / 1e3 - emptyMegabytes * 1e3) / guests, baseline: 8 };
        },
    },
];
