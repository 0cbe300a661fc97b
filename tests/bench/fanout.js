// The fan-out rows of the benchmark: Sandtable and Bun, each under the same load.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { inTime, startServer } from "../e2e/support/server.js";
import { load, OPEN_DOORS } from "./load.js";

const PEER_FOLDER = fileURLToPath(new URL("bun/", import.meta.url));
const BUN = `${PEER_FOLDER}node_modules/.bin/bun`;

/**
 * @template T
 * @param {(server: Awaited<ReturnType<typeof startServer>>) => Promise<T>} use
 */
async function withServer(use) {
    const server = await startServer({ args: OPEN_DOORS });
    try {
        return await use(server);
    } finally {
        await server.stop();
    }
}

/** @param {Record<string, string | number>} flags For the load generator. */
export const loadSandtable = (flags) => withServer((server) => load(server, flags));

/**
 * The painters draw in a real room, and the viewers watch it through Bun. Only Bun's time counts.
 * @param {Record<string, string | number>} flags
 */
export function loadBun(flags) {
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
