// What a row of the benchmark's table is, and how it is measured and printed.

/**
 * One measurement and its baseline, from the same run and in one unit.
 * @typedef {object} Sample
 * @property {number} value
 * @property {number} baseline
 * @property {string} [note]
 * @property {string[]} [details] Lines to print under the row.
 * @property {boolean} [hasFailed] The figure does not count, for a reason that the note gives.
 */

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} unit
 * @property {string} over What the baseline is.
 * @property {(run: number) => Promise<Sample>} measure
 * @property {number} [runs] Three, unless it says otherwise.
 * @property {number} [target] The least gain. Rows that have one make up the main table.
 * @property {boolean} [isMoreBetter]
 */

/**
 * For rows that read different figures off one load: it is run once for each run of theirs.
 * @template T
 * @param {() => Promise<T>} measure
 * @returns {(run: number) => Promise<T>}
 */
export function shared(measure) {
    /** @type {Promise<T>[]} */
    const runs = [];
    return (run) => {
        runs[run] ??= measure();
        return runs[run];
    };
}

/** @param {number} number */
const figure = (number) => (number >= 1000 ? number.toFixed(0) : number.toPrecision(3));

/** @param {string[]} cells */
function line([name, value, baseline, unit, gain, target, rest]) {
    const figures = `${value.padStart(9)} ${baseline.padStart(9)}  ${unit.padEnd(9)}`;
    return `${name.padEnd(17)} ${figures} ${gain.padStart(7)}  ${target.padEnd(11)}  ${rest}`;
}

export const HEADING = line(["row", "measured", "baseline", "unit", "gain", "target", "over"]);

/**
 * The line for the run with the median gain: a busy machine disturbs a ratio less than a time. A run
 * that failed ranks last.
 * @param {Row} row
 */
export async function measureRow(row) {
    const runs = [];
    for (let run = 0; run < (row.runs ?? 3); run++) {
        const sample = await row.measure(run);
        const gain = (sample.baseline / sample.value) ** (row.isMoreBetter ? -1 : 1);
        runs.push({ ...sample, gain, rank: sample.hasFailed ? -1 : gain });
    }
    runs.sort((a, b) => a.rank - b.rank);
    const { value, baseline, gain, rank, note, details = [] } = runs[(runs.length - 1) >> 1];
    const target = row.target && `${+figure(row.target)}x ${rank >= row.target ? "met" : "SHORT"}`;
    const figures = [figure(value), figure(baseline), row.unit, `${figure(gain)}x`];
    const over = note ? `${row.over}; ${note}` : row.over;
    return [line([row.name, ...figures, target || "", over]), ...details].join("\n");
}
