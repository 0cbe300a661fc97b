// The benchmark's load generator, which is also the quickest way to a crowd.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, NO_ADDRESS_LIMITS } from "../../bench/served/load.js";
import { loadUntil } from "../support/crowd.js";
import { startServer } from "../support/server.js";

for (const mode of ["delta", "lockstep"]) {
    test(`a crowd follows painters in ${mode}, and every checksum holds`, async (t) => {
        const server = await startServer({ test: t, args: NO_ADDRESS_LIMITS });
        const hasPlayed = ({ verified, frames, strokes }) =>
            verified > 0 && frames > verified && strokes > 0;
        const report = await loadUntil(server, { mode, viewers: 200 }, hasPlayed);
        assert.equal(report.guests, 208);
    });
}

test("the load generator fails when its guests are turned away", async (t) => {
    const server = await startServer({ test: t, args: ["--max-per-address", "5"] });
    await assert.rejects(load(server, { viewers: 10 }), /the server turned one away/);
});
