// Scripts and packs as people type them: a slip is named, and harmless forms are taken.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sandtable } from "../support/server.js";

function run(flag, text) {
    return sandtable(["run", "--size", "16x16", "--ticks", "1", flag, "file"], {
        files: { file: text },
    });
}

const dot = (more) => `{"type":"brush","material":"sand","points":[[8,8]]${more}}`;
const pack = (colour) => `{"materials":[{"name":"sand","colors":["${colour}"]}]}`;

const slips = [
    ["--script", `// a dot\n${dot("")}`, /line 1: .*allows no comment.* column 1/],
    ["--script", `${dot("")} # a dot`, /line 1: .*allows no comment/],
    ["--materials", '{\n /* mine */ "materials": []}', /line 2: .*allows no comment.* column 2/],
    [
        "--materials",
        '{"materials": [\n{"name": "sand"},\n]}',
        /line 2: .*nothing follows the comma/,
    ],
    ["--script", dot(","), /nothing follows the comma/],
    ["--script", `${dot("")},\n${dot("")}`, /line 1: .*nothing follows the comma/],
    ["--script", "{'type':'set'}", /straight double quotes/],
    ["--script", "{\u201ctype\u201d:1}", /straight double quotes/],
    ["--script", '{"type":"a, ] // \\" #" 1}', /line 1: not valid JSON at column/],
    ["--script", dot(',"radius":"4"'), /"radius" must be a number from 0 to 128, without quotes/],
    ["--script", dot(',"replace":"true"'), /true or false, without quotes/],
    ["--script", '{"type":"brush","material":"sand","points":[[1,"2"]]}', /without quotes/],
    [
        "--script",
        `\ufeff\n[\n${dot("")}\n]`,
        /line 2 starts a list, and a script is one command a line/,
    ],
    ["--materials", '[{"name":"sand"}]', /must be a JSON object, in { and }, and is a list/],
    ["--materials", '{"description":"a\\uZZZZ","materials":[]}', /\\u without four hex digits/],
    ["--materials", pack("#fa00"), /like "#e0b060" or "#fa0"/],
];

test("a slip of typing is refused with its cause and its place", async () => {
    for (const [flag, text, cause] of slips) {
        const { status, stderr } = await run(flag, text);
        assert.equal(status, 1, text);
        assert.match(stderr, cause);
    }
});

test("a colour of three digits is the one of six", async () => {
    const checksum = async (colour) =>
        JSON.parse((await run("--materials", pack(colour))).stdout).state_checksum;
    assert.equal(await checksum("#fA0"), await checksum("#ffaa00"));
    assert.notEqual(await checksum("#fa0"), await checksum("#f0a000"));
});

test("a script's misspelt key is told once, with a guess, and the script still runs", async () => {
    const { status, stderr } = await run(
        "--script",
        `${dot("")}\n${dot(',"raduis":2')}\n`.repeat(3),
    );
    assert.equal(status, 0);
    assert.equal(
        stderr,
        'sandtable: warning: file: line 2: ignored the unknown key "raduis" (did you mean "radius"?)\n',
    );
    assert.equal((await run("--script", dot(',"Radius":2,"density":9,"tick":1'))).stderr, "");
});

test("a key that a classic world ignores is told with its cause", async () => {
    const files = { pack: '{"base":"classic"}', script: dot(',"displace":true') };
    const args = ["run", "--ticks", "1", "--materials", "pack", "--script", "script"];
    const { status, stderr } = await sandtable(args, { files });
    assert.equal(status, 0);
    assert.match(stderr, /line 1: ignored the key "displace", which needs the standard rules\n/);
});
