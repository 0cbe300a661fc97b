import { once } from "node:events";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { pipeline } from "node:stream";

/** Serves `server` under `prefix` alone, as a reverse proxy would, and returns the address. */
export async function proxyUnder(test, server, prefix) {
    const target = { host: "127.0.0.1", port: server.port };
    const strip = (url) => (url.startsWith(`${prefix}/`) ? url.slice(prefix.length) : "/outside");
    const proxy = createServer((incoming, response) => {
        const { method, url, headers } = incoming;
        const outgoing = request({ ...target, method, path: strip(url), headers }, (answer) => {
            answer.pipe(response.writeHead(answer.statusCode, answer.headers));
        });
        incoming.pipe(outgoing.on("error", () => response.destroy()));
    });
    proxy.on("upgrade", ({ url, headers }, socket) => {
        const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
        const upstream = connect(target);
        upstream.write(`GET ${strip(url)} HTTP/1.1\r\n${lines.join("")}\r\n`);
        pipeline(socket, upstream, socket, () => upstream.destroy());
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    test.after(() => proxy.close());
    return `http://127.0.0.1:${proxy.address().port}${prefix}/`;
}
