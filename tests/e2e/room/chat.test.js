// Chat, the rule that lets painters pause the world, and the hint on what to do.
import assert from "node:assert/strict";
import { test } from "node:test";
import { constants, inflateRawSync } from "node:zlib";
import { ask, outcome } from "../support/answers.js";
import { join } from "../support/client.js";
import { openRoom, rect } from "../support/room.js";

const heard = (client) => client.messages.filter(({ type }) => type === "said");

/** "said", or the code of the refusal. */
async function say(client, text) {
    const answer = client.next("said", "error");
    client.send({ type: "say", text });
    return (await answer).code ?? "said";
}

/** Returns once the client has all that the room sent it before now. */
const caughtUp = (client) => ask(client, { type: "no such type" });

/** Whether a file has the text, as it is or in a DEFLATE stream that starts at any byte. */
function holds(file, text) {
    const inflateFrom = (start) => {
        try {
            return inflateRawSync(file.subarray(start), { finishFlush: constants.Z_SYNC_FLUSH });
        } catch {
            return "";
        }
    };
    return file.includes(text) || file.some((_, start) => inflateFrom(start).includes(text));
}

test("chat is off at first but for hosts, and then everyone hears text as it was sent", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key, name: "Host" });
    const ada = await room.join({ name: "Ada" });
    const screen = await room.join({ role: "viewer" });
    assert.equal(ada.welcome.rules.chat, false);
    assert.equal(await say(ada, "hello"), "chat_off");
    assert.equal(await say(host, "Welcome"), "said");
    await ask(host, { type: "room", chat: true });
    await caughtUp(ada);

    const texts = ['<b>"砂"</b>\u202e\n\x1b[2J', `${"あ".repeat(166)}..`];
    for (const text of texts) {
        assert.equal(await say(ada, text), "said");
    }
    const refused = [`${texts[1]}.`, "", " \u200b\u202e\n"].map((text) => [text, "out_of_range"]);
    for (const [text, code] of [...refused, [7, "wrong_type"], [undefined, "missing_field"]]) {
        assert.equal(await say(ada, text), code);
    }
    assert.equal(await outcome(screen, { type: "say", text: "hello" }), "forbidden");
    assert.deepEqual(
        heard(screen).map(({ player, name, host, text }) => [player, name, host, text]),
        [[1, "Host", true, "Welcome"], ...texts.map((text) => [2, "Ada", false, text])],
    );

    const { id } = heard(ada)[1];
    assert.equal(await outcome(ada, { type: "unsay", id }), "forbidden");
    const removal = screen.next("unsaid");
    host.send({ type: "unsay", id });
    assert.deepEqual(await removal, { type: "unsaid", id });
    assert.ok(!room.server.log.includes("Welcome"));
});

test("a recording has the speaker's name, and nothing that was said", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key, name: "Speaker" });
    assert.equal(await say(host, "Between ourselves"), "said");
    const { tick } = await ask(host, rect("wall", 0, 0, 1, 1));
    await host.until("it to be saved", () =>
        host.messages.some((it) => it.type === "saved" && it.tick >= tick),
    );
    const { body } = await room.server.request("GET", `/api/rooms/${room.name}/recording`);
    assert.deepEqual([holds(body, "Speaker"), holds(body, "ourselves")], [true, false]);
});

test("a mute holds for a person's other tabs and, like both rules, across a restart", async (t) => {
    const room = await openRoom(t);
    const identity = "the same browser";
    const [host, first] = [await room.join({ key: room.key }), await room.join({ identity })];
    const { player, token } = first.welcome;
    await ask(host, { type: "room", chat: true, controls: true });
    assert.equal((await ask(host, { type: "player", player, muted: true })).muted, true);
    assert.equal(await say(first, "hello"), "muted");
    assert.equal(await say(host, "Before"), "said");

    await room.server.restart();
    const rejoin = (hello) => join(t, room.server.socketUrl(room.name), hello);
    const tabs = [await rejoin({ token }), await rejoin({ identity })];
    for (const tab of tabs) {
        const { rules, muted, chosen } = tab.welcome;
        assert.deepEqual([rules.chat, rules.controls, muted, chosen], [true, true, true, false]);
        assert.equal(await say(tab, "hello"), "muted");
    }
    await ask(await rejoin({ key: room.key }), { type: "player", player, muted: false });
    assert.equal(await say(tabs[1], "After"), "said");
    assert.ok(heard(tabs[1])[0].id > heard(host)[0].id);
});

test("one player's flood and a crowd's are both cut short, and a host is still heard", async (t) => {
    const room = await openRoom(t);
    const host = await room.join({ key: room.key });
    await ask(host, { type: "room", chat: true });
    const crowd = await Promise.all(Array.from({ length: 20 }, () => room.join({ mode: "off" })));
    async function flood(clients) {
        for (const client of clients) {
            for (let i = 0; i < 40; i++) {
                client.send({ type: "say", text: "me" });
            }
        }
        await Promise.all(clients.map(caughtUp));
        await caughtUp(host);
        const ids = heard(host).map(({ id }) => id);
        return { count: ids.length, seconds: (ids.at(-1) - ids[0]) / 60 };
    }
    const alone = await flood(crowd.slice(0, 1));
    assert.ok(alone.count >= 10 && alone.count <= 11 + alone.seconds, JSON.stringify(alone));
    assert.ok(crowd[0].messages.some(({ code }) => code === "too_fast"));
    const all = await flood(crowd);
    assert.ok(all.count >= 60 && all.count <= 61 + 10 * all.seconds, JSON.stringify(all));
    assert.equal(await say(host, "Quiet, please"), "said");
    assert.equal(await outcome(crowd[0], { type: "birds", x: 9, y: 9, count: 1 }), "ack");
});

test("with controls on, whoever may draw may pause, step and slow, and set nothing else", async (t) => {
    const room = await openRoom(t);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    const viewer = await room.join({ role: "viewer" });
    const pause = { type: "set", paused: true, steps: 2, slow: 4 };
    assert.equal(await outcome(painter, pause), "forbidden");
    await ask(host, { type: "room", controls: true });
    assert.equal(await outcome(painter, { ...pause, wind: 9 }), "forbidden");
    assert.equal(await outcome(viewer, pause), "forbidden");
    const change = host.next("settings");
    assert.equal(await outcome(painter, pause), "ack");
    assert.equal((await change).settings.paused, true);
    await ask(host, { type: "room", frozen: true });
    assert.equal(await outcome(painter, pause), "frozen");
    assert.equal(await outcome(host, pause), "ack");
});

test("an undo that spares the speed takes back the stroke before a pause", async (t) => {
    const room = await openRoom(t);
    const [host, painter] = [await room.join({ key: room.key }), await room.join()];
    await ask(host, { type: "room", controls: true });
    await painter.draw(rect("wall", 0, 0, 4, 4));
    await ask(painter, { type: "set", paused: true });
    const undo = { type: "undo", spare_speed: true };
    const isPaused = async () => (await room.join()).welcome.settings.paused;
    assert.equal(await outcome(painter, undo), "done");
    await painter.until("the wall to go", () => painter.count("wall") === 0);
    assert.equal(await outcome(painter, undo), "nothing_to_undo");
    assert.equal(await isPaused(), true);
    assert.equal(await outcome(painter, { type: "undo" }), "done");
    assert.equal(await isPaused(), false);
});

test("the hint follows a loaded scene across a restart, and not past a rewind", async (t) => {
    const room = await openRoom(t, { scene: "fall", width: 64, height: 64 });
    const { scenes } = (await room.server.request("GET", "/api/scenes")).body;
    const hintOf = (scene) => scenes.find(({ name }) => name === scene).hint;
    const first = await room.join({ key: room.key });
    assert.equal(first.welcome.hint, hintOf("fall"));
    await ask(first, { type: "scene", scene: "Acid" });
    await room.server.restart();
    const host = await join(t, room.server.socketUrl(room.name), { key: room.key });
    assert.equal(host.welcome.hint, hintOf("acid"));
    const restored = host.next("restored");
    await ask(host, { type: "rewind", tick: 0 });
    assert.equal((await restored).hint, hintOf("empty"));
});
