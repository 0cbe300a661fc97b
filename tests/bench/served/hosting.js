// What a public server must stand, against the real binary on loopback.
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import { rect } from "../../e2e/support/room.js";
import { withServer } from "./load.js";
import { enter } from "./visitor.js";

const SIDE = 4096;
const JOINERS = 30;
const WINDOW_MS = 5000;

/** On a thread of its own: tells the longest gap between frames since it was last asked. */
async function observe(url) {
    const { socket } = await enter(url);
    let [last, longest] = [performance.now(), 0];
    socket.on("message", (_, isBinary) => {
        if (isBinary) {
            longest = Math.max(longest, performance.now() - last);
            last = performance.now();
        }
    });
    parentPort.on("message", () => {
        parentPort.postMessage(Math.round(Math.max(longest, performance.now() - last)));
        longest = 0;
    });
    parentPort.postMessage("ready");
}

/** Compares a small room's frames during `load` with those just before it. It gives the note. */
async function measureUnderLoad(server, load) {
    const worker = new Worker(new URL(import.meta.url), { workerData: server.socketUrl() });
    await once(worker, "message");
    const gapDuring = async (action) => {
        worker.postMessage("reset");
        await once(worker, "message");
        await Promise.all([action?.(), sleep(WINDOW_MS)]);
        worker.postMessage("tell");
        return (await once(worker, "message"))[0];
    };
    let note;
    const baseline = await gapDuring();
    const value = await gapDuring(async () => {
        note = await load();
    });
    await worker.terminate();
    return { value, baseline, note };
}

/** A room of the largest size, filled at random with these materials. */
async function fullRoom(server, materials, more = []) {
    const { name, host_key: key } = await server.createRoom({ width: SIDE, height: SIDE });
    const url = server.socketUrl(name);
    const host = await enter(url, "delta", { key });
    for (const command of more) {
        await host.apply(command);
    }
    for (const [i, material] of materials.entries()) {
        const density = Math.round(100 / (materials.length - i));
        await host.apply(rect(material, 0, 0, SIDE, SIDE, { density }));
    }
    return { name, url, key, host };
}

async function joiners(server) {
    const noise = ["sand", "water", "stone", "dirt", "wood", "oil"];
    const { url } = await fullRoom(server, noise, [{ type: "set", paused: true }]);
    return measureUnderLoad(server, async () => {
        const started = performance.now();
        const all = await Promise.all(
            Array.from({ length: JOINERS }, (_, i) => enter(url, i % 2 ? "lockstep" : "delta")),
        );
        const megabytes = all.reduce((sum, { firstBytes }) => sum + firstBytes, 0) / 1e6;
        const ms = performance.now() - started;
        return `all had their first frames, ${megabytes.toFixed(0)} MB, in ${ms.toFixed(0)} ms`;
    });
}

async function heavy(server) {
    const fuel = ["fire", "wood", "oil", "acid", "water", "smoke"];
    const { name, host } = await fullRoom(server, fuel, [{ type: "set", paused: true }]);
    const tick = async () => (await server.request("GET", `/api/rooms/${name}`)).body.tick;
    return measureUnderLoad(server, async () => {
        await host.apply({ type: "set", paused: false });
        const first = await tick();
        await sleep(WINDOW_MS);
        const rate = (((await tick()) - first) * 1000) / WINDOW_MS;
        return `the heavy room made ${rate.toFixed(0)} ticks a second`;
    });
}

const GAP = { unit: "ms", over: "the longest gap between a small room's frames just before" };

/** @type {import("../row.js").Row[]} */
export const rows = [
    { name: "joiners", ...GAP, measure: () => withServer(joiners) },
    { name: "heavy", ...GAP, measure: () => withServer(heavy) },
];

if (!isMainThread) {
    await observe(workerData);
}
