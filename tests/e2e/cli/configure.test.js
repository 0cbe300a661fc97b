// Configures the project on a machine that seems to lack the libraries for a cluster.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { temporaryFolder } from "../support/server.js";

const project = fileURLToPath(new URL("../../..", import.meta.url));

/** A folder for pkg-config that has every library of this machine but those named. */
function librariesWithout(...hidden) {
    const folder = temporaryFolder();
    const path = execFileSync("pkg-config", ["--variable=pc_path", "pkg-config"]).toString();
    for (const source of path.trim().split(":").filter(existsSync)) {
        for (const name of readdirSync(source)) {
            if (!hidden.includes(name) && !existsSync(join(folder, name))) {
                symlinkSync(join(source, name), join(folder, name));
            }
        }
    }
    return folder;
}

test("a missing library is left out by default, and is an error once a cluster is asked for", () => {
    const build = temporaryFolder();
    const libraries = librariesWithout("libpq.pc", "libnats.pc");
    const configure = (...options) =>
        spawnSync("cmake", ["-S", project, "-B", build, "-G", "Ninja", ...options], {
            env: { ...process.env, PKG_CONFIG_LIBDIR: libraries, PKG_CONFIG_PATH: "" },
            encoding: "utf8",
        });

    const detected = configure();
    assert.equal(detected.status, 0, detected.stderr);
    const sources = readFileSync(join(build, "compile_commands.json"), "utf8");
    assert.match(sources, /postgres\/absent\.c/);
    assert.match(sources, /relay_absent\.c/);

    const required = configure("-DSANDTABLE_CLUSTER=ON");
    assert.notEqual(required.status, 0);
    assert.match(required.stderr, /libpq-dev.*libnats-dev/s);
});
