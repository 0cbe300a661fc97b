// What a person does on a room's page while its link is bad: it arrives, or the page says why not.
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { setTimeout as delay } from "node:timers/promises";
import {
    hasShown,
    launchBrowser,
    openPage,
    rowOf,
    visit,
    warnsOfLeaving,
} from "../support/browser.js";
import { watchSocket } from "../support/lockstep.js";
import { openRoom, rect } from "../support/room.js";

const HOLD_MS = 3000;

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/**
 * A page whose WebSocket can stall, which holds back all that it sends, or be cut, which loses that
 * and fails every new connection. With `isHost` it has the key.
 */
async function visitOverBadLink(t, room, { isHost = false } = {}) {
    const socket = watchSocket();
    const prepare = (page) => {
        socket.prepare(page);
        return page.addInitScript(() => {
            window.link = { held: undefined, isCut: false };
            window.WebSocket = class extends WebSocket {
                constructor(url) {
                    super(url);
                    // Told that a busy machine slows the room, the page would leave out its gaps.
                    this.addEventListener("message", (event) => {
                        if (event.data.startsWith?.('{"type":"pace"')) {
                            event.stopImmediatePropagation();
                        }
                    });
                }

                send(text) {
                    link.socket = this;
                    if (link.isCut) {
                        this.close();
                    } else if (link.held) {
                        link.held.push(text);
                    } else {
                        super.send(text);
                    }
                }
            };
        });
    };
    const url = `${room.server.url}r/${room.name}${isHost ? `#key=${room.key}` : ""}`;
    const visitor = await visit(t, browser, url, { prepare });
    const { page } = visitor;
    return Object.assign(visitor, {
        socket,
        shows: (text) => page.locator(".notices").getByText(text).waitFor(),
        caughtUp: () => page.locator("#waiting").waitFor({ state: "hidden" }),
        stall: () => page.evaluate(() => Object.assign(link, { held: [] }).isCut),
        async cut() {
            await page.evaluate(() => {
                Object.assign(link, { held: undefined, isCut: true }).socket.close();
            });
            await visitor.state("reconnecting");
        },
        async mend() {
            await page.evaluate(() => {
                const { held = [] } = link;
                Object.assign(link, { held: undefined, isCut: false });
                for (const text of held) {
                    link.socket.send(text);
                }
            });
            await visitor.state("live");
        },
    });
}

const hears = (client, type) =>
    client.until(type, () => client.messages.some((message) => message.type === type));

describe("over a bad link", { concurrency: 2 }, () => {
    for (const fault of ["cut", "stall"]) {
        test(`sand held through a ${fault} arrives as it would have`, async (t) => {
            const room = await openRoom(t, { width: 200, height: 120 });
            const witness = await room.join({ key: room.key });
            const ann = await visitOverBadLink(t, room);
            const countSand = async () => {
                await witness.draw(rect("wall", 0, 0, 1, 1));
                const grains = witness.count("sand");
                await witness.draw(rect("empty", 0, 0, 200, 120));
                return grains;
            };
            await ann.choose("Sand", 10);
            await ann.moveTo([100, 10]);
            await ann[fault]();
            await ann.page.mouse.down();
            await Promise.all([ann.shows("Waiting for the room: a stroke."), delay(HOLD_MS)]);
            await ann.page.mouse.up();
            await ann.mend();
            await Promise.all([ann.caughtUp(), ann.answered()]);
            const grains = await countSand();

            // As many commands, at the brush's own rate or slower.
            const brushes = ann.socket.sent("brush");
            for (const { seq, gap, stroke, ...brush } of brushes) {
                witness.post({ ...brush, gap: gap ?? 2 });
            }
            await witness.answered();
            const usual = await countSand();
            t.diagnostic(`${fault}: ${grains} grains, against ${usual}, of ${brushes.length}`);
            assert.ok(usual > 10 * brushes.length, `only ${usual} grains at the usual rate`);
            assert.ok(grains > 0.9 * usual, `${fault}: ${grains} of ${usual} grains`);
        });
    }

    test("what waits is named and outlined, guards against leaving, and arrives", async (t) => {
        const room = await openRoom(t);
        const witness = await room.join();
        const ann = await visitOverBadLink(t, room);
        assert.equal(await warnsOfLeaving(ann), false);
        await ann.button("Bodies").click();
        await ann.button("Rope").click();
        await ann.cut();
        const bare = await ann.pixels();
        for (const y of [10, 20]) {
            await ann.stroke([
                [10, y],
                [60, y],
            ]);
        }
        await ann.button("Undo").click();
        await ann.shows("Waiting for the room: 2 ropes and an undo. Keep this page open.");
        assert.notDeepEqual(await ann.pixels(), bare);
        assert.equal(await warnsOfLeaving(ann), true);

        await ann.page.getByRole("searchbox").fill("wa");
        await ann.mend();
        await ann.caughtUp();
        await hears(witness, "restored");
        await witness.until("one rope", () => {
            const pins = witness.figures.nodes.filter(({ pinned }) => pinned);
            return pins.map(({ y }) => y).join() === "10,10";
        });
        await ann.answered();
        assert.equal(await ann.page.locator("#search:focus").inputValue(), "wa");

        await ann.cut();
        await ann.page.evaluate(() => {
            for (let i = 0; i <= 1500; i++) {
                document.getElementById("undo").click();
            }
        });
        await hasShown(ann.page, "#toast", "No more fits.");
    });

    test("a held ball is taken up again, and the open tab and the focus stay", async (t) => {
        const room = await openRoom(t);
        const witness = await room.join();
        await witness.draw({ type: "spring", from: [50, 5], to: [50, 25] });
        const ann = await visitOverBadLink(t, room);
        const holdsAt = (x) =>
            witness.until(`a hold at ${x}`, () =>
                witness.figures.nodes.some((node) => node.held && node.x === x),
            );
        await ann.button("Bodies").click();
        await ann.button("Grab").click();
        await ann.moveTo([50, 5]);
        await ann.page.mouse.down();
        await ann.moveTo([20, 5]);
        await holdsAt(20);
        await ann.cut();
        await hears(witness, "released");
        await ann.moveTo([80, 5]);
        const tab = ann.page.locator("#groups button").last();
        await tab.evaluate((button) => button.click());
        await tab.focus();
        await ann.mend();
        await holdsAt(80);
        assert.ok(await tab.evaluate((button) => button.matches(":focus[aria-pressed=true]")));
    });

    test("a host's actions over a silent link are sent again, or reported", async (t) => {
        const room = await openRoom(t);
        const [witness, vandal] = [await room.join(), await room.join({ name: "Vic" })];
        await vandal.apply(rect("wall", 50, 30, 20, 20));
        await witness.until("the wall", () => witness.count("wall") === 400);
        const host = await visitOverBadLink(t, room, { isHost: true });
        await host.button("Host").click();
        await rowOf(host, "Vic").click();
        await host.stall();
        await host.button("Ban and revert").click();
        await host.shows("a ban and a revert");
        await host.cut();
        await host.mend();
        await vandal.closed();
        assert.equal(vandal.messages.at(-1).code, "banned");
        await witness.until("the revert", () => witness.count("wall") === 0);
        await host.caughtUp();

        await host.stall();
        await host.button("Lift the ban").click();
        await room.join({ token: host.socket.received("welcome")[0].token });
        await hasShown(
            host.page,
            "#toast",
            "The connection ended before the room confirmed a lifted ban.",
        );
        await host.stroke([[5, 5]]);
        await hasShown(host.page, "#toast", "That did nothing: you are not in the room.");
    });

    test("a stroke while the page first connects is told that it did nothing", async (t) => {
        const room = await openRoom(t);
        const prepare = (page) => page.routeWebSocket(/ws$/, () => undefined);
        const page = await openPage(t, browser, `${room.server.url}r/${room.name}`, { prepare });
        await page.locator("#tools button[value=Brush]").waitFor();
        await page.locator("#stage").click();
        await hasShown(page, "#toast", "That did nothing: the page is still connecting.");
    });

    test("under --max-commands 1 a fast stroke has no gaps", async (t) => {
        const room = await openRoom(t, { args: ["--max-commands", "1"] });
        const witness = await room.join();
        const ann = await visitOverBadLink(t, room);
        await ann.page.getByRole("searchbox").fill("wall");
        await ann.choose("Wall", 0);
        await ann.moveTo([0, 30]);
        await ann.page.mouse.down();
        await ann.socket.until("the burst to be spent", () => ann.socket.sent("brush").length > 5);
        for (let x = 15; x <= 90; x += 15) {
            await Promise.all([ann.moveTo([x, 30]), delay(50)]);
        }
        await ann.page.mouse.up();
        await witness.until("the whole line", () => witness.count("wall") === 91);
        // A brush that rests on its own wall changes nothing, and is told so.
        const refusals = ann.socket.received("error").filter(({ code }) => code !== "unchanged");
        assert.deepEqual(refusals, []);
    });
});
