// Rooms as a crash leaves them: with ticks to replay after their last snapshot.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { dial } from "./raw.js";
import { waitUntil } from "./server.js";

/** What the SQLite database of a stopped server answers. */
export function askDatabase(server, sql) {
    const file = join(server.dataFolder, "sandtable.db");
    return execFileSync("sqlite3", [file, sql], { encoding: "utf8" }).trim();
}

/**
 * Makes a room in which nothing happened for `ticks` after its only snapshot, and gives its name.
 * By default its loading never ends, so a test can rely on what waits for that. It restarts the
 * server.
 */
export async function createCrashedRoom(server, ticks = 2 ** 40) {
    const { name } = await server.createRoom({ width: 64, height: 64 });
    await server.stop();
    askDatabase(
        server,
        `UPDATE rooms SET last_tick = ${ticks} WHERE name = '${name}';
         UPDATE pages SET last_tick = ${ticks}
         WHERE room = (SELECT id FROM rooms WHERE name = '${name}')`,
    );
    await server.start();
    return name;
}

export function loadingBegun(server, name) {
    const isLoaded = async () => (await server.request("GET", `/api/rooms/${name}`)).body.loaded;
    return waitUntil("the room to begin loading", isLoaded);
}

/** Asks on so many connections, and gives them once the server has the requests. */
export async function askForPictures(test, server, name, count) {
    const lines = await Promise.all(Array.from({ length: count }, () => dial(test, server)));
    for (const { socket } of lines) {
        const request = `GET /api/rooms/${name}/image.png HTTP/1.1\r\n\r\n`;
        await new Promise((resolve) => socket.write(request, resolve));
    }
    // A later connection is accepted and read after these.
    const last = await dial(test, server);
    last.socket.write("GET /healthz HTTP/1.1\r\n\r\n");
    await waitUntil("a later answer", () => last.text);
    return lines;
}

/** Takes every thread that draws for this address, until the server stops. */
export async function blockPictures(test, server) {
    const name = await createCrashedRoom(server);
    await askForPictures(test, server, name, 10);
    await loadingBegun(server, name);
}
