// Makes opening.gif, at the top of the README: node docs/images/opening.mjs build/sandtable
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [WIDTH, HEIGHT, SHORE, SEA] = [400, 180, 132, 142];
/** The boats settle and the lava starts to run before the clip begins. */
const [FIRST_TICK, LAST_TICK] = [140, 390];

const commands = [];
const rect = (material, x, y, w, h, more) =>
    commands.push({ type: "rect", material, x, y, w, h, replace: true, ...more });
const line = (material, radius, ...points) =>
    commands.push({ type: "brush", material, radius, points, density: 100, replace: true });

/** Fills each row from `top` to `bottom` between the two columns that `edges(share)` gives. */
function shape(material, top, bottom, edges) {
    for (let y = top; y <= bottom; y++) {
        const [left, right] = edges((y - top) / (bottom - top)).map(Math.round);
        rect(material, left, y, right - left + 1, 1);
    }
}

function drawSky() {
    for (let i = 1; i < 24; i++) {
        rect("white_wall", (i * i * 53) % WIDTH, (i * 17) % 30, 1, 1);
    }
    line("white_wall", 9, [262, 20]);
    line("empty", 8, [267, 17]);
}

function drawLand() {
    rect("water", 0, SEA, WIDTH, HEIGHT);
    shape("stone", SHORE, HEIGHT, (share) => [0, 128 + 16 * share ** 3]);
    rect("dirt", 0, SHORE, 98, 5);
    rect("grass", 0, SHORE, 98, 1);
    rect("stone", 0, HEIGHT - 5, WIDTH, 5);
}

function drawVolcano() {
    const [middle, top] = [380, 76];
    const spread = (share) => 11 + 40 * share + 20 * share ** 2;
    shape("black_wall", top, HEIGHT, (share) => [middle - spread(share), middle + spread(share)]);
    shape("lava", top, top + 8, (share) => [middle - 9 + 7 * share, middle + 9 - 7 * share]);
    for (let tick = 0; tick < LAST_TICK; tick += 6) {
        const velocity = [-28 + 22 * Math.sin(tick * 1.7), -125 + 30 * Math.sin(tick * 0.37)];
        const jet = { tick, velocity: velocity.map(Math.round), density: 60, temperature: 1500 };
        rect("lava", middle - 3, top - 4, 4, 3, jet);
    }
}

/** A switch starts the mill, and then lights one lamp after another on the way to the charge. */
function drawMachine() {
    const y = 152;
    line("wire", 1, [8, y], [122, y], [122, SHORE + 2]);
    line("battery", 4, [8, y]);
    line("switch", 4, [21, y]);
    for (const x of [42, 72, 102]) {
        line("lamp", 4, [x, y]);
    }
    for (const x of [55, 85]) {
        line("output", 2, [x + 4, y]);
        line("delay", 3, [x, y]);
    }
    rect("detonator", 120, SHORE, 5, 3);
    commands.push({ tick: FIRST_TICK + 10, type: "poke", x: 21, y });

    shape("white_wall", 108, SHORE - 1, (share) => [27 - 5 * share, 35 + 5 * share]);
    line("wire", 1, [31, y], [31, 110]);
    line("motor", 3, [31, 110]);
    line("wood", 1, [11, 84], [51, 84]);
    line("wood", 1, [31, 64], [31, 104]);
    for (const [x, top, w, h] of [
        [11, 78, 14, 5],
        [38, 86, 14, 5],
        [33, 64, 5, 14],
        [25, 91, 5, 14],
    ]) {
        rect("insulation", x, top, w, h);
    }
    line("metal", 3, [31, 84]);
    commands.push({ type: "loosen", x: 31, y: 84 }, { type: "pin", x: 31, y: 84 });
}

function drawTower() {
    const [left, width, top] = [104, 22, 34];
    rect("brick", left, top, width, SHORE - top);
    for (let x = left - 2; x < left + width; x += 7) {
        rect("brick", x, top - 5, 5, 10);
    }
    for (let y = top + 10; y < SHORE - 24; y += 16) {
        rect("glass", left + 4, y, 5, 8);
        rect("glass", left + 13, y, 5, 8);
    }
    rect("empty", left + 2, SHORE - 14, 16, 14);
    rect("dynamite", left + 15, SHORE - 13, 7, 13);
}

function drawBoat(middle, half, mast) {
    const [deck, keel] = [SEA - 8, SEA + 3];
    const hull = (inset) => (share) => {
        const reach = half - inset - 7 * share ** 2;
        return [middle - reach, middle + reach];
    };
    shape("wood", deck, keel, hull(0));
    shape("empty", deck + 2, keel - 2, hull(3));
    rect("metal", middle - 3, keel + 1, 7, 2);
    rect("wood", middle, deck - mast, 1, mast);
    shape("insulation", deck - mast, deck - 4, (share) => [
        middle - 0.6 * half * share,
        middle + 0.8 * half * share,
    ]);
    commands.push({ type: "loosen", x: middle, y: keel });
}

drawSky();
drawLand();
drawVolcano();
drawTower();
drawMachine();
drawBoat(242, 19, 32);
drawBoat(290, 15, 22);
commands.push({ tick: FIRST_TICK - 60, type: "birds", x: 170, y: 40, radius: 30, count: 7 });

const folder = mkdtempSync(join(tmpdir(), "opening-"));
const [script, recording] = [join(folder, "script.jsonl"), join(folder, "opening.sandrec")];
const gif = fileURLToPath(new URL("opening.gif", import.meta.url));
const sandtable = (...args) => execFileSync(process.argv[2], args.map(String));
writeFileSync(script, commands.map((command) => JSON.stringify(command)).join("\n"));
sandtable(
    "run",
    "--size",
    `${WIDTH}x${HEIGHT}`,
    "--script",
    script,
    "--ticks",
    LAST_TICK,
    "--record",
    recording,
);
sandtable("replay", recording, "--from", FIRST_TICK, "--scale", 2, "--gif", gif);
rmSync(folder, { recursive: true });
