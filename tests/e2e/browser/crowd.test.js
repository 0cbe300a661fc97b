// A page among hundreds of viewers, in real Chromium.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load, NO_ADDRESS_LIMITS } from "../../bench/served/load.js";
import { launchBrowser, visit } from "../support/browser.js";
import { assertAgrees, startPainters } from "../support/lockstep.js";
import { openRoom, rect } from "../support/room.js";
import { waitUntil } from "../support/server.js";

const [TURN, SECTION_TURN] = [4, 9];

function isBundle(frame) {
    const afterVarint = (start) => frame.findIndex((byte, i) => i >= start && byte < 0x80) + 1;
    const body = afterVarint(afterVarint(2)) + 8;
    return frame[0] === TURN && frame[1] === 0 && frame[body] === SECTION_TURN;
}

test("in a crowd a page takes turns in bundles, and one by one while it draws", async (t) => {
    const browser = await launchBrowser();
    t.after(() => browser.close());
    const room = await openRoom(t, { args: NO_ADDRESS_LIMITS });
    const witness = await room.join({ key: room.key });
    const crowd = { room: room.name, mode: "lockstep", painters: 0, viewers: 800, seconds: 600 };
    const leaving = new AbortController();
    t.after(() => leaving.abort());
    const left = assert.rejects(load(room.server, crowd, leaving.signal), { name: "AbortError" });
    await witness.until("the crowd", () => witness.messages.some(({ count }) => count > 800));
    const stopPainters = await startPainters(t, room, 2);

    let bundles = 0;
    let singlesInARow = 0;
    const note = ({ payload }) => {
        if (payload[0] === TURN) {
            bundles += isBundle(payload);
            singlesInARow = isBundle(payload) ? 0 : singlesInARow + 1;
        }
    };
    const prepare = (page) => page.on("websocket", (socket) => socket.on("framereceived", note));
    const page = await visit(t, browser, `${room.server.url}r/${room.name}`, { prepare });
    await waitUntil("bundles", () => bundles >= 5);
    await witness.draw(rect("wall", 10, 40, 30, 2));
    witness.send({ type: "undo", seq: ++witness.seq });
    await page.reach((await witness.next("done")).tick);

    await page.moveTo([70, 5]);
    await page.page.mouse.down();
    singlesInARow = 0;
    await waitUntil("single turns", () => singlesInARow >= 30);
    await page.page.mouse.up();
    await stopPainters();
    await assertAgrees(page, witness);
    assert.equal((await page.data()).resyncs, "0");
    leaving.abort();
    await left;
});
