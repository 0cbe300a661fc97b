// Whether memory levels off while visitors come and go, and use every kind of feature. It runs for
// $SOAK_SECONDS, and needs Linux's /proc.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { split } from "../../e2e/support/groups.js";
import { rect } from "../../e2e/support/room.js";
import { inTime } from "../../e2e/support/server.js";
import { processStatus, residentMegabytes, withServer } from "./load.js";
import { awaitRest } from "./rooms.js";
import { enter } from "./visitor.js";

const SECONDS = Number(process.env.SOAK_SECONDS ?? 120);
const SAMPLES = 10;
const ROOMS = 4;
const [WIDTH, HEIGHT] = [160, 90];
const VISIT_MS = 400;
const VISITS_A_ROUND = 50;
const VISITS_A_NEWCOMER = 25;

/** @typedef {import("./load.js").Server} Server */
/** @typedef {{name: string, host_key: string}} Room */

const paint = (material, x, y, w, h) => rect(material, x, y, w, h, { replace: true });

/** What a visitor does at column `x`. Each takes the next. */
const ACTIVITIES = [
    (x) => [paint("water", x, 0, 20, 40), { type: "undo" }],
    (x) => [paint("metal", x, 70, 20, 8), { type: "heat", points: [[x, 74]], amount: 900 }],
    (x) => [paint("sand", x, 60, 30, 20), { type: "blast", x: x + 10, y: 75, radius: 16 }],
    (x) => [paint("wood", x, 5, 12, 8), { type: "loosen", x, y: 5 }],
    (x) => [
        ...["battery", "wire", "switch", "lamp"].map((it, i) => paint(it, x + 3 * i, 30, 3, 3)),
        { type: "poke", x: x + 7, y: 31 },
    ],
    (x) => [
        { type: "copy", x, y: 20, w: 40, h: 60 },
        { type: "outline", of: { type: "loosen", x, y: 72 } },
        { type: "say", text: `Look at column ${x}` },
    ],
    (x) => [paint("empty", x, 0, 60, HEIGHT)],
];

/**
 * Fails unless the server grants it.
 * @param {Server} server
 * @param {Room} room
 */
async function ask(server, room, method, path, body) {
    const options = { key: room.host_key, body };
    const answer = await server.request(method, `/api/rooms/${room.name}${path}`, options);
    assert.ok(answer.status < 300, `${method} ${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
}

/**
 * It does one thing, stays a moment, and leaves politely or not. A room remembers its last 20,000
 * players, so most come back as the one that `seat` has, or that alone would show as growth.
 */
async function visit(url, number, seat = {}) {
    const hello = { token: number % VISITS_A_NEWCOMER ? seat.token : undefined };
    const { socket, post, token } = await enter(url, number % 2 ? "lockstep" : "delta", hello);
    seat.token = token;
    ACTIVITIES[number % ACTIVITIES.length]((number * 37) % 100).forEach(post);
    await sleep(VISIT_MS);
    socket[number % 5 ? "close" : "terminate"]();
}

/** All that a host does between two rounds of visits. */
async function host(server, room, round) {
    await ask(server, room, "GET", "/thumbnail.png");
    await ask(server, room, "GET", "/readings.csv");
    await ask(server, room, "GET", "/recording?to=600");

    const fork = await ask(server, room, "POST", "/fork");
    await visit(server.socketUrl(fork.name), round);
    await ask(server, fork, "DELETE", "");

    const [group] = await split(server, room.name, room.host_key, 3);
    (await enter(server.socketUrl(group.name), "delta", { key: group.invite_key })).socket.close();
    await ask(server, room, "POST", "/groups/start");
    await ask(server, room, "GET", "/groups/overview");
    await ask(server, room, "DELETE", "/groups");

    const honey = { name: `honey_${round}`, colors: ["#e8a317"], motion: "liquid", density: 1400 };
    await ask(server, room, "PUT", "/materials", { base: "standard", materials: [honey] });
}

/** The host's own connection keeps the room loaded, so that unloading hides no growth. */
async function keepBusy(server, room, endMs) {
    const url = server.socketUrl(room.name);
    const seats = [{}, {}];
    let visits = 0;
    for (let round = 0; performance.now() < endMs; round++) {
        const { apply, post, socket } = await enter(url, "delta", { key: room.host_key });
        if (round === 0) {
            post({ type: "room", chat: true });
            await inTime(apply({ type: "thermometer", x: 50, y: 74 }), "a thermometer");
            post({ type: "counter", material: "water", x: 0, y: 0, w: WIDTH, h: HEIGHT });
        }
        for (let i = 0; i < VISITS_A_ROUND && performance.now() < endMs; i += seats.length) {
            await Promise.all(seats.map((seat) => visit(url, visits++, seat)));
        }
        await host(server, room, round);
        socket.close();
    }
    return visits;
}

/** @param {Server} server */
async function sampleMemory(server) {
    const megabytes = [];
    while (megabytes.length < SAMPLES) {
        await sleep((SECONDS * 1000) / SAMPLES);
        megabytes.push(residentMegabytes(server));
    }
    return megabytes;
}

/** @param {Server} server */
async function soak(server) {
    const endMs = performance.now() + SECONDS * 1000;
    const counts = Array.from({ length: ROOMS }, async () =>
        keepBusy(server, await server.createRoom({ width: WIDTH, height: HEIGHT }), endMs),
    );
    const [megabytes, ...visits] = await Promise.all([sampleMemory(server), ...counts]);
    await awaitRest(server);
    const note =
        `${visits.reduce((a, b) => a + b)} visits; ` +
        `${megabytes.map((it) => it.toFixed(1)).join(", ")} MB; then at rest ` +
        `${residentMegabytes(server).toFixed(0)} MB, ${processStatus(server, "Threads")} threads, ` +
        `${readdirSync(`/proc/${server.pid}/fd`).length} files`;
    return { value: megabytes[SAMPLES - 1], baseline: megabytes[SAMPLES / 2 - 1], note };
}

/** @type {import("../row.js").Row[]} */
export const rows = [
    { name: "soak", unit: "MB", over: "halfway", runs: 1, measure: () => withServer(soak) },
];
