// Pages behind HAProxy, in a room whose owner is killed.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchBrowser, visit } from "../support/browser.js";
import { join } from "../support/client.js";
import { startCluster, startHaproxy, startNats, startPostgres } from "../support/cluster.js";
import { assertAgrees } from "../support/lockstep.js";
import { waitUntil } from "../support/server.js";

let browser;
let postgres;
let nats;
before(async () => {
    [browser, postgres, nats] = await Promise.all([launchBrowser(), startPostgres(), startNats()]);
});
after(() => Promise.all([browser.close(), postgres.stop(), nats.stop()]));

test("pages carry on by themselves, in both streams, and lose no stroke", async (t) => {
    const { nodes, ownerOf } = await startCluster(t, postgres, nats.url);
    const front = await startHaproxy(t, nodes);
    const { host_key: key } = await nodes[0].createRoom({ name: "a", width: 97, height: 61 });
    const modes = ["delta", "lockstep"];
    const pages = [];
    for (const mode of modes) {
        pages.push(await visit(t, browser, `${front.url}r/a?mode=${mode}`));
        await pages.at(-1).choose("Wall", 0);
    }
    const line = (y) => [
        [10, y],
        [19, y],
    ];
    const owner = ownerOf("a");
    await pages[0].stroke(line(10));
    await owner.kill();
    await pages[1].stroke(line(20));

    // Until then, whoever joins is told to come back.
    await waitUntil("a new owner", () => ![owner, undefined].includes(ownerOf("a")));
    const survivor = nodes.find((node) => node !== owner);
    const witness = await join(t, survivor.socketUrl("a"), { key });
    await witness.until("both strokes", () => witness.count("wall") === 20);
    for (const [i, page] of pages.entries()) {
        await page.state("live");
        await assertAgrees(page, witness, modes[i]);
        assert.equal((await page.data()).resyncs, "0");
    }
});
