// The example bot, run as docs/bots.md says to.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { inProject, proxyUnder } from "../support/proxies.js";
import { openRoom } from "../support/room.js";
import { PATIENCE_MS, temporaryFolder } from "../support/server.js";

const cwd = temporaryFolder({ "bot.mjs": inProject("docs/bot.mjs") });
symlinkSync(
    fileURLToPath(new URL("../../node_modules", import.meta.url)),
    join(cwd, "node_modules"),
);

const runBot = (link) =>
    promisify(execFile)(process.execPath, ["bot.mjs", link], { cwd, timeout: PATIENCE_MS });

test("the bot's sand is on disk by the time that it leaves", async (t) => {
    const { server, name, join } = await openRoom(t);
    const { stdout } = await runBot(`${await proxyUnder(t, server, "/sand")}r/${name}`);
    await server.kill();
    await server.start();
    const witness = await join();
    assert.ok(witness.tick >= Number(/^poured by tick (\d+)$/m.exec(stdout)[1]));
    assert.ok(witness.count("sand") > 100);
});

test("the bot uses its link's key or invite, and says why it is refused", async (t) => {
    const { server, name, key } = await openRoom(t);
    await runBot(`${server.url}r/${name}#key=${key}`);
    const club = await server.createRoom({ width: 64, height: 36, visibility: "invite" });
    await runBot(`${server.url}r/${club.name}#invite=${club.invite_key}`);
    await assert.rejects(runBot(`${server.url}r/${name}#key=wrong`), {
        code: 1,
        stderr: /bad_key/,
    });
});
