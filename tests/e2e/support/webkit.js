// A page in Debian's WebKitGTK, over WebDriver. It has no headless mode, so it gets a display.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { freePort } from "./daemon.js";
import { inTime, PATIENCE_MS, temporaryFolder, waitUntil } from "./server.js";

/**
 * A tab, for the length of `test`. run(action, ...args) calls a function in its page and returns
 * the JSON result. perform(actions) takes WebDriver's input sources.
 */
export async function launchWebKit(test) {
    const children = [];
    let session;
    test.after(async () => {
        try {
            await (session && call("DELETE", session));
        } finally {
            for (const child of children.reverse()) {
                child.kill();
            }
        }
    });
    async function start(program, flags, options) {
        children.push(spawn(program, flags, options));
        await once(children.at(-1), "spawn");
        return children.at(-1);
    }

    const screen = await start("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x900x24"], {
        stdio: ["ignore", "pipe", "ignore"],
    });
    const [display] = await inTime(once(screen.stdout, "data"), "a display");
    const port = await freePort();
    await start("WebKitWebDriver", [`--port=${port}`], {
        stdio: "ignore",
        env: {
            ...process.env,
            DISPLAY: `:${Number(display)}`,
            HOME: temporaryFolder(),
            WEBKIT_DISABLE_COMPOSITING_MODE: "1", // OpenGL in software is slower than none
        },
    });

    async function call(method, path, body) {
        const options = {
            method,
            body: JSON.stringify(body),
            signal: AbortSignal.timeout(PATIENCE_MS),
        };
        const response = await fetch(`http://127.0.0.1:${port}/${path}`, options);
        const { value } = await response.json();
        if (!response.ok) {
            throw new Error(`${path} failed: ${value.error}: ${value.message}`);
        }
        return value;
    }

    await waitUntil("WebKit's driver", () => call("GET", "status").catch(() => false));
    session = `session/${(await call("POST", "session", { capabilities: {} })).sessionId}`;
    const post = (path, body) => call("POST", `${session}/${path}`, body);
    await post("window/rect", { width: 1280, height: 860 });
    return {
        goto: (url) => post("url", { url }),
        perform: (actions) => post("actions", { actions }),
        run: (action, ...args) =>
            post("execute/sync", { script: `return (${action})(...arguments)`, args }),
        screenshot: async () => Buffer.from(await call("GET", `${session}/screenshot`), "base64"),
    };
}
