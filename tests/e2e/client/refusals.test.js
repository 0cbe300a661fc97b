// What the pages make of the errors that the server words for programs.
import assert from "node:assert/strict";
import test from "node:test";
import { explain } from "../../../client_web/shared/refusals.js";
import { openRoom } from "../support/room.js";

test("no refusal of a page's request names a tick, a header or a field", async (t) => {
    const { server, name } = await openRoom(t);
    for (const [method, path, how, words] of [
        ["POST", "fork", { body: { tick: 999_999 } }, /no longer keeps/],
        ["GET", "recording?from=999998&to=999999", {}, /no longer keeps/],
        ["GET", "access", {}, /takes a link from the room's host/],
        ["GET", "access", { key: "replaced" }, /has been replaced/],
    ]) {
        const { body } = await server.request(method, `/api/rooms/${name}/${path}`, how);
        assert.match(explain(body.error), words);
    }
});

test("a message for people is left as it is, whatever name is in it", () => {
    const message = "there is nothing by tick 7 to take back from the last 3 minutes";
    assert.equal(explain({ code: "nothing_to_undo", message }), message);
    assert.doesNotMatch(explain(new Error("the replay diverges at tick 600")), /tick/);
});
