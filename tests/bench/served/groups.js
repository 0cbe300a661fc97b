// The rows for a class in groups: all on one address, under the default limits, with the overview open.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { ROUND_MS, Watcher } from "../../../client_web/groups/watcher.js";
import { connect } from "../../e2e/support/client.js";
import { split } from "../../e2e/support/groups.js";
import { startServer } from "../../e2e/support/server.js";

const ROUNDS = 12;
const STROKES_A_SECOND = 20;
const CLOCK_TICKS_A_SECOND = 100;

/** @typedef {import("./load.js").Server} Server */

/** @param {Server} server */
function cpuSeconds(server) {
    const fields = readFileSync(`/proc/${server.pid}/stat`, "utf8").split(") ")[1].split(" ");
    return (Number(fields[11]) + Number(fields[12])) / CLOCK_TICKS_A_SECOND;
}

/**
 * Types the code, joins in lockstep as the page does, and pours without rest.
 * @param {Server} server
 * @param {(() => void)[]} endings
 * @param {string} code
 * @param {number} seat
 */
async function seatPupil(server, endings, code, seat) {
    const { body } = await server.request("POST", "/api/join", { body: { code } });
    const test = { after: (/** @type {() => void} */ end) => endings.push(end) };
    const pupil = await connect(test, server.socketUrl(body.name), { takeFrame() {} });
    pupil.send({ type: "hello", protocol: 1, key: body.invite_key, mode: "lockstep" });
    await pupil.until("the welcome", () => pupil.welcome);
    const material = seat % 2 === 0 ? "sand" : "water";
    const timer = setInterval(() => {
        const x = (seat * 150 + pupil.seq * 3) % 640;
        pupil.post({ type: "brush", material, radius: 4, points: [[x, 40]] });
    }, 1000 / STROKES_A_SECOND);
    endings.unshift(() => clearInterval(timer));
    return pupil;
}

/**
 * Runs the page's own watcher, and counts the bodies and headers that it is sent.
 * @param {Server} server
 * @param {{name: string, host_key: string}} room
 */
async function watch(server, { name, host_key: key }) {
    const totals = { bytes: 0, glances: 0 };
    const watcher = new Watcher(name, async (path) => {
        const { status, headers, body } = await server.request("GET", `/api/${path}`, { key });
        if (status !== 200) {
            throw new Error(body.error.message);
        }
        totals.bytes += Number(headers.get("content-length")) + [...headers].join().length;
        return body;
    });
    const [startMs, startCpu] = [performance.now(), cpuSeconds(server)];
    for (let round = 0; round < ROUNDS; round++) {
        const roundEnd = sleep(ROUND_MS);
        await watcher.glanceAt(await watcher.list(), () => totals.glances++);
        await roundEnd;
    }
    const seconds = (performance.now() - startMs) / 1000;
    return { ...totals, seconds, cores: (cpuSeconds(server) - startCpu) / seconds };
}

/**
 * @param {number} groupCount
 * @param {number} pupilCount
 * @param {boolean} paused Spares the processor, and leaves the pictures as many and as large.
 */
async function holdClass(groupCount, pupilCount, paused) {
    const server = await startServer();
    /** @type {(() => void)[]} */
    const endings = [];
    try {
        const room = await server.createRoom({ scene: "kitchen" });
        const startMs = performance.now();
        const groups = await split(server, room.name, room.host_key, groupCount);
        const order = { key: room.host_key, body: { type: "set", paused } };
        await server.request("POST", `/api/rooms/${room.name}/groups/all`, order);
        const pupils = await Promise.all(
            Array.from({ length: pupilCount }, (_, seat) =>
                seatPupil(
                    server,
                    endings,
                    groups[seat % groupCount].code,
                    Math.floor(seat / groupCount),
                ),
            ),
        );
        const seatingSeconds = (performance.now() - startMs) / 1000;
        const report = await watch(server, room);
        const refusals = pupils.flatMap(({ messages }) =>
            messages.filter((it) => it.type === "error"),
        );
        const everySeconds = (groupCount * report.seconds) / report.glances;
        return {
            ...report,
            hasFailed: refusals.length > 0 || pupils.some(({ closeCode }) => closeCode !== null),
            note:
                `${refusals.length} refusals, all in after ${seatingSeconds.toFixed(1)} s, ` +
                `a picture of each every ${everySeconds.toFixed(1)} s`,
        };
    } finally {
        for (const end of endings) {
            end();
        }
        await server.stop();
    }
}

/** @type {import("../row.js").Row[]} */
export const rows = [
    {
        name: "class",
        unit: "cores",
        over: "half a core",
        target: 1,
        runs: 1,
        async measure() {
            const report = await holdClass(8, 32, false);
            return { ...report, value: report.cores, baseline: 0.5 };
        },
    },
    {
        name: "overview",
        unit: "KB/s",
        over: "the limit",
        target: 1,
        runs: 1,
        async measure() {
            const report = await holdClass(40, 40, true);
            return { ...report, value: report.bytes / report.seconds / 1000, baseline: 200 };
        },
    },
];
