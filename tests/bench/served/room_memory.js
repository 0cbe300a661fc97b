// What one standard room adds to a server's memory, cold and with every system at work.
import { setTimeout as sleep } from "node:timers/promises";
import { rect } from "../../e2e/support/room.js";
import { processStatus, residentMegabytes, withServer } from "./load.js";
import { enter } from "./visitor.js";

const MAX_PIECES = 4096;
const PUSH_RADIUS = 128;
const HOT_TICKS = 30;

/** @param {number} from @param {number} to @param {number} step */
const steps = (from, to, step) =>
    Array.from({ length: Math.ceil((to - from) / step) }, (_, i) => from + i * step);

/**
 * From the top, in quarters: as many hot loose blocks as fit, hot sand that is all thrown, warm
 * water with a step in it, and hot stone.
 */
function* heatUp(width, height) {
    const quarter = height / 4;
    const band = (material, i, temperature, w = width) =>
        rect(material, 0, i * quarter, w, quarter, { temperature, replace: true });
    yield band("stone", 3, 400);
    yield band("water", 2, 60, width / 2);
    yield band("sand", 1, 400);
    const side = Math.ceil(Math.sqrt((width * quarter) / MAX_PIECES));
    const [columns, rows] = [steps(0, width, side), steps(0, quarter, side)];
    yield band("stone", 0, 400);
    yield* columns.map((x) => rect("empty", x + side - 1, 0, 1, quarter));
    yield* rows.map((y) => rect("empty", 0, y + side - 1, width, 1));
    yield rect("empty", 0, quarter - 1, width, 1);
    yield* columns.flatMap((x) => rows.map((y) => ({ type: "loosen", x, y })));
    const points = [0, width - 1].map((x) => [x, Math.round(1.5 * quarter)]);
    yield {
        type: "push",
        points,
        radius: Math.min(PUSH_RADIUS, quarter / 2),
        velocity: [200, -200],
    };
}

/** Both streams are watched throughout. */
const measureRoom = (width, height) =>
    withServer(
        async (server) => {
            const emptyMegabytes = residentMegabytes(server);
            const { name, host_key: key } = await server.createRoom({
                width,
                height,
                paused: true,
            });
            const url = server.socketUrl(name);
            const host = await enter(url, "delta", { key });
            await enter(url, "lockstep");
            await host.apply(rect("sand", 0, height / 2, width, height / 2));
            const cold = residentMegabytes(server) - emptyMegabytes;

            let count = 0;
            for (const command of heatUp(width, height)) {
                await (++count % 100 === 0 ? host.apply(command) : host.post(command));
            }
            await host.apply({ type: "set", paused: false });
            const tick = async () => (await server.request("GET", `/api/rooms/${name}`)).body.tick;
            for (const end = (await tick()) + HOT_TICKS; (await tick()) < end; ) {
                await sleep(100);
            }
            const hot = residentMegabytes(server) - emptyMegabytes;

            // A rebuild would never catch up with a room that is too heavy for a core.
            await host.apply({ type: "set", paused: true });
            await host.apply(rect("wall", 0, 0, 9, 9, { replace: true }));
            await host.ask({ type: "undo" }, "done");
            const most =
                (parseInt(processStatus(server, "VmHWM"), 10) * 1024) / 1e6 - emptyMegabytes;
            return {
                value: hot,
                baseline: cold,
                note: `${most.toFixed(0)} MB at most, with an undo`,
            };
        },
        ["--max-paint", String(2 ** 31 - 1), "--max-commands", "100000"],
    );

const HOT = { unit: "MB", over: "the same room, cold", runs: 1 };

/** @type {import("../row.js").Row[]} */
export const rows = [
    { name: "hot-memory", ...HOT, measure: () => measureRoom(640, 360) },
    { name: "hot-memory-huge", ...HOT, measure: () => measureRoom(4096, 4096) },
];
