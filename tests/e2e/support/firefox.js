// A page in Debian's Firefox, which Playwright cannot drive, over its WebDriver BiDi port.
import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { createInterface } from "node:readline";
import WebSocket from "ws";
import { inTime, PATIENCE_MS, temporaryFolder } from "./server.js";

/** With a new profile, it takes many times as long to start as anything else does. */
const inItsTime = (promise, what) => inTime(promise, `Firefox's ${what}`, 3 * PATIENCE_MS);

async function findPort(stderr) {
    for await (const line of createInterface(stderr)) {
        const address = /^WebDriver BiDi listening on (\S+)/.exec(line)?.[1];
        if (address) {
            stderr.resume();
            return address;
        }
    }
    throw new Error("Firefox ended before it listened");
}

/** A tab, for the length of `test`. It has the methods of launchWebKit()'s. */
export async function launchFirefox(test) {
    const profile = temporaryFolder();
    const flags = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"];
    const firefox = spawn(process.env.FIREFOX ?? "firefox-esr", flags, {
        stdio: ["ignore", "ignore", "pipe"],
        env: { ...process.env, HOME: profile },
    });
    await once(firefox, "spawn");
    const ended = once(firefox, "exit");
    test.after(() => firefox.kill() && ended);
    const socket = new WebSocket(`${await inItsTime(findPort(firefox.stderr), "port")}/session`);
    await once(socket, "open");

    let lastId = 0;
    async function ask(method, params) {
        const id = ++lastId;
        socket.send(JSON.stringify({ id, method, params }));
        for await (const [data] of on(socket, "message")) {
            const answer = JSON.parse(data);
            if (answer.id === id) {
                if (answer.type === "error" || answer.result.type === "exception") {
                    throw new Error(`${method} failed: ${data}`);
                }
                return answer.result;
            }
        }
    }
    const call = (method, params) => inItsTime(ask(method, params), method);

    await call("session.new", { capabilities: {} });
    const { context } = await call("browsingContext.create", { type: "tab" });
    return {
        goto: (url) => call("browsingContext.navigate", { context, url, wait: "complete" }),
        perform: (actions) => call("input.performActions", { context, actions }),
        async run(action, ...args) {
            const { result } = await call("script.evaluate", {
                expression: `Promise.resolve((${action})(...${JSON.stringify(args)}))
                    .then((it) => JSON.stringify(it ?? null))`,
                target: { context },
                awaitPromise: true,
            });
            return JSON.parse(result.value);
        },
        async screenshot() {
            const { data } = await call("browsingContext.captureScreenshot", { context });
            return Buffer.from(data, "base64");
        },
    };
}

/** Opens `url`, and gives a function that calls another in that page and returns its JSON result. */
export async function openInFirefox(test, url) {
    const tab = await launchFirefox(test);
    await tab.goto(url);
    return tab.run;
}
