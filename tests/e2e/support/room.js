import assert from "node:assert/strict";
import { connect, join, scriptOf } from "./client.js";
import { run, startServer } from "./server.js";

/** A server with one new room, for the length of `test`. Options are those of POST /api/rooms, and
 * `args` for the server. */
export async function openRoom(test, { args, ...options } = {}) {
    const settings = { width: 97, height: 61, seed: 7, ...options };
    const server = await startServer({ test, args });
    const { name, host_key: key } = await server.createRoom(settings);
    const url = server.socketUrl(name);
    return {
        server,
        name,
        key,
        connect: (options) => connect(test, url, options),
        join: (hello) => join(test, url, hello),

        /** Asserts that `sandtable run`, fed what `painters` had acked, arrives at `frame`. */
        async assertReplays(painters, frame, moreFlags = {}) {
            const report = await run({
                size: `${settings.width}x${settings.height}`,
                seed: settings.seed,
                ticks: frame.tick,
                commands: scriptOf(painters, frame.tick),
                ...moreFlags,
            });
            assert.equal(report.checksum, frame.checksum, `run differs at tick ${frame.tick}`);
            return report;
        },
    };
}

export function rect(material, x, y, w, h, more = {}) {
    return { type: "rect", material, x, y, w, h, ...more };
}
