// The rows for three nodes on PostgreSQL and NATS, all on this machine.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { join } from "../../e2e/support/client.js";
import { startCluster, startNats, startPostgres } from "../../e2e/support/cluster.js";
import { WallBuilder } from "../../e2e/support/wall_builder.js";
import { coresOf, load, NO_ADDRESS_LIMITS } from "./load.js";

const ROOMS = 100;

/** The first node runs the room `main`. */
async function withCluster(use) {
    const endings = [];
    const scope = { after: (end) => endings.unshift(end) };
    try {
        const [postgres, nats] = await Promise.all([startPostgres(), startNats()]);
        scope.after(() => Promise.all([postgres.stop(), nats.stop()]));
        const { nodes, store } = await startCluster(scope, postgres, nats.url, NO_ADDRESS_LIMITS);
        const anchor = await join(scope, nodes[0].socketUrl(), { mode: "off" });
        return await use({ scope, nodes, anchor, postgres, store, nats });
    } finally {
        for (const end of endings) {
            await end();
        }
    }
}

/** Of a process and its children, by Linux's clock of a hundred ticks a second. */
function cpuSeconds(pid) {
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, "utf8").match(/\d+/g) ?? [];
    const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ");
    const ticks = fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    return children.reduce((sum, child) => sum + cpuSeconds(child), ticks / 100);
}

/** The cores that each process takes for some seconds, once `delaySeconds` have passed. */
async function sampleCores(processes, delaySeconds, seconds) {
    await sleep(1000 * delaySeconds);
    const before = processes.map(({ pid }) => cpuSeconds(pid));
    await sleep(1000 * seconds);
    return processes.map(({ pid }, i) => (cpuSeconds(pid) - before[i]) / seconds);
}

/** Eight paint on the owner, and the viewers are on the other two. The report is of the owner. */
const watchFromAfar = (viewers) =>
    withCluster(async ({ nodes: [owner, ...others], nats }) => {
        const ports = { ports: others.map(({ port }) => port), "painter-ports": owner.port };
        const crowd = { viewers, painters: 8, mode: "lockstep", "warm-up": 3, seconds: 8 };
        const [report, [natsCores, ...cores]] = await Promise.all([
            load(owner, { ...ports, ...crowd }),
            sampleCores([nats, ...others], 5, 5),
        ]);
        return { ...report, natsCores, otherCores: cores[0] + cores[1] };
    });

const fillRooms = () =>
    withCluster(async ({ nodes, anchor, postgres, store, nats }) => {
        anchor.leave();
        for (let i = 0; i < ROOMS; i++) {
            await nodes[0].createRoom({ name: `room-${i}` });
        }
        const logged = () => Number(postgres.ask(store, "SELECT pg_current_wal_lsn() - '0/0'"));
        const guests = { room: "room", rooms: ROOMS, painters: 2, mode: "lockstep" };
        const before = logged();
        const [report, [postgresCores, natsCores]] = await Promise.all([
            load(nodes, { ...guests, "warm-up": 2, seconds: 20 }),
            sampleCores([postgres, nats], 2, 20),
        ]);
        return { ...report, postgresCores, natsCores, logBytes: (logged() - before) / 23 };
    });

/** @type {import("../row.js").Row[]} */
export const rows = [
    {
        name: "owner",
        unit: "cores",
        over: "100 viewers on other nodes, not 3,000",
        target: 1 / 1.2,
        async measure() {
            const [few, many] = [await watchFromAfar(100), await watchFromAfar(3000)];
            return {
                value: coresOf(many),
                baseline: coresOf(few),
                hasFailed: many.dropped > 0,
                note: `other nodes ${many.otherCores.toFixed(2)}, NATS ${many.natsCores.toFixed(3)}`,
            };
        },
    },
    {
        name: "failover",
        unit: "s",
        over: "the limit, from kill -9 to a new stroke saved",
        target: 1,
        measure: (run) =>
            withCluster(async ({ scope, nodes }) => {
                const builder = new WallBuilder(scope, nodes[1].socketUrl(), 0);
                await builder.progress();
                await sleep(2000 + 170 * run); // so that the runs meet different moments of a lease
                const start = performance.now();
                await nodes[0].kill();
                await builder.progress();
                return { value: (performance.now() - start) / 1000, baseline: 5 };
            }),
    },
    {
        name: "cluster-rooms",
        unit: "cores",
        over: `one core, for ${ROOMS} rooms on three nodes`,
        async measure() {
            const report = await fillRooms();
            const note =
                `PostgreSQL ${report.postgresCores.toFixed(2)} and ` +
                `${(report.logBytes / 1e6).toFixed(2)} MB/s of log, ` +
                `NATS ${report.natsCores.toFixed(2)}, ` +
                `slowest room ${report.slowest_ticks_per_second.toFixed(1)} ticks/s`;
            return { value: coresOf(report), baseline: 1, note };
        },
    },
];
