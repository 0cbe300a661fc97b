// The manual holds together: its links lead somewhere, and the README's index has every page.
import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const root = new URL("../../../", import.meta.url);
const pages = readdirSync(new URL("docs/", root))
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`);

/** A page without its blocks of code, in which nothing is a link or a heading. */
const proseOf = (url) => readFileSync(url, "utf8").replace(/^ *```.*?^ *```/gms, "");

/** Where a text's links and images lead, but for those that name a scheme. */
function relativeLinksIn(prose) {
    return [...prose.replace(/`[^`]*`/g, "").matchAll(/\]\(([^)\s]+)[^)]*\)/g)]
        .map(([, target]) => target)
        .filter((target) => !/^[a-z]+:/.test(target));
}

/** The anchors that GitHub gives to a text's headings. */
function anchorsIn(prose) {
    return [...prose.matchAll(/^#+ (.+)$/gm)].map(([, heading]) => {
        const words = heading.toLowerCase().replace(/[^\p{L}\p{N}_ -]/gu, "");
        return `#${words.replaceAll(" ", "-")}`;
    });
}

function resolves(url) {
    const anchor = decodeURIComponent(url.hash);
    return existsSync(url) && (anchor === "" || anchorsIn(proseOf(url)).includes(anchor));
}

test("every relative link leads to a file, and its anchor to a heading there", () => {
    const broken = ["README.md", ...pages].flatMap((page) => {
        const url = new URL(page, root);
        return relativeLinksIn(proseOf(url))
            .filter((link) => !resolves(new URL(link, url)))
            .map((link) => `${page}: ${link}`);
    });
    assert.deepEqual(broken, []);
});

test("the README's index lists each page once", () => {
    const firstCells = proseOf(new URL("README.md", root)).match(/^\| \[[^|]+/gm);
    assert.deepEqual(firstCells.flatMap(relativeLinksIn).sort(), [...pages].sort());
});
