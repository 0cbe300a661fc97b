// Has every kind of thread at work on one room at once, which is what `tests/run --threads` needs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { scrape } from "../support/metrics.js";
import { openRoom, rect } from "../support/room.js";

const ROUNDS = 5;

async function repeat(action) {
    for (let round = 0; round < ROUNDS; round++) {
        await action(round);
    }
}

test("a room stays exact while it is joined, exported, forked and measured at once", async (t) => {
    const room = await openRoom(t);
    const { server } = room;
    const path = `/api/rooms/${room.name}`;
    const expect = async (status, ...request) => {
        const answer = await server.request(...request);
        assert.equal(answer.status, status, request.slice(0, 2).join(" "));
        return answer.body;
    };
    const painter = await room.join();
    await Promise.all([
        repeat((round) => painter.draw(rect("water", round * 10, 0, 10, 10))),
        repeat(async () => (await room.join()).leave()),
        repeat(() => expect(200, "GET", `${path}/image.png`)),
        repeat(() => expect(200, "GET", `${path}/thumbnail.png`)),
        repeat(() => expect(200, "GET", `${path}/recording`)),
        repeat(() => expect(200, "GET", "/api/lobby")),
        repeat(async () => assert.equal((await scrape(server)).sandtable_saving, 1)),
        repeat(async () => {
            const fork = await expect(201, "POST", `${path}/fork`);
            await expect(200, "GET", `/api/rooms/${fork.name}/image.png`);
            await expect(204, "DELETE", `/api/rooms/${fork.name}`, { key: fork.host_key });
        }),
    ]);
    await room.assertReplays([painter], await painter.draw(rect("sand", 0, 0, 10, 10)));
});
