// Runs sandtable_load, from $SANDTABLE_BUILD, against servers of tests/e2e/support/server.js.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { startServer } from "../../e2e/support/server.js";

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/** Every guest comes from one address. */
export const NO_ADDRESS_LIMITS = ["--max-per-address", "0"];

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

/** What the servers in a report took. */
export const coresOf = (report) => report.server_cpu_seconds / report.seconds;

/**
 * @template T
 * @param {(server: Server) => Promise<T>} use
 */
export async function withServer(use) {
    const server = await startServer({ args: NO_ADDRESS_LIMITS });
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
