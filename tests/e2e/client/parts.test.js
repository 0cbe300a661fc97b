// Part files, and the commands that paste a part. No server is needed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { mirrored, rotated, upsideDown } from "../../../client_web/room/parts/part.js";
import { PartError, partFromText, partToText } from "../../../client_web/room/parts/part_file.js";
import { refusalOf } from "../../../client_web/room/parts/paste_rules.js";
import { commandsFor } from "../support/parts.js";

function dice(seed) {
    let state = seed;
    return (sides) => {
        state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
        return Math.floor((state / 2 ** 32) * sides);
    };
}

function randomPart(roll, most = 70) {
    const [width, height] = [1 + roll(most), 1 + roll(most)];
    const kinds = Array.from({ length: 1 + roll(90) }, (_, i) => ({
        material: `m${i}`,
        ...(roll(9) === 0 && { piece: 1 + roll(2) }),
        ...(roll(9) === 0 && { temperature: roll(3274) - 273 }),
    }));
    const cells = new Uint16Array(width * height);
    for (let cell = 0; cell < cells.length; cell += 1 + roll(60)) {
        cells.fill(roll(kinds.length + 1), cell);
    }
    return { name: "からくり", width, height, kinds, cells };
}

const file = (more) =>
    JSON.stringify({ sandtable_part: 1, legend: { w: "wood" }, rows: ["w.w", "www"], ...more });

test("any part comes back from its file, and from a full turn", () => {
    const roll = dice(1);
    for (let round = 0; round < 40; round++) {
        const part = randomPart(roll);
        assert.deepEqual(partFromText(partToText(part)), part);
        assert.deepEqual(rotated(rotated(part)), mirrored(upsideDown(part)));
        assert.deepEqual(rotated(rotated(rotated(rotated(part)))), part);
    }
    const turned = rotated(partFromText(file()));
    assert.deepEqual(JSON.parse(partToText(turned)).rows, ["aa", "a.", "aa"]);
});

test("a file as people save it reads as a clean one does", () => {
    const typed = `\ufeff{\r\n"Sandtable_Part": 1,\r\n\r\n"LEGEND": {"w": {"Material": "Wood"}},\r\n"Rows": ["w w", "www"]}\r\n`;
    assert.deepEqual(partFromText(typed), partFromText(file()));
});

test("a hostile or huge file is refused with its cause", () => {
    const signs = Array.from({ length: 1025 }, (_, i) => [String.fromCharCode(256 + i), "wood"]);
    for (const [text, cause] of [
        ["", /damaged/],
        ["[".repeat(1e6), /damaged/],
        ["null", /not a Sandtable part/],
        [" ".repeat(3e6), /over 2 MB/],
        [file({ sandtable_part: 2 }), /newer/],
        [file({ rows: [7] }), /rows of text/],
        [file({ rows: ["w".repeat(1e6)] }), /too large/],
        [file({ rows: Array(1e5).fill("") }), /too large/],
        [file({ rows: ["w".repeat(1024), ...Array(256).fill("")] }), /too large/],
        [file({ rows: ["w", "wx"] }), /Row 2 has “x”/],
        [file({ legend: Object.fromEntries(signs) }), /over 1,024 entries/],
        [file({ legend: JSON.parse('{"__proto__": "wood"}') }), /one character/],
        [file({ legend: { w: "<img src=x>" } }), /no material's name/],
        [file({ legend: { w: { material: "heater", temperature: 1e9 } } }), /-273 to 3000/],
        [file({ legend: { w: { material: "wood", axle: true } } }), /piece/],
    ]) {
        assert.throws(() => partFromText(text), cause, text.slice(0, 80));
    }
});

test("a damaged file is refused, or is a sound part", () => {
    const roll = dice(2);
    const splices = ["", "null", "[]", "{}", "-1", "1e99", "0.5", '"', "\\ud800", "😀", ".", "a"];
    const outcomes = { read: 0, refused: 0 };
    for (let round = 0; round < 1500; round++) {
        const whole = partToText(randomPart(roll, 8));
        const tokens = whole.match(/"[^"]*"|-?\d+|./gs);
        const at = roll(tokens.length);
        const splice = splices[roll(splices.length)];
        tokens[at] = roll(2) ? splice : tokens[at].replace(/(?<=.)./, splice);
        try {
            const part = partFromText(tokens.join(""));
            assert.equal(part.cells.length, part.width * part.height);
            assert.ok(part.cells.every((number) => number <= part.kinds.length));
            assert.deepEqual(partFromText(partToText(part)), part);
            outcomes.read++;
        } catch (error) {
            assert.ok(error instanceof PartError, error.stack);
            outcomes.refused++;
        }
    }
    assert.ok(outcomes.read > 100 && outcomes.refused > 100, JSON.stringify(outcomes));
});

test("the commands paint just the part, and leave the world round it as it was", () => {
    const roll = dice(3);
    const size = { width: 60, height: 50 };
    for (let round = 0; round < 30; round++) {
        const part = randomPart(roll);
        const corner = [roll(40) - 10, roll(40) - 10];
        const world = Array.from({ length: size.height }, () => Array(size.width).fill("stone"));
        const wanted = world.map((row, y) =>
            row.map((ground, x) => {
                const [column, line] = [x - corner[0], y - corner[1]];
                const isInside = column >= 0 && column < part.width;
                const number = isInside ? part.cells[line * part.width + column] : 0;
                return part.kinds[number - 1]?.material ?? ground;
            }),
        );
        const nameAt = ([x, y]) => world[y]?.[x];
        for (const it of commandsFor(part, corner, { ...size, nameAt })) {
            assert.ok((it.materials?.length ?? 0) <= 36);
            const rows = it.rows ?? Array(it.h ?? 0).fill("0".repeat(it.w ?? 0));
            for (const [y, row] of rows.entries()) {
                for (const { 0: digit, index } of row.matchAll(/\w/g)) {
                    world[it.y + y][it.x + index] =
                        it.material ?? it.materials[Number.parseInt(digit, 36)];
                }
            }
        }
        assert.deepEqual(world, wanted);
    }
});

test("a whole usual world moves in one tick, and what cannot is refused", () => {
    const size = { width: 640, height: 360 };
    const filled = (kind, at) => ({
        ...size,
        kinds: [kind],
        cells: new Uint16Array(640 * 360).map(at),
    });
    const source = { x: 0, y: 0, w: 640, h: 360 };
    const whole = filled({ material: "sand" }, () => 1);
    assert.equal(commandsFor(whole, [0, 0], { ...size, source }).length, 1 + 20 * 12);
    const crumbs = filled({ material: "wood", piece: 1 }, (_, i) => (i % 2) & Math.floor(i / 640));
    assert.throws(() => commandsFor(crumbs, [0, 0], size), /too much to place at once/);
});

test("what a room's rules would refuse is known before anything is sent", () => {
    const legend = {
        w: { material: "wood", piece: 1 },
        h: { material: "heater", temperature: 90 },
        r: "red_sand",
    };
    const part = partFromText(file({ legend, rows: ["ww.h.r"] }));
    const source = { x: 0, y: 5, w: 6, h: 1 };
    const commands = commandsFor(part, [0, 0], { width: 9, height: 9, source });
    const materials = [{ name: "empty" }, { name: "red_sand", variant_of: "sand" }];
    const why = (rules, { paint = Infinity, ...standing } = {}) =>
        refusalOf(commands, materials, {
            rules: { barred: [], bodies: true, heat: true, regions: [], ...rules },
            standing: { role: "painter", may_draw: true, ...standing },
            paint,
        });
    assert.equal(why({ regions: [{ x: 2, y: 0, w: 1, h: 5 }] }, { paint: 12 }), undefined);
    assert.equal(why({ bodies: false }, { role: "host" }), undefined);
    assert.match(why({}, { may_draw: false }), /may not draw/);
    assert.match(why({}, { paint: 11 }), /more paint/);
    assert.match(why({ barred: ["sand"] }), /barred.*Red sand/);
    assert.match(why({ barred: ["empty"] }), /erasing/);
    assert.match(why({ bodies: false }), /loose pieces/);
    assert.match(why({ heat: false }), /temperatures/);
    assert.match(why({ regions: [{ x: 5, y: 0, w: 1, h: 1 }] }), /protected/);
});
