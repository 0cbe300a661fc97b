// Installs into a temporary prefix, and uses what is there as a program outside the project would.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { join as joinRoom } from "../support/client.js";
import { run, startServer, temporaryFolder } from "../support/server.js";

assert.ok(process.env.SANDTABLE_BUILD, "set SANDTABLE_BUILD to the build folder, or use tests/run");
const build = resolve(process.env.SANDTABLE_BUILD);
const prefix = temporaryFolder();
const env = { ...process.env, DESTDIR: "", LC_ALL: "C" };

function execute(program, args, input) {
    return execFileSync(program, args, { env, input, encoding: "utf8", stdio: "pipe" }).trim();
}

function inProject(path) {
    return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

execute("cmake", ["--install", build, "--prefix", prefix]);
const cache = readFileSync(join(build, "CMakeCache.txt"), "utf8");
const libdir = join(prefix, /^CMAKE_INSTALL_LIBDIR:\w+=(.*)$/m.exec(cache)[1]);
const library = join(libdir, "libsandtable.so");
env.PKG_CONFIG_PATH = join(libdir, "pkgconfig");
env.LD_LIBRARY_PATH = libdir;

function compile(source) {
    const program = join(temporaryFolder(), "program");
    const flags = execute("pkg-config", ["--cflags", "--libs", "sandtable"]).split(/\s+/);
    const strict = ["-std=c99", "-pedantic", "-Wall", "-Wextra", "-Werror"];
    execute("cc", [...strict, source, ...flags, "-o", program]);
    return program;
}

const example = compile(inProject("tests/e2e/cli/example.c"));

test("the example ends a script at the same checksum as `sandtable run`", async () => {
    const rect = (material, more) => ({
        type: "rect",
        material,
        x: 9,
        y: 9,
        w: 90,
        h: 50,
        ...more,
    });
    // Ticks 0 and 1 both come before the first step; the rest are out of order, or share a tick.
    const commands = [
        rect("water", { tick: 40, density: 70 }),
        rect("sand", { tick: 1, density: 50 }),
        rect("water", { density: 20 }),
        rect("sand", { tick: 40 }),
        { type: "set", tick: 20, fall: 3 },
        { type: "brush", tick: 90, material: "sand", radius: 9, points: [[300, 20]] },
        rect("wall", { tick: 91 }),
    ];
    const script = commands.map((command) => `${JSON.stringify(command)}\r\n\n`).join("");
    for (const ticks of [0, 1, 90]) {
        const { checksum } = await run({ ticks, commands });
        assert.equal(execute(example, [String(ticks)], script), checksum, `tick ${ticks}`);
    }
});

test("the example reports a bad command", () => {
    const script = '{"type":"brush","material":"snad","points":[[1,1]]}';
    assert.throws(() => execute(example, ["1"], script), /"sand".*unknown_material/);
});

test("the program in docs/library.md prints what the page says", () => {
    const page = readFileSync(inProject("docs/library.md"), "utf8");
    const folder = temporaryFolder({ "heap.c": /```c\n(.*?)```/s.exec(page)[1] });
    const [, promised] = /\$ \.\/heap\n(.*)/.exec(page);
    assert.equal(execute(compile(join(folder, "heap.c")), []), promised);
});

test("the library has a soname, and exports exactly what its header declares", () => {
    assert.match(execute("readelf", ["--dynamic", library]), /soname: \[libsandtable\.so\.0\]/);
    const header = readFileSync(join(prefix, "include/sandtable/sandtable.h"), "utf8");
    const symbols = execute("nm", ["--dynamic", "--defined-only", library]);
    assert.deepEqual(symbols.match(/\S+$/gm).sort(), header.match(/\bst_\w+(?=\()/g).sort());
});

test("the binary is installed too", () => {
    const report = execute(join(prefix, "bin/sandtable"), ["run", "--ticks", "3"]);
    assert.equal(JSON.parse(report).tick, 3);
});

test("the .deb names its libraries, has only settings that exist, and serves a room", async (t) => {
    const folder = temporaryFolder();
    execute("cpack", ["--config", join(build, "CPackConfig.cmake"), "-B", folder]);
    const file = join(
        folder,
        readdirSync(folder).find((name) => name.endsWith(".deb")),
    );
    const needed = execute("dpkg-deb", ["--field", file, "Depends"]).match(/\blib[^ ,]+/g);
    assert.ok(needed.some((name) => name.startsWith("libwebsockets")));

    execute("dpkg-deb", ["--extract", file, folder]);
    const read = (path) => readFileSync(join(folder, path), "utf8");
    assert.match(
        read("lib/systemd/system/sandtable.service"),
        /^EnvironmentFile=-\/etc\/default\/sandtable$/m,
    );
    const program = join(folder, "usr/bin/sandtable");
    const help = execute(program, ["serve", "--help"]);
    const settings = read("etc/default/sandtable") + readFileSync(inProject("deploy/compose.yaml"));
    for (const [, name] of settings.matchAll(/SANDTABLE_([A-Z_]+)/g)) {
        assert.ok(
            help.includes(`--${name.toLowerCase().replaceAll("_", "-")} `),
            `${name} is no flag`,
        );
    }

    const server = await startServer({ test: t, program });
    const painter = await joinRoom(t, server.socketUrl((await server.createRoom()).name));
    await painter.draw({ type: "rect", material: "sand", x: 0, y: 0, w: 10, h: 10 });
    assert.equal(painter.count("sand"), 100);
});
