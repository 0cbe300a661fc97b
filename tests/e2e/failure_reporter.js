// A reporter for node:test that gives only the failures, each in a few lines.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { inspect, stripVTControlCharacters } from "node:util";

const MOST_LINES = 20;
const MOST_PLACES = 4;
const MOST_COLUMNS = 200;
const root = fileURLToPath(new URL("../..", import.meta.url));

/** Its message, and where in the tests it was thrown. */
function linesOf(error) {
    const lines = (error.stack ?? inspect(error)).split("\n");
    const isPlace = (line) => /^\s+at /.test(line);
    const message = error.message?.split("\n") ?? lines;
    const places = lines.filter((line) => isPlace(line) && line.includes("tests/e2e/"));
    return [...message.slice(0, MOST_LINES - MOST_PLACES), ...places.slice(0, MOST_PLACES)];
}

export default async function* reportFailures(events) {
    const stderr = new Map();
    for await (const { type, data } of events) {
        if (type === "test:stderr") {
            stderr.set(data.file, (stderr.get(data.file) ?? "") + data.message);
        } else if (type === "test:fail" && data.details.error.failureType !== "subtestsFailed") {
            const { error } = data.details;
            // A file whose process ends badly has only what that wrote.
            const written = "exitCode" in error && stderr.get(data.file)?.split("\n");
            const lines = written ? written.slice(-MOST_LINES) : linesOf(error.cause ?? error);
            yield `✖ ${data.name} (${relative(root, data.file ?? root)}:${data.line})\n`;
            for (const line of lines.filter((it) => it.trim())) {
                yield `  ${stripVTControlCharacters(line).slice(0, MOST_COLUMNS)}\n`;
            }
        }
    }
}
