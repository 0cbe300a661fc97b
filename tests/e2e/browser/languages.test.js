// The pages, for a visitor whose browser asks for Japanese.
import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { thumbFaults } from "../support/access.js";
import { hasShown, launchBrowser, openPage, PHONE, visit } from "../support/browser.js";
import { openRoom, rect } from "../support/room.js";

const JAPANESE = { device: { ...PHONE, locale: "ja-JP" } };
const MOST_PAGE_BYTES = 150_000;
/** Names of keys, formats and products, which Japanese writes in Latin letters too. */
const LATIN =
    /\/r\/\w+|Sandtable|sandtable replay|sandrec|English|Ctrl|Shift|Alt|Space|Enter|Esc|Home|End|iframe|Safari|Chrome|Edge|Firefox/g;

let browser;
before(async () => {
    browser = await launchBrowser();
});
after(() => browser.close());

/** Looks at all of the page's text, shown or not, and at what it tells a screen reader. */
async function assertNoEnglish(page) {
    const texts = await page.evaluate(() =>
        [...document.querySelectorAll("body *:not(noscript)")].flatMap((element) => [
            ...["title", "aria-label", "placeholder", "alt"].map(
                (name) => element.getAttribute(name) ?? "",
            ),
            ...[...element.childNodes]
                .filter((node) => node instanceof Text)
                .map(({ data }) => data),
        ]),
    );
    assert.deepEqual(
        texts.filter((text) => /[a-z]{2}/.test(text.replace(LATIN, ""))),
        [],
    );
    assert.equal(await page.locator("html").getAttribute("lang"), "ja");
}

test("a room is in Japanese, from its search to its refusals, within 150 KB", async (t) => {
    const room = await openRoom(t, { title: "砂場" });
    const requests = new Map();
    const prepare = (page) =>
        page.on(
            "request",
            (request) => requests.has(request.url()) || requests.set(request.url(), request),
        );
    const url = `${room.server.url}r/${room.name}#key=${room.key}`;
    const host = await visit(t, browser, url, { ...JAPANESE, prepare });
    const { page } = host;
    const sizes = await Promise.all([...requests.values()].map((request) => request.sizes()));
    const bytes = sizes.reduce(
        (sum, size) => sum + size.responseBodySize + size.responseHeadersSize,
        0,
    );
    t.diagnostic(`${sizes.length} files of ${bytes} bytes`);
    assert.ok(bytes <= MOST_PAGE_BYTES, `it weighs ${bytes} bytes`);

    for (const [search, found] of [
        ["溶岩", "lava"],
        ["ようがん", "lava"],
        ["ヨウガン", "lava"],
        ["ﾖｳｶﾞﾝ", "lava"],
        ["ようg", "lava"],
        ["LAVA", "lava"],
        ["がらす", "glass"],
        ["ぬの", "Cloth"],
        ["すな", "sand"],
    ]) {
        await page.locator("#search").fill(search);
        const first = page.locator("#materials button").first();
        assert.equal(await first.getAttribute("value"), found, search);
    }
    await page.keyboard.press("Enter");

    const other = await room.join({ name: "花子" });
    await host.reach((await other.draw(rect("stone", 0, 0, 97, 61))).tick);
    await host.stroke([[40, 30]]);
    await hasShown(page, "#toast", "「石」があるため描けません。");

    await page.locator("#share-button").click();
    await page.locator("#share-links input").first().waitFor();
    await page.keyboard.press("Escape");
    await page.locator("#host-button").click();
    await page
        .locator("#scene option[value=volcano]", { hasText: "火山" })
        .waitFor({ state: "attached" });
    await assertNoEnglish(page);
    assert.deepEqual(await thumbFaults(page, "#host-head"), []);

    await page.goto(`${room.server.url}r/${room.name}/replay`);
    await page.locator("body[data-state=ready]").waitFor();
    await assertNoEnglish(page);
    assert.deepEqual(await thumbFaults(page, "header"), []);

    await page.goto(`${room.server.url}r/nowhere`);
    await page.getByText("このルームは見つかりません。").waitFor();
});

test("the switch outranks the browser on every page, and English fetches no language", async (t) => {
    const { server } = await openRoom(t, { title: "砂場", visibility: "unlisted" });
    const page = await openPage(t, browser, server.url, JAPANESE);
    await page.getByText("溶岩が海へ流れ").waitFor();
    await assertNoEnglish(page);
    assert.deepEqual(await thumbFaults(page, "header"), []);

    const asked = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.getByLabel("言語").selectOption({ label: "English" });
    await page.getByText("Lava runs down to the sea").waitFor();
    await page.goto(`${server.url}replay`);
    await page.getByText("Watch it all again").waitFor();
    assert.equal(await page.locator("html").getAttribute("lang"), "en");
    assert.deepEqual(
        asked.filter((url) => url.includes("language_")),
        [],
    );
    await page.getByLabel("Language").selectOption({ label: "日本語" });
    await page.getByText("もう一度見てみよう").waitFor();
});
