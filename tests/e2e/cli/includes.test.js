// Within a layer of server/, includes point one way. Between layers, the build sees to that.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const server = fileURLToPath(new URL("../../../server", import.meta.url));

/** In sim/, every system and command works on the one world, which holds the state of each. */
const EXEMPT = ["sim"];

/** A .c file and its header are one module. */
const GROUPINGS = { modules: (path) => path.replace(/\.[ch]$/, ""), folders: dirname };

/** Pairs of a file and a header that it includes, both as paths from server/. */
function includesIn(layer) {
    return readdirSync(join(server, layer), { recursive: true })
        .filter((name) => /\.[ch]$/.test(name))
        .flatMap((name) => {
            const text = readFileSync(join(server, layer, name), "utf8");
            const lines = [...text.matchAll(/^#include "(.+)"/gm)];
            return lines.map(([, header]) => [`${layer}/${name}`, header]);
        });
}

/** The includes that make one cycle among the groups, or none. */
function findCycle(includes, groupOf) {
    const cleared = new Set();
    function visit(group, path) {
        const start = path.findIndex(([file]) => groupOf(file) === group);
        if (start >= 0) {
            return path.slice(start);
        }
        if (cleared.has(group)) {
            return [];
        }
        for (const [file, header] of includes) {
            if (groupOf(file) === group && groupOf(header) !== group) {
                const cycle = visit(groupOf(header), [...path, [file, header]]);
                if (cycle.length > 0) {
                    return cycle;
                }
            }
        }
        cleared.add(group);
        return [];
    }
    return includes.map(([file]) => visit(groupOf(file), [])).find((it) => it.length > 0) ?? [];
}

test("a cycle is found through sources and through folders", () => {
    const sources = [
        ["a/x.c", "a/y.h"],
        ["a/y.c", "a/x.h"],
    ];
    const folders = [
        ["a/x.c", "b/y.h"],
        ["b/z.c", "a/w.h"],
    ];
    assert.deepEqual(findCycle(sources, GROUPINGS.modules), sources);
    assert.deepEqual(findCycle(folders, GROUPINGS.modules), []);
    assert.deepEqual(findCycle(folders, GROUPINGS.folders), folders);
});

const layers = readdirSync(server, { withFileTypes: true }).filter((it) => it.isDirectory());
for (const { name: layer } of layers) {
    for (const [groups, groupOf] of Object.entries(GROUPINGS)) {
        if (EXEMPT.includes(layer)) {
            continue;
        }
        test(`the ${groups} of ${layer}/ include one another in no cycle`, () => {
            const includes = includesIn(layer);
            assert.ok(includes.length > 0);
            const cycle = findCycle(includes, groupOf).map((it) => it.join(" includes "));
            assert.equal(cycle.length, 0, cycle.join("\n"));
        });
    }
}

test("the inside of a world is private to sim/", () => {
    const users = layers
        .flatMap(({ name }) => includesIn(name))
        .filter(([, header]) => header === "sim/state.h")
        .map(([file]) => file.split("/")[0]);
    assert.deepEqual([...new Set(users)], ["sim"]);
});
