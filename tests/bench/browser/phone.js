// The row for a cheap phone: each scene in lockstep, in Chromium with its processor slowed.
// $PHONE_SCENES, such as "fire,volcano", picks some.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TICKS_PER_SECOND } from "../../../client_web/shared/constants.js";
import { launchBrowser, PHONE, visit } from "../../e2e/support/browser.js";
import { connect } from "../../e2e/support/client.js";
import { sandtable, startServer } from "../../e2e/support/server.js";
import { withScope } from "./scope.js";

const SLOWDOWN = 4;
const LEAST_SLOWDOWN = 3;
const MOST_PERCENT = 50;
const LEAST_TICKS_A_SECOND = 59; // the jitter buffer gains or loses a few in so short a time
const WARM_UP_MS = 1500;
const MEASURED_MS = 4000;
/** As a hand that draws, which makes turns short. They end on odd and even ticks alike. */
const COMMAND_EVERY_MS = 40;

/** Most scenes are at their busiest some 20 s in. These are earlier. */
const START_SECONDS = { cannon: 12, circuit: 0, floating: 0, garden: 5, harbour: 0, heating: 6 };
const USUAL_START_SECONDS = 16;

/** Runs in the page's main thread, which is the one that is slowed, and times the stepper there. */
function timeExports() {
    window.calls = {};
    const timed =
        (call, nameOf) =>
        (...args) => {
            const startMs = performance.now();
            const result = call(...args);
            const ms = performance.now() - startMs;
            const name = nameOf(...args);
            const before = window.calls[name] ?? { count: 0, ms: 0 };
            window.calls[name] = { count: before.count + 1, ms: before.ms + ms };
            return result;
        };
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (module) => {
        const exports = { ...(await instantiate(module)).exports };
        if (exports.begin_turn) {
            let turnEnd;
            exports.begin_turn = timed(exports.begin_turn, (tick) => {
                turnEnd = tick;
                return "begin";
            });
            exports.step = timed(exports.step, () => (exports.tick() < turnEnd ? "step" : "last"));
            exports.checksum = timed(exports.checksum, () => "checksum");
            exports.draw = timed(exports.draw, () => "draw");
        }
        return { exports };
    };
}

/** Runs in the page. */
async function takeCalls(ms) {
    window.calls = {};
    const startMs = performance.now();
    await new Promise((resolve) => setTimeout(resolve, ms));
    const calls = { ...window.calls, elapsedMs: performance.now() - startMs };
    return { calls, ...document.querySelector("#world").dataset };
}

/** Runs in the page. */
function timeFixedWork() {
    const times = [0, 1, 2, 3, 4].map(() => {
        const startMs = performance.now();
        let state = 1;
        for (let i = 0; i < 2e7; i++) {
            state = Math.imul(state, 69069) ^ i;
        }
        window.fixedWork = state;
        return performance.now() - startMs;
    });
    return times.sort((a, b) => a - b)[2];
}

async function slowDown(page) {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
}

/** How many times as long the same work takes in a slowed page. */
async function measureSlowdown(browser) {
    const page = await browser.newPage();
    const usualMs = await page.evaluate(timeFixedWork);
    await slowDown(page);
    const slowedMs = await page.evaluate(timeFixedWork);
    await page.close();
    return slowedMs / usualMs;
}

/** A room whose world is the scene's, shortly before it is busiest. */
async function openBusyRoom(server, scene) {
    const ticks = (START_SECONDS[scene] ?? USUAL_START_SECONDS) * TICKS_PER_SECOND;
    const flags = ["--scene", scene, "--ticks", ticks, "--record", "scene.sandrec"];
    const { folder } = await sandtable(["run", ...flags]);
    const { status, body } = await server.request("POST", "/api/forks", {
        body: readFileSync(join(folder, "scene.sandrec")),
        headers: { "Content-Type": "application/octet-stream" },
    });
    if (status !== 201) {
        throw new Error(`${scene}: ${body.error.message}`);
    }
    return body.name;
}

/** It rubs out one cell, which leaves the scene as it is. */
async function keepDrawing(scope, url) {
    const painter = await connect(scope, url);
    painter.send({ type: "hello", protocol: 1, mode: "off" });
    await painter.until("the welcome", () => painter.welcome);
    const dab = { type: "brush", material: "empty", radius: 0, points: [[0, 0]] };
    const timer = setInterval(() => painter.post(dab), COMMAND_EVERY_MS);
    scope.after(() => clearInterval(timer));
}

/** The last step of a turn also verifies the state, which is taken to be all that it costs more. */
function figuresOf({ begin, step, last, checksum, draw, elapsedMs }) {
    const verifyingMs = Math.max(0, last.ms - (last.count * step.ms) / step.count);
    const percent = (ms) => (100 * ms) / elapsedMs;
    return {
        ticks: (1000 * (step.count + last.count)) / elapsedMs,
        pictures: (1000 * draw.count) / elapsedMs,
        stepping: percent(begin.ms + step.ms + last.ms - verifyingMs),
        checksum: percent(verifyingMs + checksum.ms),
        drawing: percent(draw.ms),
        all: percent(begin.ms + step.ms + last.ms + checksum.ms + draw.ms),
    };
}

function measureScene(browser, scene) {
    return withScope(async (scope) => {
        const server = await startServer({ test: scope });
        const room = await openBusyRoom(server, scene);
        const visitor = await visit(scope, browser, `${server.url}r/${room}?mode=lockstep`, {
            device: PHONE,
            prepare: (page) => page.addInitScript(timeExports),
        });
        await keepDrawing(scope, server.socketUrl(room));
        await slowDown(visitor.page);
        await sleep(WARM_UP_MS);
        const { calls, mode, resyncs } = await visitor.page.evaluate(takeCalls, MEASURED_MS);
        if (mode !== "lockstep" || !calls.last) {
            throw new Error(`the page did not follow ${scene} in lockstep`);
        }
        return { scene, ...figuresOf(calls), resyncs: Number(resyncs) };
    });
}

async function listScenes() {
    const server = await startServer();
    const { body } = await server.request("GET", "/api/scenes");
    await server.stop();
    return body.scenes.map(({ name }) => name);
}

const line = (scene, ...cells) =>
    `  ${scene.padEnd(12)}${cells.map((cell) => String(cell).padStart(12)).join("")}`;

const HEADING = line(
    ...["scene", "ticks/s", "pictures/s", "stepping", "checksum", "drawing", "together", "resyncs"],
);

function lineOf({ scene, ticks, pictures, stepping, checksum, drawing, all, resyncs }) {
    const shares = [stepping, checksum, drawing, all].map((share) => `${share.toFixed(0)}%`);
    return line(scene, ticks.toFixed(1), pictures.toFixed(0), ...shares, resyncs);
}

const keepsUp = ({ ticks, resyncs }) => ticks >= LEAST_TICKS_A_SECOND && resyncs === 0;

/** @param {import("./scope.js").Scope} scope */
async function measurePhone(scope) {
    const browser = await launchBrowser();
    scope.after(() => browser.close());
    const slowdown = await measureSlowdown(browser);
    if (slowdown < LEAST_SLOWDOWN) {
        throw new Error(
            `the page was slowed only ${slowdown.toFixed(1)} times: it needs two idle cores`,
        );
    }
    const results = [];
    for (const scene of process.env.PHONE_SCENES?.split(",") ?? (await listScenes())) {
        results.push(await measureScene(browser, scene));
    }
    results.sort((a, b) => b.all - a.all);
    const held = results.filter((result) => keepsUp(result) && result.all < MOST_PERCENT);
    return {
        value: results[0].all,
        baseline: MOST_PERCENT,
        hasFailed: !results.every(keepsUp),
        note: `${held.length} of ${results.length} scenes hold, slowed ${slowdown.toFixed(1)}x`,
        details: [HEADING, ...results.map(lineOf)],
    };
}

/** @type {import("../row.js").Row[]} */
export const rows = [
    {
        name: "phone",
        unit: "% of time",
        over: "half of it",
        target: 1,
        runs: 1,
        measure: () => withScope(measurePhone),
    },
];
