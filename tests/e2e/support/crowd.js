// The benchmark's load generator as a test's crowd.
import assert from "node:assert/strict";
import { load } from "../../bench/served/load.js";
import { waitUntil } from "./server.js";

/**
 * Runs a crowd for a second, and again until its report `isEnough`: how much a second holds is up to
 * the machine. A wrong frame or a dropped guest fails at once.
 */
export async function loadUntil(servers, flags, isEnough) {
    let seconds = 0;
    let report;
    await waitUntil("a crowd to get far enough", async () => {
        report = await load(servers, { ...flags, "warm-up": 0, seconds: ++seconds });
        assert.equal(report.dropped, 0, JSON.stringify(report));
        return isEnough(report);
    });
    return report;
}
