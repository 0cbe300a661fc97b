// What the tests of a page's streams share.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { inTime } from "./server.js";

/**
 * Pauses the world, and asserts that the page verifies the picture of `witness`, a host. They are
 * compared at the page's tick, since the end of a stroke may still arrive during the pause. Gives
 * that tick.
 */
export async function assertAgrees(page, witness, mode) {
    const pause = await witness.draw({ type: "set", paused: true });
    const shown = await page.reach(pause.tick);
    const shownTick = Number(shown.tick);
    await witness.frameFrom(shownTick);
    assert.equal(shown.checksum, witness.frames.findLast(({ tick }) => tick <= shownTick).checksum);
    assert.equal(shown.mode, mode ?? shown.mode);
    return shownTick;
}

/** Pass it to visit(), and it notes what goes over that page's WebSockets. */
export function watchSocket() {
    const [sent, received] = [[], []];
    const changes = new EventEmitter();
    const watch = {
        frames: 0,
        sent: (type) => sent.filter((message) => message.type === type),
        received: (type) => received.filter((message) => message.type === type),
        async until(what, isMet) {
            while (!isMet()) {
                await inTime(once(changes, "change"), what);
            }
        },
        prepare(page) {
            page.on("websocket", (socket) => {
                socket.on("framesent", note(sent));
                socket.on("framereceived", note(received));
            });
        },
    };
    const note = (messages) => {
        return ({ payload }) => {
            if (typeof payload === "string") {
                messages.push(JSON.parse(payload));
            } else {
                watch.frames++;
            }
            changes.emit("change");
        };
    };
    return watch;
}

/**
 * Pass it to visit(), and all that the server sends goes through `change`, which may also lose it. The
 * server gets those of the page's messages that `isSent` accepts.
 */
export const altering = (change, isSent = () => true) => ({
    prepare: (page) =>
        page.routeWebSocket(/ws$/, (socket) => {
            const server = socket.connectToServer();
            socket.onMessage((text) => isSent(JSON.parse(text)) && server.send(text));
            server.onMessage((message) => {
                const passed = change(message);
                if (passed) {
                    socket.send(passed);
                }
            });
        }),
});

/**
 * The same for harm that the page is to heal. Its stopwatch stands still, or it would ask twice for a
 * fresh start that is slow to come. Its reports of what it has seen then stop too, so the server gets none.
 */
export const damaging = (damage) => ({
    async prepare(page) {
        await page.addInitScript(() => {
            performance.now = () => 0;
        });
        await altering(damage, ({ type }) => type !== "seen").prepare(page);
    },
});

/** Each sweeps the top third, pouring sand or water 30 times a second. Gives what stops them. */
export async function startPainters(test, room, count) {
    const joining = Array.from({ length: count }, () => room.join({ mode: "off" }));
    const painters = await Promise.all(joining);
    const { width, height } = painters[0].welcome.room;
    const place = (i, step) => [
        Math.round(width * (0.5 + 0.45 * Math.sin(step / (20 + 3 * i) + 2 * i))),
        Math.round(height * (0.17 + 0.15 * Math.cos(step / 13 + i))),
    ];
    let step = 0;
    const timer = setInterval(() => {
        painters.forEach((painter, i) => {
            const points = [place(i, step), place(i, step + 1)];
            painter.post({ type: "brush", material: i % 2 ? "water" : "sand", radius: 4, points });
        });
        step++;
    }, 1000 / 30).unref();
    test.after(() => clearInterval(timer));
    return async () => {
        clearInterval(timer);
        await Promise.all(painters.map((painter) => painter.answered()));
    };
}
