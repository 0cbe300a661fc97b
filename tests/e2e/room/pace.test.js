// A room that cannot keep up. The server is held still for most of each second, as a quota on a
// container would hold it, so that no machine is fast enough.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scrape } from "../support/metrics.js";
import { openRoom, rect } from "../support/room.js";
import { throttle } from "../support/throttle.js";

const lastPace = (client) => client.messages.findLast(({ type }) => type === "pace");

test("a room that runs slowly says so, and its world is the same as at full pace", async (t) => {
    const room = await openRoom(t);
    const painter = await room.join();
    const newcomer = await throttle(room.server, async () => {
        await painter.until("word that the room is slow", () => lastPace(painter)?.cause);
        const [client] = await Promise.all([room.join(), painter.draw(rect("sand", 9, 0, 30, 9))]);
        await client.until("the same word", () => lastPace(client)?.cause);
        assert.equal((await scrape(room.server))['sandtable_slow_rooms{cause="server"}'], 1);
        return client;
    });
    assert.equal(lastPace(newcomer).cause, "server");
    assert.ok(lastPace(newcomer).ticks_per_second < 60);
    await room.assertReplays([painter], await painter.draw(rect("water", 0, 0, 20, 9)));
});
