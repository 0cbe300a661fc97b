// Runs the real binary, $SANDTABLE_BINARY, away from the files and settings of whoever tests.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

if (!process.env.SANDTABLE_BINARY) {
    throw new Error("set SANDTABLE_BINARY to the built sandtable, or use tests/run");
}
export const binary = resolve(process.env.SANDTABLE_BINARY);

/** Only a failing test waits this long, so it can be generous to a busy machine. */
export const PATIENCE_MS = 60_000;

const scratch = mkdtempSync(join(tmpdir(), "sandtable-test-"));
const children = new Set();
const lastSteps = [];
process.on("exit", () => {
    for (const child of children) {
        child.kill("SIGKILL");
    }
    for (const step of lastSteps) {
        step();
    }
    rmSync(scratch, { recursive: true, force: true });
});

/** Node takes more than ten listeners for a leak, so these share one. */
export const atExit = (step) => lastSteps.push(step);

/** A new folder holding `files` (name: contents). It is removed when the test file ends. */
export function temporaryFolder(files = {}) {
    const folder = mkdtempSync(join(scratch, "home-"));
    for (const [name, contents] of Object.entries(files)) {
        writeFileSync(join(folder, name), contents);
    }
    return folder;
}

/** Settles as `promise` does, or fails, saying `what` it waited for. */
export function inTime(promise, what, patienceMs = PATIENCE_MS) {
    const failure = new Error(`gave up waiting for ${what}`);
    let timer;
    const timeout = new Promise((_, reject) => {
        timer = setTimeout(() => reject(failure), patienceMs);
    });
    return Promise.race([promise, timeout]).finally(() => clearTimeout(timer));
}

/** Asks `condition` again and again until it holds, for what no event announces. */
export async function waitUntil(what, condition) {
    const deadline = performance.now() + PATIENCE_MS;
    while (!(await condition())) {
        if (performance.now() > deadline) {
            throw new Error(`gave up waiting for ${what}`);
        }
        await sleep(50);
    }
}

/** `ended` resolves to { status, signal, stdout, stderr }, and `output` grows until then. */
function launch(args, folder, env, program = binary) {
    const inherited = Object.entries(process.env).filter(([key]) => !key.startsWith("SANDTABLE_"));
    const child = spawn(program, args, {
        cwd: folder,
        stdio: ["ignore", "pipe", "pipe"],
        env: {
            ...Object.fromEntries(inherited),
            HOME: folder,
            XDG_CACHE_HOME: join(folder, "cache"),
            XDG_CONFIG_HOME: join(folder, "config"),
            XDG_DATA_HOME: join(folder, "data"),
            XDG_STATE_HOME: join(folder, "state"),
            ...env,
        },
    });
    children.add(child);
    const output = { stdout: "", stderr: "" };
    for (const stream of ["stdout", "stderr"]) {
        child[stream].setEncoding("utf8").on("data", (text) => {
            output[stream] += text;
        });
    }
    const ended = once(child, "close").then(([status, signal]) => {
        children.delete(child);
        return { status, signal, ...output };
    });
    return { child, output, ended };
}

/** Runs `sandtable ...args` to its end, among `files`: { status, stdout, stderr, folder }. */
export async function sandtable(args, { files, env } = {}) {
    const folder = temporaryFolder(files);
    const { child, ended } = launch(args.map(String), folder, env);
    try {
        return { ...(await inTime(ended, `sandtable ${args.join(" ")}`)), folder };
    } finally {
        child.kill("SIGKILL");
    }
}

/** The report of `sandtable run`. Each key is a flag, but `commands` become the script. */
export async function run({ commands = [], ...flags }) {
    const args = Object.entries(flags).flatMap(([name, value]) => [`--${name}`, value]);
    const files = { "script.jsonl": commands.map((each) => `${JSON.stringify(each)}\n`).join("") };
    const result = await sandtable(["run", "--script", "script.jsonl", ...args], { files });
    if (result.status !== 0) {
        throw new Error(`sandtable run ended with ${result.status}: ${result.stderr}`);
    }
    return JSON.parse(result.stdout);
}

class Server {
    folder = temporaryFolder();
    #options;
    #process;
    #ending;

    constructor(options) {
        this.#options = options;
        this.port = options.port ?? 0;
    }

    get pid() {
        return this.#process.child.pid;
    }

    /** Where it saves, unless it is told otherwise. */
    get dataFolder() {
        return join(this.folder, "data", "sandtable");
    }

    /** What it has written to standard error since it last started. */
    get log() {
        return this.#process.output.stderr;
    }

    /** Starts it. After stop() or kill(), it comes back on the same port and in the same folder. */
    async start() {
        const { args = [], env, program, listen = true } = this.#options;
        const address = listen ? ["--listen", `127.0.0.1:${this.port}`] : [];
        this.#process = launch(["serve", ...address, ...args], this.folder, env, program);
        this.#ending = null;
        this.url = await inTime(this.#listening(), "the server to listen");
        this.port = Number(new URL(this.url).port);
    }

    #listening() {
        return new Promise((resolveUrl, reject) => {
            createInterface(this.#process.child.stdout).on("line", (line) => {
                const match = /^listening on (http\S+)$/.exec(line);
                if (match) {
                    resolveUrl(match[1]);
                }
            });
            this.#process.ended.then(({ status, stderr }) => {
                reject(new Error(`the server ended with ${status} before listening: ${stderr}`));
            }, reject);
        });
    }

    signal(name) {
        this.#process.child.kill(name);
    }

    #end(signal) {
        this.signal(signal);
        this.#ending = inTime(this.#process.ended, "the server to end");
        return this.#ending.finally(() => this.signal("SIGKILL"));
    }

    /** Fails unless it exits with 0, which is how a crash, leak or sanitizer report shows. */
    async stop(signal = "SIGTERM") {
        if (this.#ending) {
            return this.#ending;
        }
        const result = await this.#end(signal);
        if (result.status !== 0) {
            throw new Error(
                `the server ended with ${result.status ?? result.signal}:\n${this.log}`,
            );
        }
        return result;
    }

    kill() {
        return this.#end("SIGKILL");
    }

    async restart() {
        await this.stop();
        await this.start();
    }

    socketUrl(room = "main") {
        return new URL(`r/${room}/ws`, this.url.replace(/^http/, "ws")).href;
    }

    /** One request: { status, headers, body }. The body is parsed if JSON, and else a Buffer. */
    async request(method, path, { body, key, headers } = {}) {
        const isRaw = body === undefined || typeof body === "string" || Buffer.isBuffer(body);
        const response = await inTime(
            fetch(new URL(path, this.url), {
                method,
                body: isRaw ? body : JSON.stringify(body),
                headers: {
                    ...(body !== undefined && { "Content-Type": "application/json" }),
                    ...(key && { Authorization: `Bearer ${key}` }),
                    ...headers,
                },
            }),
            `an answer to ${method} ${path}`,
        );
        const bytes = Buffer.from(await inTime(response.arrayBuffer(), `the body of ${path}`));
        const isJson = response.headers.get("content-type")?.startsWith("application/json");
        return {
            status: response.status,
            headers: response.headers,
            body: isJson && bytes.length > 0 ? JSON.parse(bytes) : bytes,
        };
    }

    /** Makes a room, and returns the answer: { name, host_key, ... }. */
    async createRoom(options = {}) {
        const { status, body } = await this.request("POST", "/api/rooms", { body: options });
        if (status !== 201) {
            throw new Error(`making a room gave ${status}: ${JSON.stringify(body)}`);
        }
        return body;
    }
}

/**
 * Starts `sandtable serve` on a free port. Options: `args`, `env`, a `port`, another `program`, and
 * `listen: false` to leave --listen out. Pass the test's context as `test` to have it stopped when
 * that test ends.
 */
export async function startServer({ test, ...options } = {}) {
    const server = new Server(options);
    await server.start();
    test?.after(() =>
        server.stop().catch((error) => {
            // Node now skips the later hooks, and would wait for ever on what they were to end.
            setTimeout(() => process.exit(1), 2 * PATIENCE_MS).unref();
            throw error;
        }),
    );
    return server;
}
