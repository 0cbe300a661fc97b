// Prints the benchmark's table. tests/bench/run builds what it needs, and starts it.
import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { join } from "node:path";
import { rows as followingRows } from "./browser/following.js";
import { rows as phoneRows } from "./browser/phone.js";
import { rows as largeRows } from "./large.js";
import { HEADING, measureRow } from "./row.js";
import { rows as clusterRows } from "./served/cluster.js";
import { rows as fairSavingRows } from "./served/fair_saving.js";
import { rows as fanoutRows } from "./served/fanout.js";
import { rows as groupRows } from "./served/groups.js";
import { rows as hostingRows } from "./served/hosting.js";
import { rows as overloadRows } from "./served/overload.js";
import { rows as roomMemoryRows } from "./served/room_memory.js";
import { rows as roomRows } from "./served/rooms.js";
import { rows as soakRows } from "./served/soak.js";

/** @param {string} argument */
function bench(argument) {
    const program = join(process.env.SANDTABLE_BUILD ?? "", "tests/bench/sandtable_bench");
    return execFileSync(program, [argument], { encoding: "utf8" }).trim().split("\n");
}

/**
 * The rows that need no server. sandtable_bench takes the median of its own runs.
 * @type {import("./row.js").Row[]}
 */
const nativeRows = bench("--list").map((listing) => {
    const [name, unit, target, over] = listing.split("\t");
    const measure = async () => {
        const [, value, baseline] = bench(name)[1].split(/ +/).map(Number);
        return { value, baseline };
    };
    return { name, unit, over, target: Number(target), runs: 1, measure };
});

const rows = [
    ...nativeRows,
    ...largeRows,
    ...fanoutRows,
    ...roomRows,
    ...overloadRows,
    ...clusterRows,
    ...groupRows,
    ...hostingRows,
    ...roomMemoryRows,
    ...soakRows,
    ...fairSavingRows,
    ...phoneRows,
    ...followingRows,
];
const main = rows.filter((row) => row.target);
const others = rows.filter((row) => !row.target);

/** @param {typeof rows} list */
const namesOf = (list) => list.map((row) => row.name).join(" ");

const USAGE = `usage: tests/bench/run [all | ROW...]

Prints each figure beside its baseline from the same run, as the median of several runs.

Rows with a target, which are the default:
  ${namesOf(main)}

Other rows:
  ${namesOf(others)}`;

/** @param {string} name */
function rowsNamed(name) {
    const found = name === "all" ? [...main, ...others] : rows.filter((row) => row.name === name);
    if (found.length === 0) {
        console.error(`there is no row "${name}"\n${USAGE}`);
        process.exit(2);
    }
    return found;
}

const names = process.argv.slice(2);
if (names.includes("--help") || names.includes("-h")) {
    console.log(USAGE);
} else {
    const chosen = names.length > 0 ? names.flatMap(rowsNamed) : main;
    console.log(`${cpus().length} x ${cpus()[0].model}, load average ${loadavg()[0].toFixed(1)}`);
    console.log(HEADING);
    for (const row of chosen) {
        try {
            console.log(await measureRow(row));
        } catch (error) {
            console.log(`${row.name} could not be measured: ${error.message}`);
            process.exitCode = 1;
        }
    }
}
