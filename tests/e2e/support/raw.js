// Talking to the test's server below the level of fetch().
import { once } from "node:events";
import { createConnection } from "node:net";
import WebSocket from "ws";
import { inTime } from "./server.js";

/** A TCP connection. `text` grows with what comes, and `ended()` waits for its close. */
export async function dial(test, server) {
    const socket = createConnection(server.port, "127.0.0.1").setEncoding("latin1");
    const closed = new Promise((resolve) => socket.on("close", resolve));
    const line = { socket, text: "", ended: () => inTime(closed, "the connection to close") };
    socket.on("data", (chunk) => {
        line.text += chunk;
    });
    socket.on("error", () => {}); // a reset is one more way to be closed
    test.after(() => socket.destroy());
    await inTime(once(socket, "connect"), "a connection");
    return line;
}

/** The status with which an upgrade is answered. A socket that opens stays until `test` ends. */
export function upgradeStatus(test, url, options) {
    const socket = new WebSocket(url, options);
    test.after(() => socket.terminate());
    const status = new Promise((resolve, reject) => {
        socket.on("open", () => resolve(101));
        socket.on("unexpected-response", (_, response) => resolve(response.statusCode));
        socket.on("error", reject);
    });
    return inTime(status, "an upgrade");
}
