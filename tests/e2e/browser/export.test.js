// GIFs and videos made in real Chromium, and decoded by ffmpeg.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { launchBrowser, PHONE, visit } from "../support/browser.js";
import { visitReplay } from "../support/replay_page.js";
import { openRoom, rect } from "../support/room.js";
import { sandtable, temporaryFolder } from "../support/server.js";

const HOST = "sandtable.test"; // not a secure context, as localhost is
const [WIDTH, HEIGHT] = [97, 61];

let browser;
before(async () => {
    browser = await launchBrowser([`--host-resolver-rules=MAP ${HOST} 127.0.0.1`]);
});
after(() => browser.close());

/** Its length and size, and each frame as RGB, at one pixel a cell. */
function decode(file) {
    const tool = (name, flags) =>
        execFileSync(name, ["-v", "error", "-i", file, ...flags.split(" ")], { maxBuffer: 1e8 });
    const facts = tool("ffprobe", "-of json -show_entries format=duration:stream=width,height");
    const { format, streams } = JSON.parse(facts);
    const pixels = Math.floor(streams[0].width / WIDTH);
    const crop = `format=rgb24,crop=${WIDTH * pixels}:${HEIGHT * pixels}:0:0`;
    const scale = `${crop},scale=${WIDTH}:${HEIGHT}:flags=neighbor+full_chroma_int`;
    const all = tool("ffmpeg", `-xerror -vsync 0 -vf ${scale} -f rawvideo -pix_fmt rgb24 -`);
    const size = WIDTH * HEIGHT * 3;
    const frames = Array.from({ length: all.length / size }, (_, i) =>
        all.subarray(i * size, (i + 1) * size),
    );
    return { seconds: Number(format.duration), ...streams[0], frames };
}

const difference = (one, other) =>
    one.reduce((sum, value, i) => sum + Math.abs(value - other[i]), 0) / one.length;

const meanOf = (frame, channel) =>
    frame.reduce((sum, value, i) => sum + (i % 3 === channel ? value : 0), 0) / (WIDTH * HEIGHT);

async function make(page, choices, press = "click") {
    for (const [name, label] of Object.entries(choices)) {
        await page.locator(".export").getByLabel(name).selectOption({ label });
    }
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: /^Make the/ })[press]();
    const download = await downloading;
    return { name: download.suggestedFilename(), ...decode(await download.path()) };
}

test("a range of a file becomes a GIF or a video, on plain HTTP too", async (t) => {
    const { server } = await openRoom(t);
    const stripes = Array.from({ length: 45 }, (_, i) => ({
        tick: 4 * i,
        ...rect(["sand", "water", "brick"][i % 3], 2 * i, 0, 8, 30),
    }));
    const folder = temporaryFolder({ script: stripes.map((it) => JSON.stringify(it)).join("\n") });
    const [script, recording, gif] = ["script", "a.sandrec", "a.gif"].map((it) => join(folder, it));
    const world = ["--size", `${WIDTH}x${HEIGHT}`, "--script", script];
    await sandtable(["run", ...world, "--ticks", "180", "--record", recording]);
    // One second to three at twice the speed is every fourth tick.
    await sandtable(["replay", recording, "--from", "64", "--speed", "2", "--gif", gif]);
    const wanted = decode(gif).frames;

    const open = async (root) => {
        const replay = await visitReplay(t, browser, `${root}replay`);
        await replay.state("empty");
        await replay.pick("Stripes.sandrec", readFileSync(recording));
        await replay.state("ready");
        await replay.button("Download a clip").click();
        await replay.page.getByLabel("From", { exact: true }).fill("1");
        return replay.page;
    };
    const assertVideo = async (page) => {
        const choices = { Format: "Video", Speed: "2×", "Picture size": "291×183" };
        const { seconds, width, height, frames } = await make(page, choices);
        assert.deepEqual([seconds, width, height, frames.length], [1, 292, 184, 30]);
        for (const [i, frame] of frames.entries()) {
            const differences = wanted.map((it) => difference(it, frame));
            assert.equal(differences.indexOf(Math.min(...differences)), i);
            // A video blurs the grains' colours, but must not tint or darken the whole.
            for (const channel of [0, 1, 2]) {
                const tint = meanOf(frame, channel) - meanOf(wanted[i], channel);
                assert.ok(Math.abs(tint) < 3, `frame ${i} is off by ${tint}`);
            }
        }
    };

    await assertVideo(await open(server.url));

    const page = await open(server.url.replace("127.0.0.1", HOST));
    assert.equal(await page.evaluate(() => "VideoEncoder" in window), false);
    const made = await make(page, { Speed: "2×", "Picture size": "194×122" });
    assert.deepEqual([made.name, made.seconds, made.width], ["Stripes 0m01s to 0m03s.gif", 1, 194]);
    assert.deepEqual(made.frames, wanted);
    await assertVideo(page);

    // An encoder that is slow, until it is let go.
    await page.evaluate(() => {
        const { toBlob } = HTMLCanvasElement.prototype;
        const slow = new Promise((resolve) => Object.assign(window, { letGo: resolve }));
        HTMLCanvasElement.prototype.toBlob = function (...args) {
            slow.then(() => toBlob.apply(this, args));
        };
    });
    await page.getByLabel("From", { exact: true }).press("Enter");
    await page.waitForFunction(() => document.querySelector("progress").value > 0);
    await page.getByRole("button", { name: "Cancel" }).click();
    await page.evaluate(() => window.letGo());
    await page.getByText("Cancelled.").waitFor();

    await page.evaluate(() => {
        HTMLCanvasElement.prototype.toDataURL = () => "data:image/png";
    });
    await page.getByRole("button", { name: "Make the video" }).click();
    await page.getByText("this browser cannot make a video").waitFor();
});

test("a guest on a phone exports a room's last seconds, across a change of materials", async (t) => {
    const packOf = (color) => ({
        base: "standard",
        materials: [{ name: "tile", colors: [color], motion: "solid", texture: "smooth" }],
    });
    const room = await openRoom(t, { materials: packOf("#f00") });
    const { server, name, key } = room;
    const painted = await (await room.join()).draw(rect("tile", 0, 0, WIDTH, HEIGHT));
    const asked = [];
    const prepare = (page) => page.on("request", (request) => asked.push(request.url()));
    const url = `${server.url}r/${name}?mode=lockstep`;
    const guest = await visit(t, browser, url, { device: PHONE, prepare });
    await guest.reach(painted.tick + 4);
    await server.request("PUT", `/api/rooms/${name}/materials`, { body: packOf("#00f"), key });
    await guest.reach((await server.request("GET", `/api/rooms/${name}`)).body.tick + 4);
    const shown = (await guest.pixels()).filter((_, i) => i % 4 < 3);
    await guest.button("More").tap();
    await guest.button("History").tap();
    assert.ok(!asked.some((it) => /static\/.*(export|gif)/.test(it)));

    await guest.page.getByRole("button", { name: "Make a GIF or a video" }).tap();
    const choices = { Length: "The last 60 seconds", Speed: "1×", "Picture size": "97×61" };
    const { frames } = await make(guest.page, choices, "tap");
    assert.ok(frames.some(([red, , blue]) => red > 200 && blue < 50));
    assert.ok(shown[2] > 200 && difference(frames.at(-1), shown) < 1);
});
