// Who may see and do what: every route, with every kind of key, in rooms of every visibility.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { connect, join } from "../support/client.js";
import { rect } from "../support/room.js";
import { startServer } from "../support/server.js";

const ADMIN = "the-admin-key-of-this-test";
const VISIBILITIES = ["public", "unlisted", "invite"];
const SMALL = { width: 16, height: 16 };

let server;
before(async () => {
    server = await startServer({ args: ["--admin-key", ADMIN] });
});
after(() => server.stop());

const makeRoom = (visibility, on = server) => on.createRoom({ ...SMALL, visibility });
const joinRoom = (t, room, hello, on = server) => join(t, on.socketUrl(room.name), hello);

async function change(room, body, key = room.host_key, on = server) {
    const answer = await on.request("POST", `/api/rooms/${room.name}/access`, { body, key });
    assert.equal(answer.status, 200, JSON.stringify(answer.body));
    return answer.body;
}

/** The role that a hello gets, or the code that refuses it. */
async function greet(t, room, hello, on = server) {
    const client = await connect(t, on.socketUrl(room.name));
    client.send({ type: "hello", protocol: 1, ...hello });
    await client.until("an answer", () => client.messages[0]);
    return client.welcome?.role ?? refusalOf(client);
}

async function refusalOf(client) {
    assert.equal(await client.closed(), 1008);
    return client.messages.at(-1).code;
}

/** Every route about one room, the least holder of a key who may use it, its status then, and a body. */
const ROUTES = [
    ["GET", "", "guest", 200],
    ["GET", "/image.png", "guest", 200],
    ["GET", "/thumbnail.png", "guest", 200],
    ["GET", "/recording", "guest", 200],
    ["POST", "/fork", "guest", 201],
    ["GET", "/materials", "guest", 200],
    ["PUT", "/materials", "host", 200, { base: "standard" }],
    ["GET", "/access", "host", 200],
    ["POST", "/access", "host", 200],
    ["GET", "/readings.csv", "guest", 200],
    ["GET", "/lesson", "host", 200],
    ["GET", "/glance", "host", 200],
    ["POST", "/groups", "host", 201, { count: 1 }],
    ["GET", "/groups", "host", 200],
    ["GET", "/groups/overview", "host", 200],
    ["POST", "/groups/all", "host", 200, { type: "room" }],
    ["POST", "/groups/start", "host", 200],
    ["GET", "/groups/recordings", "host", 200],
    ["DELETE", "/groups", "host", 204],
    ["DELETE", "", "host", 204],
];

test("the table here has every route about a room that the server has", () => {
    const source = readFileSync(
        new URL("../../../server/host/http/routes.c", import.meta.url),
        "utf8",
    );
    const routes = [...source.matchAll(/HTTP_(\w+),[^"}]*"\/api\/rooms\/\*([^"]*)"/g)];
    assert.deepEqual(
        routes.map(([, method, path]) => method + path).sort(),
        ROUTES.map(([method, path]) => method + path).sort(),
    );
});

for (const visibility of VISIBILITIES) {
    test(`every route and the socket heed every key: ${visibility}`, async (t) => {
        const other = await makeRoom("invite");
        for (const holder of ["nobody", "guesser", "neighbour", "invited", "host", "admin"]) {
            const room = await makeRoom("invite");
            await change(room, { visibility });
            const key = {
                guesser: "0".repeat(32),
                neighbour: other.host_key,
                invited: room.invite_key,
                host: room.host_key,
                admin: ADMIN,
            }[holder];
            const isHost = holder === "host" || holder === "admin";
            const isGuest = isHost || holder === "invited" || visibility !== "invite";
            const [status, code] = key ? [403, "bad_key"] : [401, "key_needed"];

            const isSeated = key ? isHost || holder === "invited" : isGuest;
            const role = isHost ? "host" : "painter";
            assert.equal(await greet(t, room, { key }), isSeated ? role : code, holder);

            for (const [method, path, least, success, body] of ROUTES) {
                const url = `/api/rooms/${room.name}${path}`;
                const answer = await server.request(method, url, { key, body });
                const isAllowed = least === "host" ? isHost : isGuest;
                assert.deepEqual(
                    [answer.status, answer.body.error?.code],
                    isAllowed ? [success, undefined] : [status, code],
                    `${holder}: ${method} ${url}`,
                );
                assert.equal(answer.headers.has("www-authenticate"), answer.status === 401);
            }
        }
    });
}

test("lists show a hidden room only to its keys, and an unlisted one by its name", async () => {
    const rooms = await Promise.all(
        VISIBILITIES.map((visibility) => server.createRoom({ ...SMALL, visibility, title: "Sly" })),
    );
    const listed = async (path, key) => {
        const { body } = await server.request("GET", path, { key });
        const shown = body.rooms.filter((room) => room.title === "Sly");
        assert.equal(body.total ?? shown.length, shown.length);
        return VISIBILITIES.filter((each) => shown.some((room) => room.visibility === each));
    };
    for (const path of ["/api/rooms", "/api/lobby?search=Sly"]) {
        assert.deepEqual(await listed(path), ["public"]);
        assert.deepEqual(await listed(path, rooms[2].invite_key), ["public", "invite"]);
        assert.deepEqual(await listed(path, ADMIN), VISIBILITIES);
    }
    const names = rooms.map((room) => room.name);
    assert.deepEqual(await listed(`/api/lobby?names=${names}`), ["public", "unlisted"]);
    assert.deepEqual(await listed(`/api/lobby?search=${names[1]}`), []);
    const metrics = String((await server.request("GET", "/metrics")).body);
    assert.ok(!metrics.includes(names[1]) && !metrics.includes(names[2]));
});

test("whoever is refused hears nothing of the room, whatever they send next", async (t) => {
    const room = await makeRoom("invite");
    const guest = await joinRoom(t, room, { key: room.invite_key });
    const stranger = await connect(t, server.socketUrl(room.name));
    stranger.send({ type: "hello", protocol: 1 });
    stranger.send({ type: "stream", mode: "delta" });
    stranger.send({ type: "resync" });
    stranger.post(rect("wall", 0, 0, 4, 4));
    assert.equal(await refusalOf(stranger), "key_needed");
    await guest.draw(rect("wood", 8, 8, 1, 1));
    assert.deepEqual([stranger.messages.length, guest.count("wall")], [1, 0]);
    assert.equal(await greet(t, room, { token: guest.welcome.token }), "key_needed");
    const inQuery = await server.request("GET", `/api/rooms/${room.name}?key=${room.host_key}`);
    assert.equal(inQuery.status, 401);
});

test("a fork is as hidden as its origin, with keys of its own", async (t) => {
    const origin = await makeRoom("invite");
    const key = origin.invite_key;
    const path = `/api/rooms/${origin.name}`;
    const fork = (await server.request("POST", `${path}/fork`, { key })).body;
    assert.equal(fork.visibility, "invite");
    assert.equal(await greet(t, fork, { key }), "bad_key");
    assert.equal(await greet(t, fork, { key: fork.invite_key }), "painter");

    const body = (await server.request("GET", `${path}/recording`, { key })).body;
    const upload = await server.request("POST", "/api/forks?visibility=unlisted", { body });
    assert.equal(upload.body.visibility, "unlisted");
});

test("turning invite-only, or a new invite, shows out all who lack the new one", async (t) => {
    const room = await makeRoom("public");
    assert.equal(room.invite_key, undefined);
    const host = await joinRoom(t, room, { key: room.host_key });
    const passerBy = await joinRoom(t, room);
    const first = await change(room, { visibility: "invite" });
    assert.equal(await refusalOf(passerBy), "key_needed");

    const guest = await joinRoom(t, room, { key: first.invite_key });
    assert.deepEqual(await change(room, { visibility: "invite" }), first);
    await guest.draw(rect("wall", 0, 0, 1, 1));
    const second = await change(room, { new_invite: true });
    assert.equal(await refusalOf(guest), "bad_key");
    assert.equal(await greet(t, room, { key: first.invite_key }), "bad_key");
    const { token, player } = guest.welcome;
    const back = await joinRoom(t, room, { key: second.invite_key, token });
    assert.equal(back.welcome.player, player);
    await host.draw(rect("wall", 1, 1, 1, 1));

    const path = `/api/rooms/${room.name}/access`;
    assert.deepEqual((await server.request("GET", path, { key: room.host_key })).body, second);
});

test("a new host key ends all that the old one gave, and outlasts a crash", async (t) => {
    const own = await startServer({ test: t, args: ["--admin-key", ADMIN] });
    const room = await makeRoom("invite", own);
    const away = await joinRoom(t, room, { key: room.host_key }, own);
    away.leave();
    const present = await joinRoom(t, room, { key: room.host_key }, own);
    const admin = await joinRoom(t, room, { key: ADMIN }, own);
    const helper = await joinRoom(t, room, { key: room.invite_key }, own);
    present.send({ type: "player", player: helper.welcome.player, role: "host" });
    await helper.until("the role", () =>
        helper.messages.some((it) => it.type === "you" && it.role === "host"),
    );
    const keys = await change(room, { new_host_key: true }, room.host_key, own);
    assert.equal(await refusalOf(present), "bad_key");
    await admin.apply({ type: "set", wind: 5 });
    admin.leave();
    const last = await change(room, { new_invite: true }, keys.host_key, own);
    const { stdout, stderr } = await own.kill();

    const folder = own.dataFolder;
    const files = readdirSync(folder).map((name) => readFileSync(`${folder}/${name}`, "latin1"));
    const written = [stdout, stderr, ...files].join();
    assert.ok(written.includes(room.name));
    const given = [room, keys, last].flatMap((each) => [each.host_key, each.invite_key]);
    for (const secret of [...given.filter(Boolean), ADMIN, away.welcome.token]) {
        assert.ok(!written.includes(secret), "a key is in the log or on the disk");
    }

    await own.start();
    for (const key of [room.host_key, room.invite_key, keys.invite_key]) {
        assert.equal(await greet(t, room, { key }, own), "bad_key");
    }
    for (const { token } of [away.welcome, present.welcome, helper.welcome]) {
        assert.equal(await greet(t, room, { key: last.invite_key, token }, own), "painter");
    }
    assert.equal(await greet(t, room, { key: keys.host_key }, own), "host");
});

test("of several who replace a host key at once, one gets it", async () => {
    const { name, host_key: key } = await makeRoom("public");
    const replace = () =>
        server.request("POST", `/api/rooms/${name}/access`, { key, body: { new_host_key: true } });
    const answers = await Promise.all([replace(), replace(), replace()]);
    assert.deepEqual(answers.map((answer) => answer.status).sort(), [200, 403, 403]);
});

test("a mistake in a change is named, and changes nothing", async () => {
    const { name, host_key: key } = await makeRoom("unlisted");
    const path = `/api/rooms/${name}/access`;
    for (const [body, message] of [
        [{ visibility: "private", new_host_key: true }, /visibility "private".*unlisted/],
        [{ new_host_key: "yes" }, /"new_host_key"/],
        [{ visibility: "public", new_key: true }, /"new_key"/],
    ]) {
        const answer = await server.request("POST", path, { key, body });
        assert.equal(answer.status, 400);
        assert.match(answer.body.error.message, message);
    }
    assert.equal((await server.request("GET", path, { key })).body.visibility, "unlisted");
});

test("--room-makers admin leaves making, forking and uploading to the admin", async (t) => {
    const args = ["--admin-key", ADMIN, "--room-makers", "admin"];
    const own = await startServer({ test: t, args });
    const room = (await own.request("POST", "/api/rooms", { body: SMALL, key: ADMIN })).body;
    const file = (await own.request("GET", `/api/rooms/${room.name}/recording`)).body;
    for (const [key, status] of [
        [undefined, 401],
        [room.host_key, 403],
        [ADMIN, 201],
    ]) {
        for (const [path, body] of [
            ["/api/rooms", SMALL],
            [`/api/rooms/${room.name}/fork`, {}],
            ["/api/forks", file],
        ]) {
            assert.equal((await own.request("POST", path, { body, key })).status, status, path);
        }
        const admin = key === ADMIN;
        const { body } = await own.request("GET", "/api/access", { key });
        assert.deepEqual(body, { admin, may_make_rooms: admin });
    }
    assert.equal(await greet(t, room, {}, own), "painter");
});
