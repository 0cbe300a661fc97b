// What a cell costs in a large world, as `sandtable run` reports it.
import { rect } from "../e2e/support/room.js";
import { run } from "../e2e/support/server.js";

const TICKS = 300;

/** Each material, with its density in the world's top half. The later ones fill in the gaps. */
const AVALANCHE = { sand: 25, water: 33 };
const SLAB = { sand: 100 };

/**
 * @param {Record<string, number>} mix
 * @param {number} width
 * @param {number} height
 */
async function nanosecondsPerCell(mix, width, height) {
    const commands = Object.entries(mix).map(([material, density]) =>
        rect(material, 0, 0, width, height / 2, { density }),
    );
    const report = await run({ size: `${width}x${height}`, ticks: TICKS, commands });
    return (report.step_seconds * 1e9) / TICKS / width / height;
}

/** @param {Record<string, number>} mix */
const compareSizes = (mix) => ({
    unit: "ns/cell",
    over: "the same at 612x384",
    runs: 5,
    measure: async () => ({
        value: await nanosecondsPerCell(mix, 4096, 2048),
        baseline: await nanosecondsPerCell(mix, 612, 384),
    }),
});

/** @type {import("./row.js").Row[]} */
export const rows = [
    { name: "large", target: 1 / 1.5, ...compareSizes(AVALANCHE) },
    { name: "large-slab", ...compareSizes(SLAB) },
];
