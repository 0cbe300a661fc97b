// All that a server's store holds, as those who have its keys and tokens see it.
import { connect, join } from "./client.js";
import { replayed } from "./cluster.js";

const pick = (object, keys) => Object.fromEntries(keys.split(" ").map((key) => [key, object[key]]));

/** Who the room takes this hello for, or the code of its refusal. */
async function greet(test, url, hello) {
    const client = await connect(test, url);
    client.send({ type: "hello", protocol: 1, mode: "off", ...hello });
    const answer = await client.next("welcome", "error");
    client.leave();
    return answer.code ?? pick(answer, "player name role owner chosen may_draw paint seq");
}

async function roomContents(test, server, name, { host_key, players }, adminKey) {
    const key = host_key ?? adminKey;
    const get = async (path) => (await server.request("GET", path, { key })).body;
    const url = server.socketUrl(name);

    // Time runs once somebody is in the room, so these come first.
    const details = await get(`/api/rooms/${name}`);
    const history = await replayed(server, name, { key });
    const access = await get(`/api/rooms/${name}/access`);
    const pack = await get(`/api/rooms/${name}/materials`);
    const { groups = [] } = await get(`/api/rooms/${name}/groups`);

    const host = await join(test, url, { key, name: "Reader" });
    host.send({ type: "roster" });
    const roster = await host.next("roster");
    const { role, rules, settings, materials } = host.welcome;

    const greetings = [];
    const invited = { key: access.invite_key };
    for (const { token, identity } of players) {
        greetings.push(await greet(test, url, { ...invited, token }));
        greetings.push(await greet(test, url, { ...invited, identity, name: "Another tab" }));
    }
    return {
        details: pick(details, "title width height seed scene visibility tick"),
        history: pick(history, "tick checksum state_checksum"),
        access,
        groups,
        pack: `${pack.base}: ${pack.materials.map((it) => it.name).join(" ")}`,
        said: host.messages.filter(({ type }) => type === "said").map(({ text }) => text),
        role,
        rules,
        settings,
        materials: materials.map(({ id, name, color }) => `${id}:${name}${color}`).join(" "),
        roster: roster.players.map((it) =>
            pick(it, "player name role muted banned address_banned"),
        ),
        greetings,
        stranger: await greet(test, url, { name: "Stranger" }),
    };
}

export async function contentsOf(test, server, { admin_key: key, rooms }) {
    const listed = (await server.request("GET", "/api/rooms", { key })).body.rooms;
    const contents = {};
    for (const { name } of listed) {
        contents[name] = await roomContents(test, server, name, rooms[name], key);
        for (const { name: group } of contents[name].groups) {
            contents[group] = await roomContents(test, server, group, rooms[group], key);
        }
    }
    return contents;
}
