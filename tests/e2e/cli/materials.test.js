// Users' packs, by the example in docs/materials.md.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openRoom, rect } from "../support/room.js";
import { sandtable } from "../support/server.js";

const page = readFileSync(new URL("../../../docs/materials.md", import.meta.url), "utf8");
const [, example] = page.match(/```json\n(.*?)```/s);

function runWith(pack, commands) {
    const line = "run --size 64x64 --ticks 300 --materials kitchen.json --script pour.jsonl";
    const script = commands.map((command) => JSON.stringify(command)).join("\n");
    return sandtable(line.split(" "), { files: { "kitchen.json": pack, "pour.jsonl": script } });
}

test("the example's honey bakes into toffee, and its sand has one more colour", async () => {
    const { stdout, stderr } = await runWith(example, [
        rect("torch", 0, 63, 64, 1),
        rect("honey", 0, 62, 64, 1),
        rect("gold_sand", 0, 0, 2, 2),
        rect("red_sand", 9, 0, 2, 2),
    ]);
    assert.equal(stderr, "");
    const { counts } = JSON.parse(stdout);
    assert.deepEqual([counts.toffee, counts.gold_sand, counts.red_sand], [64, 4, 4]);
});

test("a slip in the example gets the message that the page shows", async () => {
    const slip = example.replace('"becomes": "toffee"', '"becomes": "tofee"');
    const { status, stderr } = await runWith(slip, []);
    assert.equal(status, 1);
    assert.ok(stderr.includes(page.match(/^kitchen\.json: .*$/m)[0]), stderr);
});

test("a room made with the example offers its materials after the default ones", async (t) => {
    const room = await openRoom(t, { materials: JSON.parse(example) });
    const client = await room.join();
    const last = client.welcome.materials.slice(-2).map(({ name, group }) => `${group}: ${name}`);
    assert.deepEqual(last, ["Kitchen: honey", "Kitchen: toffee"]);
    await client.draw(rect("honey", 0, 0, 6, 6));
    assert.equal(client.count("honey"), 36);
});

test("the page names every default material, in the palette's words", async (t) => {
    const { welcome } = await (await openRoom(t)).join();
    for (const { name, group, description, variant_of } of welcome.materials) {
        const entry = group ? `| \`${name}\` | ${description} |` : `\`${name}\``;
        assert.ok(variant_of || page.includes(entry), entry);
    }
});
