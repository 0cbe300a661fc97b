// How a room is saved while another address makes the server write all that it can.
import { readdirSync, statSync } from "node:fs";
import { join as joinPath } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { join } from "../../e2e/support/client.js";
import { rect } from "../../e2e/support/room.js";
import { startServer } from "../../e2e/support/server.js";
import { shared } from "../row.js";

const ROOMS = 8;
const SIDE = 1400;
const LOAD_MS = 20_000;
const MIX = ["sand", "water", "stone", "dirt", "wood", "oil"];

const megabytesIn = (folder) =>
    readdirSync(folder).reduce((sum, name) => sum + statSync(joinPath(folder, name)).size, 0) / 1e6;

/** The host of a paused room of random cells, and a tick at which it was full. */
async function fullRoom(scope, server) {
    const { name, host_key: key } = await server.createRoom({ width: SIDE, height: SIDE });
    const host = await join(scope, server.socketUrl(name), { key, mode: "off" });
    let tick = await host.apply({ type: "set", paused: true });
    for (const [i, material] of MIX.entries()) {
        const density = Math.round(100 / (MIX.length - i));
        tick = await host.apply(rect(material, 0, 0, SIDE, SIDE, { density }));
    }
    return { host, tick };
}

async function keepRewinding({ host, tick }, endMs, counts) {
    while (performance.now() < endMs) {
        host.send({ type: "rewind", tick, seq: ++host.seq });
        const answer = await host.next("done", "error");
        counts[answer.type]++;
        tick = answer.tick ?? tick;
        await sleep(answer.type === "error" ? 20 : 0);
    }
}

async function longestSaveMs(painter, endMs) {
    let longest = 0;
    while (performance.now() < endMs) {
        const tick = await painter.apply(rect("sand", 10, 10, 4, 4));
        const ackMs = performance.now();
        await painter.saved(tick);
        longest = Math.max(longest, performance.now() - ackMs);
    }
    return longest;
}

async function rewindLargeRooms() {
    const endings = [];
    const scope = { after: (ending) => endings.unshift(ending) };
    const server = await startServer({ test: scope });
    const data = server.dataFolder;
    const painter = await join(scope, server.socketUrl(), { mode: "off" });
    const rooms = [];
    while (rooms.length < ROOMS) {
        rooms.push(await fullRoom(scope, server));
    }
    const counts = { done: 0, error: 0 };
    const [startMs, startMegabytes] = [performance.now(), megabytesIn(data)];
    const [saveMs] = await Promise.all([
        longestSaveMs(painter, startMs + LOAD_MS),
        ...rooms.map((room) => keepRewinding(room, startMs + LOAD_MS, counts)),
    ]);
    const growth = ((megabytesIn(data) - startMegabytes) * 1000) / (performance.now() - startMs);
    for (const ending of endings) {
        await ending();
    }
    return { saveMs, growth, note: `${counts.done} rewinds done, ${counts.error} refused` };
}

const load = shared(rewindLargeRooms);

const row = (name, unit, figure, baseline) => ({
    name,
    unit,
    over: "the goal",
    runs: 1,
    async measure(run) {
        const result = await load(run);
        return { value: result[figure], baseline, note: result.note };
    },
});

/** @type {import("../row.js").Row[]} */
export const rows = [
    row("fair-saved", "ms", "saveMs", 1000),
    row("fair-disk", "MB/s", "growth", 5),
];
