import { setTimeout as sleep } from "node:timers/promises";

/** Longer than a room makes up for. */
const HELD_MS = 400;
const RUNNING_MS = 100;

/** Lets the server run only in short bursts until `action` ends, and gives its result. */
export async function throttle(server, action) {
    let isOver = false;
    const throttling = (async () => {
        while (!isOver) {
            server.signal("SIGSTOP");
            await sleep(HELD_MS);
            server.signal("SIGCONT");
            await sleep(RUNNING_MS);
        }
    })();
    try {
        return await action();
    } finally {
        isOver = true;
        await throttling;
    }
}
