// A room's groups: making them, giving them orders, and getting into them.
import assert from "node:assert/strict";
import { test } from "node:test";
import { connect, join } from "../support/client.js";
import { split, verifyRecordings } from "../support/groups.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, startServer, temporaryFolder } from "../support/server.js";

/** A room with 50 cells of wall and no birds allowed, split into `count`. */
async function openClass(t, count, options) {
    const room = await openRoom(t, options);
    const { server, name, key } = room;
    const teacher = await room.join({ key });
    teacher.send({ type: "room", birds: false });
    await teacher.apply(rect("wall", 0, 0, 10, 5));
    return {
        ...room,
        teacher,
        groups: count && (await split(server, name, key, count)),
        ask: (method, path = "", body = undefined, bearer = key) =>
            server.request(method, `/api/rooms/${name}/groups${path}`, { key: bearer, body }),
        enter: (group, hello) =>
            join(t, server.socketUrl(group.name), { key: group.invite_key, ...hello }),
    };
}

const refusalOf = ({ status, body }) => [status, body.error?.code];

test("forty groups are private copies, which only the room's host lists and deletes", async (t) => {
    const { server, name, key, teacher, groups, ask, enter } = await openClass(t, 40, {
        title: `x${"砂".repeat(66)}`,
    });
    assert.equal(new Set(groups.flatMap((it) => [it.name, it.code, it.invite_key])).size, 120);
    assert.deepEqual((await ask("GET")).body, { groups });
    const pupil = await enter(groups[39]);
    const { role, rules, room } = pupil.welcome;
    assert.deepEqual([role, rules.birds, rules.controls], ["painter", false, true]);
    assert.match(room.title, /^40 · x砂+$/);
    assert.equal(pupil.count("wall"), 50);
    assert.equal((await enter(groups[0], { key })).welcome.role, "host");

    const first = `/api/rooms/${groups[0].name}`;
    assert.equal((await server.request("GET", first)).status, 401);
    assert.equal((await server.request("GET", first, { key: groups[1].invite_key })).status, 403);
    for (const list of ["/api/rooms", "/api/lobby"]) {
        const { rooms } = (await server.request("GET", list, { key })).body;
        assert.deepEqual(rooms.map((it) => it.name).sort(), ["main", name].sort());
    }
    const routes = ["GET ", "POST ", "DELETE ", "POST /all", "POST /start", "GET /overview"];
    for (const [method, path] of [...routes, "GET /recordings"].map((it) => it.split(" "))) {
        assert.equal((await ask(method, path, undefined, groups[0].invite_key)).status, 403);
    }
    assert.deepEqual(refusalOf(await ask("POST", "", { count: 2 })), [409, "has_groups"]);
    for (const [path, body] of [
        ["groups", { count: 2 }],
        ["access", { visibility: "public" }],
        ["access", { new_host_key: true }],
    ]) {
        const answer = await server.request("POST", `${first}/${path}`, { key, body });
        assert.deepEqual(refusalOf(answer), [409, "is_group"]);
    }

    assert.equal((await ask("DELETE")).status, 204);
    await pupil.closed();
    assert.deepEqual((await ask("GET")).body, { groups: [] });
    assert.deepEqual(refusalOf(await ask("POST", "/start")), [409, "no_groups"]);
    teacher.send({ type: "room", frozen: true });
    await teacher.apply(rect("wall", 0, 0, 1, 1));
    const [again] = await split(server, name, key, 1);
    assert.equal((await enter(again)).welcome.rules.frozen, true);
    await server.request("DELETE", `/api/rooms/${name}`, { key });
    assert.equal((await server.request("GET", `/api/rooms/${again.name}`, { key })).status, 404);
});

test("a request for too many groups makes none", async (t) => {
    const args = ["--max-rooms", "8", "--max-new-rooms", "5", "--max-running", "5"];
    const { ask } = await openClass(t, 0, { args });
    for (const [count, status, message] of [
        [0, 400, /"count"/],
        [41, 400, /40/],
        ["3", 400, /"count"/],
        [7, 503, /at most 8 rooms/],
        [6, 400, /make fewer groups/],
        [5, 429, /new rooms an hour/],
    ]) {
        const answer = await ask("POST", "", { count });
        assert.equal(answer.status, status);
        assert.match(answer.body.error.message, message);
        assert.deepEqual((await ask("GET")).body.groups, []);
    }
    const both = await Promise.all([1, 2].map(() => ask("POST", "", { count: 2 })));
    assert.deepEqual(both.map(({ status }) => status).sort(), [201, 409]);
    assert.equal((await ask("GET")).body.groups.length, 2);
});

test("orders reach empty groups too, and outlast a crash and a backup", async (t) => {
    const { server, name, key, groups, ask, enter } = await openClass(t, 3);
    const pupil = await enter(groups[0], { name: "Ada" });
    for (const order of [
        { type: "room", frozen: true },
        { type: "set", paused: true },
        { type: "say", text: "Eyes front" },
    ]) {
        assert.equal((await ask("POST", "/all", order)).status, 200);
    }
    await pupil.until("the words", () => pupil.messages.some((it) => it.text === "Eyes front"));
    assert.equal(pupil.messages.findLast(({ type }) => type === "you").may_draw, false);
    for (const order of [{}, rect("sand", 0, 0, 1, 1), { type: "set", slow: -1 }, "{"]) {
        assert.equal((await ask("POST", "/all", order)).status, 400);
    }
    const glance = await server.request("GET", `/api/rooms/${groups[0].name}/glance`, { key });
    assert.deepEqual([glance.body.names, glance.body.paused], [["Ada"], true]);

    await server.kill();
    const copy = temporaryFolder();
    assert.equal(
        (await sandtable(["backup", "--data", server.dataFolder, "--to", copy])).status,
        0,
    );
    const restored = await startServer({ test: t, args: ["--data", copy] });
    const path = `/api/rooms/${name}/groups`;
    assert.deepEqual((await restored.request("GET", path, { key })).body, { groups });
    for (const group of groups) {
        const late = await join(t, restored.socketUrl(group.name), { key: group.invite_key });
        assert.deepEqual([late.welcome.rules.frozen, late.welcome.settings.paused], [true, true]);
        await late.until("the words", () => late.messages.some((it) => it.text === "Eyes front"));
    }
    const { body } = await restored.request("GET", `${path}/recordings`, { key });
    assert.equal((await verifyRecordings(body)).at(-1), "group-03.sandrec");
});

test("pupils return to the start, which is the world last handed out", async (t) => {
    const { teacher, groups, ask, enter, join: joinRoom } = await openClass(t, 2);
    const pupil = await enter(groups[0]);
    async function wallsAfter(client, type) {
        client.send({ type, seq: ++client.seq });
        const answer = await client.next("done", "error");
        await client.frameFrom(answer.tick ?? 0);
        return answer.code ?? client.count("wall");
    }
    await pupil.draw(rect("wall", 0, 20, 7, 1));
    assert.equal(await wallsAfter(pupil, "restart"), 50);

    await pupil.draw(rect("wall", 0, 20, 7, 1));
    await teacher.apply(rect("wall", 0, 40, 30, 1));
    const news = pupil.next("handed_out");
    assert.equal((await ask("POST", "/start")).status, 200);
    await pupil.frameFrom((await news).tick);
    assert.equal(pupil.count("wall"), 80);
    assert.equal((await enter(groups[1])).count("wall"), 80);
    for (const type of ["undo", "restart"]) {
        await pupil.draw(rect("wall", 0, 30, 3, 1));
        assert.equal(await wallsAfter(pupil, type), 80);
    }
    assert.equal((await verifyRecordings((await ask("GET", "/recordings")).body)).length, 2);

    await ask("POST", "/all", { type: "room", frozen: true });
    assert.equal(await wallsAfter(pupil, "restart"), "frozen");
    await ask("POST", "/all", { type: "room", frozen: false, controls: false });
    assert.equal(await wallsAfter(pupil, "restart"), "forbidden");
    await teacher.send({ type: "room", controls: true });
    assert.equal(await wallsAfter(await joinRoom(), "restart"), "forbidden");
});

test("a lesson that is made paused waits at time 0 in its groups, and returns there", async (t) => {
    const options = { scene: "heating", paused: true, width: 160, height: 90 };
    const { groups, enter } = await openClass(t, 1, options);
    const pupil = await enter(groups[0]);
    const last = (type) => pupil.messages.findLast((it) => it.type === type);
    const valuesOf = () => last("readings")?.instruments[0].values;
    assert.equal(pupil.welcome.settings.paused, true);
    await pupil.until("an empty chart", () => valuesOf()?.length === 0);
    await pupil.apply({ type: "set", paused: false });
    await pupil.until("a reading", () => valuesOf().length > 0);
    pupil.send({ type: "restart", seq: ++pupil.seq });
    await pupil.until("the pause", () => last("settings").settings.paused);
    await pupil.until("time 0", () => last("readings").from === 0 && valuesOf().length === 0);
});

test("a new host key takes the old one's place in every group, and pupils stay", async (t) => {
    const { server, name, key, groups, ask, enter } = await openClass(t, 2);
    const [pupil, host] = [await enter(groups[0]), await enter(groups[0], { key })];
    const body = { new_host_key: true };
    const answer = await server.request("POST", `/api/rooms/${name}/access`, { key, body });
    assert.equal(answer.status, 200);
    await host.closed();
    for (const group of groups) {
        const stale = await connect(t, server.socketUrl(group.name));
        stale.send({ type: "hello", protocol: 1, key });
        assert.equal((await stale.next("error")).code, "bad_key");
        assert.equal((await enter(group, { key: answer.body.host_key })).welcome.role, "host");
    }
    await pupil.apply(rect("sand", 20, 0, 1, 1));
    assert.deepEqual((await ask("GET", "", undefined, answer.body.host_key)).body, { groups });
});

test("a code works however it is typed, and a guesser does not lock out the class", async (t) => {
    const args = ["--trusted-proxy", "127.0.0.1"];
    const { server, key, groups } = await openClass(t, 2, { args });
    const type = (code, address) =>
        server.request("POST", "/api/join", {
            body: { code },
            headers: address && { "X-Forwarded-For": address },
        });
    const { code, name, invite_key } = groups[1];
    const wide = code.replace(/./g, (it) => String.fromCharCode(it.charCodeAt(0) + 0xfee0));
    for (const typed of [code, ` ${code.toLowerCase().replace("-", "  ")}\n`, wide]) {
        assert.deepEqual((await type(typed)).body, { name, invite_key });
    }
    assert.deepEqual(refusalOf(await type("CDFH")), [400, "malformed_code"]);
    assert.deepEqual(refusalOf(await type("AAAA-AAAA")), [404, "unknown_code"]);

    async function typeAmongGuesses(address) {
        for (let tries = 0; tries < 10; tries++) {
            while ((await type("AAAA-AAAA", address)).status === 404) {}
            const { status } = await type(code, address);
            if (status !== 200) {
                return status;
            }
            // A guess may just have come back, and then that address is known. Try another.
            address &&= `192.0.2.${tries + 2}`;
        }
        return 200;
    }
    assert.equal(await typeAmongGuesses(), 200);
    assert.equal(await typeAmongGuesses("192.0.2.1"), 429);

    const body = { new_invite: true };
    const renewed = await server.request("POST", `/api/rooms/${name}/access`, { key, body });
    assert.notEqual(renewed.body.invite_key, invite_key);
    assert.equal((await type(code, "198.51.100.1")).status, 404);
});
