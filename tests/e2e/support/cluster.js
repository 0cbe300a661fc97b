// Real PostgreSQL, nats-server and HAProxy, and nodes that use them.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Daemon, freePort } from "./daemon.js";
import { scrape } from "./metrics.js";
import { atExit, sandtable, startServer, temporaryFolder, waitUntil } from "./server.js";

export const PASSWORD = "open-sesame";

const VERSIONS = "/usr/lib/postgresql";
/** PostgreSQL will not run as root. */
const USER = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

/** With `tls`, which is from makeCertificate(), it takes no other connections. */
export async function startPostgres({ tls } = {}) {
    const bin = join(VERSIONS, fs.readdirSync(VERSIONS).sort().at(-1), "bin");
    const folder = fs.mkdtempSync(join(tmpdir(), "sandtable-postgres-"));
    const put = (name, contents) => {
        fs.writeFileSync(join(folder, name), contents, { mode: 0o600 });
        fs.chownSync(join(folder, name), USER.uid ?? -1, USER.gid ?? -1);
    };
    fs.chownSync(folder, USER.uid ?? -1, USER.gid ?? -1);
    put("password", PASSWORD);
    const flags = "-D data -U sandtable --pwfile password -A scram-sha-256 --no-sync --no-locale";
    execFileSync(`${bin}/initdb`, flags.split(" "), { cwd: folder, stdio: "pipe", ...USER });
    const settings = ["listen_addresses=127.0.0.1", "unix_socket_directories="];
    if (tls) {
        put("data/server.crt", fs.readFileSync(tls.cert));
        put("data/server.key", fs.readFileSync(tls.key));
        put("data/pg_hba.conf", "hostssl all all 127.0.0.1/32 scram-sha-256\n");
        settings.push("ssl=on");
    }
    const options = settings.flatMap((each) => ["-c", each]);
    const serverOf = (data, port) =>
        new Daemon({
            command: [`${bin}/postgres`, "-D", data, "-p", `${port}`, ...options],
            port,
            folder,
            user: USER,
            ready: /ready to accept (read-only )?connections/,
            lastSignal: "SIGQUIT", // which its children hear of too
        });
    const port = await freePort();
    const postgres = serverOf("data", port);
    atExit(() => fs.rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
    const urlOf = (database) => `postgres://sandtable:${PASSWORD}@127.0.0.1:${port}/${database}`;
    const ask = (url, sql) => execFileSync(`${bin}/psql`, ["-XAtc", sql, url]).toString().trim();
    let databases = 0;
    return Object.assign(await postgres.start(), {
        ask,
        runTool: (name, args) => execFileSync(`${bin}/${name}`, args),
        /** Runs it in the background, until it ends or is ended. */
        begin: (url, sql) => execFile(`${bin}/psql`, ["-XAtc", sql, url], () => {}),
        /** A second server, which follows this one by asynchronous streaming. */
        async startStandby() {
            const copy = ["-d", urlOf(""), ..."-D standby -R -c fast --no-sync".split(" ")];
            execFileSync(`${bin}/pg_basebackup`, copy, { cwd: folder, stdio: "pipe", ...USER });
            return serverOf("standby", await freePort()).start();
        },
        /** The URL of an empty database. */
        newDatabase() {
            ask(urlOf("postgres"), `CREATE DATABASE test${++databases}`);
            return urlOf(`test${databases}`);
        },
    });
}

/** `settings` are more lines for its configuration. */
export async function startNats(settings = "", password = PASSWORD) {
    const port = await freePort();
    const folder = temporaryFolder({
        "nats.conf": `
            listen: "127.0.0.1:${port}"
            authorization { user: sandtable, password: "${password}" }
            ${settings}`,
    });
    const command = ["nats-server", "-c", "nats.conf"];
    const nats = await new Daemon({ command, port, folder, ready: /Server is ready/ }).start();
    const url = `nats://sandtable:${encodeURIComponent(password)}@127.0.0.1:${port}`;
    return Object.assign(nats, { url });
}

/** On the configuration that deploy/ ships. */
export async function startHaproxy(test, nodes) {
    const port = await freePort();
    const recipe = fileURLToPath(new URL("../../../deploy/cluster/haproxy.cfg", import.meta.url));
    const variables = { LISTEN: `127.0.0.1:${port}` };
    nodes.forEach((node, i) => {
        variables[`NODE${i + 1}`] = `127.0.0.1:${node.port}`;
    });
    const command = ["haproxy", "-n", "200", "-db", "-f", recipe];
    const haproxy = await new Daemon({
        command,
        port,
        folder: temporaryFolder(),
        variables,
    }).start();
    test.after(() => haproxy.stop());
    return {
        url: `http://127.0.0.1:${port}/`,
        socketUrl: (room) => `ws://127.0.0.1:${port}/r/${room}/ws`,
    };
}

/** Three nodes on a new database, started at once. `natsUrls` may give each its own way to NATS. */
export async function startCluster(test, postgres, natsUrls, args = []) {
    const store = postgres.newDatabase();
    const starting = [0, 1, 2].map(async (i) => {
        const nats = Array.isArray(natsUrls) ? natsUrls[i] : natsUrls;
        const flags = ["--store", store, "--nats", nats, "--trusted-proxy", "127.0.0.1", ...args];
        return startServer({ test, args: flags, port: await freePort() });
    });
    const nodes = await Promise.all(starting);
    const numberOf = (node) => /as node (\d+)/.exec(node.log)?.[1];
    await waitUntil("the nodes' numbers", () => nodes.every(numberOf));
    return {
        nodes,
        store,
        /** The node that the store names, if any. */
        ownerOf(room) {
            const sql = `SELECT owner FROM sandtable.rooms WHERE name = '${room}'`;
            const owner = postgres.ask(store, sql);
            return nodes.find((node) => numberOf(node) === owner);
        },
    };
}

/** Waits until every node's /healthz gives this error code, or "ok". */
export const awaitHealth = (nodes, wanted) =>
    waitUntil(`the health "${wanted}"`, async () => {
        const answers = await Promise.all(nodes.map((node) => node.request("GET", "/healthz")));
        return answers.every(({ body }) => (body.status ?? body.error.code) === wanted);
    });

export const loadedRooms = async (node) => (await scrape(node)).sandtable_loaded_rooms;

/** Downloads a room's whole history, and gives the report of `sandtable replay`, which verifies it. */
export async function replayed(node, room, { to, key } = {}) {
    const { status, body } = await node.request("GET", `/api/rooms/${room}/recording`, { key });
    assert.equal(status, 200, JSON.stringify(body));
    const args = ["replay", "all.sandrec", ...(to === undefined ? [] : ["--to", to])];
    const replay = await sandtable(args, { files: { "all.sandrec": body } });
    assert.equal(replay.status, 0, replay.stderr);
    return JSON.parse(replay.stdout);
}
