// Real nginx and Caddy in front of a server, on the recipes that deploy/ ships.
import { readFileSync } from "node:fs";
import { connect as connectSecurely } from "node:tls";
import { Daemon, freePort, opens } from "./daemon.js";
import { temporaryFolder, waitUntil } from "./server.js";

export const inProject = (path) =>
    readFileSync(new URL(`../../../${path}`, import.meta.url), "utf8");

async function launch(test, port, folder, command, variables) {
    const proxy = await new Daemon({ command, port, folder, variables }).start();
    test.after(() => proxy.stop());
}

/** Serves `server` through nginx, under `prefix` or with "" at the root. Returns the address. */
export async function proxyUnder(test, server, prefix) {
    const port = await freePort();
    const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
    const recipe = inProject("deploy/nginx.conf");
    const folder = temporaryFolder({
        "sandtable.conf": (prefix ? recipe : recipe.replace(/^location.*?^}/ms, ""))
            .replaceAll(/\/sand\b/g, prefix)
            .replace("127.0.0.1:8080", `127.0.0.1:${server.port}`),
        "nginx.conf": `
            daemon off; master_process off; pid pid; error_log stderr;
            events {}
            http {
                access_log off;
                ${spools.map((name) => `${name}_temp_path ${name};`).join(" ")}
                server {
                    listen 127.0.0.1:${port};
                    include sandtable.conf;
                    location ~ \\.(png|js|css)$ { return 410; }
                    ${prefix && "location / { return 410; }"}
                }
            }`,
    });
    await launch(test, port, folder, ["nginx", "-e", "stderr", "-p", folder, "-c", "nginx.conf"]);
    return `http://127.0.0.1:${port}${prefix}/`;
}

/**
 * Serves `server` through Caddy, over HTTPS, by a Caddyfile's `site`. Caddy signs the certificate
 * itself, and installs nothing. Returns { origin, ca }, where `ca` is the certificate to trust.
 */
export async function proxyWithCaddy(test, server, site) {
    const port = await freePort();
    const folder = temporaryFolder({
        Caddyfile: `{
            admin off
            auto_https disable_redirects
            default_bind 127.0.0.1
            local_certs
            skip_install_trust
        }
        ${site.replace("127.0.0.1:8080", `127.0.0.1:${server.port}`)}`,
    });
    await launch(test, port, folder, ["caddy", "run"], { DOMAIN: `127.0.0.1:${port}` });
    const ca = readFileSync(`${folder}/.local/share/caddy/pki/authorities/local/root.crt`);
    await waitUntil("Caddy's certificate", () =>
        opens(connectSecurely({ host: "127.0.0.1", port, ca }), "secureConnect"),
    );
    return { origin: `https://127.0.0.1:${port}`, ca };
}
