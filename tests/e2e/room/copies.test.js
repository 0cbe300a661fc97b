// `copy`, and pasting what it gives.
import assert from "node:assert/strict";
import { test } from "node:test";
import { partFromJson } from "../../../client_web/room/parts/part_file.js";
import { commandsFor } from "../support/parts.js";
import { openRoom, rect } from "../support/room.js";

const SIZE = { width: 640, height: 420 };

test("a copy has pieces, axles and held heat, and moves in one tick", async (t) => {
    const room = await openRoom(t, SIZE);
    const host = await room.join({ key: room.key });
    const copy = (x, y, w, h) => {
        const answer = host.next("copy", "error");
        host.send({ type: "copy", x, y, w, h });
        return answer;
    };
    const kindsOf = ({ legend, rows }) =>
        rows.map((row) =>
            [...row].map((sign) => {
                const { material = legend[sign], piece, axle, temperature } = legend[sign] ?? {};
                return [material, piece && "loose", axle && "axle", temperature]
                    .filter(Boolean)
                    .join(" ");
            }),
        );
    for (const command of [
        { type: "set", paused: true },
        rect("wood", 10, 10, 3, 1),
        { type: "loosen", x: 10, y: 10 },
        { type: "pin", x: 11, y: 10 },
        rect("stone", 10, 11, 2, 1),
        rect("heater", 13, 11, 1, 1, { temperature: 77 }),
        rect("brick", 14, 0, 4, 30),
    ]) {
        host.post(command);
    }
    await host.answered();
    const machine = [
        ["wood loose", "wood loose axle", "wood loose"],
        ["stone", "stone", "", "heater 77"],
    ];
    const { part } = await copy(10, 10, 4, 2);
    assert.deepEqual(kindsOf(part), machine);

    // Onto its own old cells, and against a wall of brick that must not come loose with it.
    const source = { x: 10, y: 10, w: 4, h: 2 };
    const nameAt = ([x]) => (x >= 14 ? "brick" : "empty");
    const before = host.messages.length;
    for (const command of commandsFor(partFromJson(part), [11, 10], { ...SIZE, nameAt, source })) {
        host.post(command);
    }
    await host.answered();
    const answers = host.messages.slice(before).filter(({ seq }) => seq !== undefined);
    assert.deepEqual(
        answers.map(({ type }) => type),
        ["ack"],
    );
    assert.deepEqual(kindsOf((await copy(10, 9, 6, 3)).part), [
        ["", "", "", "", "brick", "brick"],
        ["", ...machine[0], "brick", "brick"],
        ["", ...machine[1], "brick"],
    ]);
    await room.assertReplays([host], await host.draw(rect("wall", 0, 0, 1, 1)));

    assert.equal((await copy(630, 0, 11, 1)).code, "out_of_range");
    await host.apply(rect("wall", 0, 0, 640, 360));
    assert.equal((await copy(0, 0, 640, 360)).part.rows.join("").length, 640 * 360);
    assert.equal((await copy(0, 0, 640, 420)).code, "too_large");
    const refusal = host.next("error");
    for (let i = 0; i < 20; i++) {
        host.send({ type: "copy", x: 0, y: 0, w: 640, h: 360 });
    }
    assert.equal((await refusal).code, "too_fast");
});
