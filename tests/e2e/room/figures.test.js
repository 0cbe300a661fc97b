// Bodies and birds in a live room, as a client written from the protocol sees them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openRoom } from "../support/room.js";

const SIZE = { width: 160, height: 100 };
const ROPE = { type: "rope", from: [20, 20], to: [140, 20], nodes: 13 };

const held = (client) => client.figures.nodes.filter((node) => node.held);

/** A room with a rope that hangs straight, for want of gravity. */
async function roomWithRope(t) {
    const room = await openRoom(t, SIZE);
    const host = await room.join({ key: room.key });
    await host.apply({ type: "set", gravity: 0 });
    await host.draw(ROPE);
    return { room, host };
}

test("a late joiner's keyframe holds what the deltas built", async (t) => {
    const { room, host } = await roomWithRope(t);
    await host.apply({ type: "birds", x: 80, y: 60, radius: 20, count: 30 });
    await host.frameFrom((await host.apply({ type: "set", gravity: 300 })) + 10);
    const { tick } = await host.draw({ type: "set", paused: true });
    const late = await room.join();
    await late.frameFrom(tick);
    assert.deepEqual(late.figures, host.figures);
    const { nodes, links, birds } = late.figures;
    assert.deepEqual([nodes.length, links.length, birds.length], [13, 12, 30]);
    assert.deepEqual([nodes[12].x, nodes[12].y, nodes[12].pinned], [140, 20, 1]);
    assert.ok(nodes[6].y > 20, "the rope sags");
});

test("frames carry at most 2,000 birds", async (t) => {
    const { host } = await roomWithRope(t);
    await host.apply({ type: "set", paused: true });
    await host.draw({ type: "birds", x: 80, y: 50, radius: 45, count: 6000 });
    assert.equal(host.figures.birds.length, 2000);
});

test("a player cannot move or release another's hand", async (t) => {
    const { room, host } = await roomWithRope(t);
    const other = await room.join();
    await host.apply({ type: "grab", x: 50, y: 20 });
    const { hand } = host.acked.at(-1);
    await other.apply({ type: "drag", x: 50, y: 90, hand });
    await host.frameFrom((await other.apply({ type: "release", hand })) + 4);
    assert.deepEqual(
        held(host).map(({ x, y }) => [x, y]),
        [[50, 20]],
    );
    await host.frameFrom(await other.apply({ type: "grab", x: 110, y: 20, hand }));
    assert.equal(held(host).length, 2);
});

test("a grab ends when its player leaves or is replaced, and run repeats it all", async (t) => {
    const { room, host } = await roomWithRope(t);
    const [leaver, replaced] = [await room.join(), await room.join()];
    for (const [client, x] of [
        [leaver, 50],
        [replaced, 110],
    ]) {
        await client.apply({ type: "grab", x, y: 25, radius: 20 });
        await client.apply({ type: "drag", x, y: 50 });
    }
    await host.apply({ type: "set", gravity: 300 }); // only now, or the rope might sag out of reach
    await host.until("two grabs", () => held(host).length === 2);
    leaver.leave();
    await host.until("one grab", () => held(host).length === 1);
    await room.join({ token: replaced.welcome.token });
    await host.until("no grab", () => held(host).length === 0);

    const frame = await host.draw({ type: "set", paused: true });
    const bodies = `${room.server.folder}/bodies.json`;
    await room.assertReplays([host, leaver, replaced], frame, { bodies });
    const { nodes } = JSON.parse(readFileSync(bodies, "utf8"));
    assert.deepEqual(
        nodes.map(([x, y]) => [Math.round(x), Math.round(y)]),
        host.figures.nodes.map(({ x, y }) => [x, y]),
    );
});

test("a body past the limit is refused to its sender", async (t) => {
    const { host } = await roomWithRope(t);
    await host.apply({ type: "set", paused: true });
    for (let i = 0; i < 15; i++) {
        await host.apply({ ...ROPE, nodes: 256 });
    }
    await assert.rejects(host.apply({ ...ROPE, nodes: 256 }), /4096/);
    assert.equal(host.messages.findLast(({ type }) => type === "error").code, "too_many_bodies");
});
