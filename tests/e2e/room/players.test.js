import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { openRoom, rect } from "../support/room.js";

const hello = { type: "hello", protocol: 1 };

/** Waits until the latest list of who is here holds exactly these names. */
function untilPlayersAre(client, names) {
    return client.until(`the players to be ${names}`, () => {
        const list = client.messages.findLast(({ type }) => type === "players");
        return String(list?.players.map(({ name }) => name)) === String(names) && list;
    });
}

describe("players", { concurrency: true }, () => {
    test("the welcome describes the room, its materials and the player", async (t) => {
        const room = await openRoom(t, { name: "beach", title: "Tide & <b>sand</b>" });
        const { messages, welcome } = await room.join({ name: "Ada", mode: "delta" });
        assert.equal(messages[0], welcome);
        assert.deepEqual([welcome.protocol, welcome.role, welcome.seq], [1, "painter", 0]);
        const { name, title, width, height, seed } = welcome.room;
        assert.deepEqual(
            { name, title, width, height, seed },
            { name: "beach", title: "Tide & <b>sand</b>", width: 97, height: 61, seed: 7 },
        );
        const materials = new Map(welcome.materials.map((material) => [material.name, material]));
        assert.equal(materials.get("empty").id, 0);
        for (const each of ["empty", "wall", "sand", "water"]) {
            assert.match(materials.get(each).color, /^#[0-9a-f]{6}$/);
        }
    });

    test("everyone learns who comes and goes, with names kept as typed", async (t) => {
        const room = await openRoom(t);
        const odd = 'Zoë "<i>" \\ 🏖';
        const ada = await room.join({ name: "Ada" });
        const other = await room.join({ name: odd, key: room.key });
        const { count, players } = await untilPlayersAre(ada, ["Ada", odd]);
        assert.equal(count, 2);
        assert.deepEqual([players[1].player, players[1].role], [other.welcome.player, "host"]);
        other.leave();
        await untilPlayersAre(ada, ["Ada"]);
    });

    test("a name or a title that shows as nothing counts as none", async (t) => {
        const room = await openRoom(t, { name: "beach", title: "\u2060\u3000" });
        for (const name of ["\u200b\u200d", "\u3164\u2800", "\ufeff \u0301\u202e"]) {
            const { welcome } = await room.join({ name });
            assert.equal(welcome.name, `Guest ${welcome.player}`);
            assert.equal(welcome.room.title, "beach");
        }
        const family = "👩\u200d👧";
        assert.equal((await room.join({ name: family })).welcome.name, family);
    });

    for (const [what, message, code] of [
        ["a wrong key", { ...hello, key: "not-the-key" }, "bad_key"],
        ["another protocol", { ...hello, protocol: 2 }, "bad_protocol"],
        ["a command before the hello", rect("sand", 0, 0, 5, 5, { seq: 1 }), "bad_hello"],
    ]) {
        test(`${what} gets ${code}, close code 1008 and no picture`, async (t) => {
            const client = await (await openRoom(t)).connect();
            client.send(message);
            assert.equal(await client.closed(), 1008);
            assert.deepEqual(
                client.messages.map((each) => [each.type, each.code]),
                [["error", code]],
            );
        });
    }

    test("a token brings back the player, the role and the seq", async (t) => {
        const room = await openRoom(t);
        const before = await room.join({ key: room.key });
        await before.apply(rect("wall", 0, 0, 2, 2));
        await before.apply(rect("wall", 5, 0, 2, 2));
        before.leave();

        const after = await room.join({ token: before.welcome.token });
        const { player, role, seq } = after.welcome;
        assert.deepEqual([player, role, seq], [before.welcome.player, "host", 2]);
        after.send(rect("wall", 10, 0, 2, 2, { seq: 2 }));
        assert.equal((await after.next("error", "ack")).code, "stale_seq");
        await after.draw(rect("wall", 15, 0, 2, 2));
        assert.equal(after.count("wall"), 12);
    });

    test("a token's new connection replaces its old one", async (t) => {
        const room = await openRoom(t);
        const old = await room.join({ name: "Ada" });
        const fresh = await room.join({ name: "Ada", token: old.welcome.token });
        assert.equal(await old.closed(), 1000);
        assert.equal(old.messages.at(-1).code, "replaced");
        await fresh.apply(rect("sand", 0, 0, 2, 2));
        await untilPlayersAre(fresh, ["Ada"]);
    });

    test("a token that the room does not know makes a new painter", async (t) => {
        const [here, elsewhere] = [await openRoom(t), await openRoom(t)];
        const host = await here.join({ key: here.key });
        const { token } = (await elsewhere.join({ key: elsewhere.key })).welcome;
        const { welcome } = await here.join({ token });
        assert.equal(welcome.role, "painter");
        assert.notEqual(welcome.player, host.welcome.player);
    });
});
