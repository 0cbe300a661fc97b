// What a public server must stand, against the real binary on loopback. It needs Linux's /proc.
import { on, once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { isMainThread, parentPort, Worker, workerData } from "node:worker_threads";
import WebSocket from "ws";
import { rect } from "../../e2e/support/room.js";
import { inTime } from "../../e2e/support/server.js";
import { processStatus, residentMegabytes, withServer } from "./load.js";
import { awaitRest } from "./rooms.js";

const SIDE = 4096;
const JOINERS = 30;
const WINDOW_MS = 5000;
const SOAK_CLIENTS = 8;
const SOAK_SAMPLES = 6;
const SOAK_SECONDS = Number(process.env.SOAK_SECONDS ?? 120);

/** Joins, and waits for the first frame. Frames are not decoded, which would cost more than them. */
async function enter(url, mode = "delta", hello = {}) {
    const socket = new WebSocket(url);
    const hasFrame = new Promise((resolve, reject) => {
        socket.on("message", (data, isBinary) => isBinary && resolve(data.length));
        socket.on("error", reject);
    });
    socket.on("open", () => {
        socket.send(JSON.stringify({ type: "hello", protocol: 1, mode, ...hello }));
    });
    let seq = 0;
    const post = (command) => socket.send(JSON.stringify({ ...command, seq: ++seq }));
    const apply = async (command) => {
        const messages = on(socket, "message");
        post(command);
        for await (const [data, isBinary] of messages) {
            const answer = isBinary ? {} : JSON.parse(data);
            if (answer.type === "ack") {
                return;
            }
            if (answer.type === "error") {
                throw new Error(answer.message);
            }
        }
    };
    return { socket, post, apply, firstBytes: await inTime(hasFrame, "a first frame") };
}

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

/** One visit: it draws, and leaves politely or not. Some also use the HTTP routes. */
async function visit(server, room, number) {
    const { socket, post, apply } = await enter(
        server.socketUrl(room),
        number % 2 ? "lockstep" : "delta",
    );
    await apply(rect(number % 3 ? "water" : "empty", number % 100, 0, 20, 60));
    post({ type: "undo" }); // so that it leaves a rebuild behind
    if (number % 20 === 0) {
        await server.request("GET", `/api/rooms/${room}/thumbnail.png`);
        await server.request("GET", `/api/rooms/${room}/recording?to=600`);
        const { body } = await server.request("POST", `/api/rooms/${room}/fork`);
        (await enter(server.socketUrl(body.name))).socket.terminate();
        await server.request("DELETE", `/api/rooms/${body.name}`, { key: body.host_key });
    }
    socket[number % 5 ? "close" : "terminate"]();
}

async function soak(server) {
    const rooms = [];
    for (let i = 0; i < SOAK_CLIENTS / 2; i++) {
        rooms.push((await server.createRoom({ width: 160, height: 90 })).name);
    }
    const megabytes = [];
    let visits = 0;
    for (let sample = 0; sample < SOAK_SAMPLES; sample++) {
        const end = performance.now() + (SOAK_SECONDS * 1000) / SOAK_SAMPLES;
        const clients = Array.from({ length: SOAK_CLIENTS }, async (_, i) => {
            while (performance.now() < end) {
                await visit(server, rooms[i % rooms.length], visits++);
            }
        });
        await Promise.all(clients);
        megabytes.push(residentMegabytes(server));
    }
    await awaitRest(server);
    const files = readdirSync(`/proc/${server.pid}/fd`).length;
    const note =
        `${visits} visits; ${megabytes.map(Math.round).join(", ")} MB; then at rest ` +
        `${residentMegabytes(server).toFixed(0)} MB, ${processStatus(server, "Threads")} threads, ` +
        `${files} files`;
    return { value: megabytes.at(-1), baseline: megabytes[0], note };
}

const GAP = { unit: "ms", over: "the longest gap between a small room's frames just before" };

/** @type {import("../row.js").Row[]} */
export const rows = [
    { name: "joiners", ...GAP, measure: () => withServer(joiners) },
    { name: "heavy", ...GAP, measure: () => withServer(heavy) },
    {
        name: "soak",
        unit: "MB",
        over: "the first sample",
        runs: 1,
        measure: () => withServer(soak),
    },
];

if (!isMainThread) {
    await observe(workerData);
}
