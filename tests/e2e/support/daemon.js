// Other projects' servers, run on loopback for the length of a test.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { atExit, inTime, temporaryFolder, waitUntil } from "./server.js";

/** Below the range from which the system picks, so that a port stays free across a restart. */
export async function freePort() {
    for (;;) {
        const port = 10_000 + Math.floor(Math.random() * 20_000);
        const listener = createServer().listen(port, "127.0.0.1");
        try {
            await once(listener, "listening");
            await once(listener.close(), "close");
            return port;
        } catch (error) {
            if (error.code !== "EADDRINUSE") {
                throw error;
            }
        }
    }
}

export async function opens(socket, event) {
    try {
        await once(socket, event);
        return true;
    } catch {
        return false;
    } finally {
        socket.destroy();
    }
}

/** One that signs itself, for `host`: { cert, key }, as paths. */
export function makeCertificate(host = "IP:127.0.0.1") {
    const folder = temporaryFolder();
    const [cert, key] = [join(folder, "cert.pem"), join(folder, "key.pem")];
    const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test";
    const more = ["-addext", `subjectAltName=${host}`, "-out", cert, "-keyout", key];
    execFileSync("openssl", [...request.split(" "), ...more], { stdio: "pipe" });
    return { cert, key };
}

export class Daemon {
    log = "";
    #options;
    #child;
    #ended;

    /**
     * `folder` is all of its home. `user` is { uid, gid }, `ready` is what it logs when listening is
     * not enough, and `lastSignal` ends it for good.
     */
    constructor(options) {
        this.port = options.port;
        this.#options = options;
        atExit(() => this.#child?.kill(options.lastSignal ?? "SIGKILL"));
    }

    get pid() {
        return this.#child.pid;
    }

    async start() {
        const { command, folder, variables, user, ready } = this.#options;
        const env = { PATH: `${process.env.PATH}:/usr/sbin`, HOME: folder, ...variables };
        const stdio = ["ignore", "ignore", "pipe"];
        const child = spawn(command[0], command.slice(1), { cwd: folder, env, stdio, ...user });
        this.log = "";
        child.stderr.on("data", (text) => {
            this.log += text;
        });
        await once(child, "spawn");
        this.#child = child;
        this.#ended = once(child, "close");
        await waitUntil(`${command[0]} to listen`, () => {
            if (child.exitCode !== null) {
                throw new Error(`${command[0]} ended with ${child.exitCode}: ${this.log}`);
            }
            return ready?.test(this.log) ?? opens(connect(this.port, "127.0.0.1"), "connect");
        });
        return this;
    }

    async stop(signal = this.#options.lastSignal ?? "SIGKILL") {
        this.#child.kill(signal);
        await inTime(this.#ended, `${this.#options.command[0]} to end`);
    }
}
