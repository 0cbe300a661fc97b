// Runs sandtable_load, from $SANDTABLE_BUILD, against servers of tests/e2e/support/server.js.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startServer } from "../../e2e/support/server.js";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** Every guest comes from one address. */
export const NO_ADDRESS_LIMITS = ["--max-per-address", "0"];

/** Frames come some ticks apart, so a window can miss a few ticks of a room that keeps up. */
export const FULL_RATE = 59.5;

/** At p99, however full the server is. */
export const LONGEST_STROKE_MS = 150;

/**
 * The generator's report. It throws if a guest could not join, or met a wrong frame or an error.
 * @param {{port: number, pid: number} | {port: number, pid: number}[]} servers
 * @param {Record<string, string | number>} flags as `sandtable_load --help` lists them
 * @param {AbortSignal} [signal] ends it early
 */
export async function load(servers, flags, signal) {
    const all = [servers].flat();
    const args = Object.entries({
        ports: all.map((server) => server.port),
        pids: all.map((server) => server.pid),
        ...flags,
    }).flatMap(([name, value]) => [`--${name}`, String(value)]);
    const program = join(process.env.SANDTABLE_BUILD ?? "", "tests/bench/load/sandtable_load");
    return JSON.parse((await promisify(execFile)(program, args, { signal })).stdout);
}

/** A stroke that never showed is reported as null. */
export const strokeMs = (report, share) => report.stroke_ms[share] ?? Infinity;

/**
 * Gives the generator's flags for two painters in each.
 * @param {Server} server
 * @param {string} room What their names start with.
 * @param {number} rooms
 */
export async function makeRooms(server, room, rooms, options = {}) {
    for (let i = 0; i < rooms; i++) {
        await server.createRoom({ name: `${room}-${i}`, ...options });
    }
    return { room, rooms, painters: 2, viewers: 0 };
}

/** What the servers in a report took. */
export const coresOf = (report) => report.server_cpu_seconds / report.seconds;

/**
 * @template T
 * @param {(server: Server) => Promise<T>} use
 * @param {string[]} flags
 */
export async function withServer(use, flags = []) {
    const server = await startServer({ args: [...NO_ADDRESS_LIMITS, ...flags] });
    try {
        return await use(server);
    } finally {
        await server.stop();
    }
}

/**
 * @param {Server} server
 * @param {string} field of Linux's /proc/PID/status
 */
export const processStatus = (server, field) =>
    readFileSync(`/proc/${server.pid}/status`, "utf8").split(`\n${field}:\t`)[1].split("\n")[0];

/** @param {Server} server */
export const residentMegabytes = (server) =>
    (parseInt(processStatus(server, "VmRSS"), 10) * 1024) / 1e6;

/**
 * Keeps all of its threads, and those to come, to the last core that it may use.
 * @param {Server} server
 */
export function pin(server) {
    const core = processStatus(server, "Cpus_allowed_list").replace(/.*\D/, "");
    execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", core, String(server.pid)]);
}
