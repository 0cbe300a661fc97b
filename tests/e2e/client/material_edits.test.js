// What the editor makes of every built-in material, judged by the server's compiler.
import assert from "node:assert/strict";
import { test } from "node:test";
import { draftOf, withDraft, without } from "../../../client_web/room/materials/edits.js";
import { factsOf } from "../../../client_web/room/materials/facts.js";
import { pointsOf } from "../../../client_web/room/materials/forms.js";
import { layOver } from "../../../client_web/room/materials/pack.js";
import { openRoom } from "../support/room.js";

const BATCH_MATERIALS = 12;

for (const name of ["standard", "classic"]) {
    test(`any material of ${name} can be copied, saved as it is, changed and reset`, async (t) => {
        const room = await openRoom(t, { materials: { base: name } });
        const base = layOver(
            new Map(),
            (await room.server.request("GET", `/api/packs/${name}`)).body,
        );
        const over = (pack) => ({ pack, base, all: layOver(base, pack) });
        const plain = over({ base: name, materials: [] });
        const isTaken = async (body) => {
            const path = `/api/rooms/${room.name}/materials?preview=true`;
            const answer = await room.server.request("PUT", path, { body, key: room.key });
            assert.equal(answer.body.error, undefined, JSON.stringify(body));
        };
        const listed = [...base.values()].filter((it) => it.group !== "" && it.name !== "empty");
        const points = name === "standard" ? { melting: 35, boiling: 90 } : {};
        const motions = ["solid", "powder", "liquid", "gas"];
        const batch = [];
        for (const [i, entry] of listed.entries()) {
            assert.doesNotMatch(factsOf(base, entry, true).join(), /undefined|NaN|#|_/);
            assert.deepEqual(withDraft(plain, draftOf(base, entry, false)), plain.pack);
            const recoloured = { ...draftOf(base, entry, false), colors: ["#123456"] };
            assert.deepEqual(without(over(withDraft(plain, recoloured)), entry.name), plain.pack);

            const copy = { ...draftOf(base, entry, true), name: `copy${i}` };
            const motion = motions[i % motions.length];
            const other = { ...copy, name: `other${i}`, motion, density: undefined, points };
            const both = over(withDraft(over(withDraft(plain, copy)), other));
            assert.deepEqual(pointsOf(both.all, both.all.get(other.name)), points);
            assert.deepEqual(without(over(without(both, copy.name)), other.name), plain.pack);
            batch.push(...both.pack.materials);
            if (batch.length > BATCH_MATERIALS || entry === listed.at(-1)) {
                await isTaken({ base: name, materials: batch.splice(0) });
            }
        }
    });
}

test("a card does not call it a change when two materials trade places", () => {
    const all = new Map([
        ["dew", { name: "dew", motion: "liquid" }],
        [
            "moss",
            {
                name: "moss",
                motion: "solid",
                reactions: [{ touches: "dew", becomes: "dew", other_becomes: "moss" }],
            },
        ],
    ]);
    for (const entry of all.values()) {
        assert.doesNotMatch(factsOf(all, entry, true).join(), /Turns/);
    }
    delete all.get("moss").reactions[0].becomes;
    assert.match(factsOf(all, all.get("dew"), true).join(), /Turns to moss/);
});
