// The pages may use only what the oldest supported browsers have, by MDN's compatibility data.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join, relative } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const { api, css, html, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const client = fileURLToPath(new URL("../../../client_web", import.meta.url));

const OLDEST = { safari: 15.4, safari_ios: 15.4, chrome: 108, firefox: 121 };

/** What the pages use and can do without. */
const OPTIONAL = new Set([
    // deflate.js has pako in their place.
    "CompressionStream",
    "DecompressionStream",
    // Exporting a video asks for them first, and has another way.
    "EncodedVideoChunk",
    "VideoEncoder",
    "VideoFrame",
    // Called only where it exists.
    "PointerEvent.getCoalescedEvents",
    // Only the look differs.
    "-webkit-tap-highlight-color",
    "-webkit-touch-callout",
    "CanvasRenderingContext2D.imageSmoothingQuality",
    "cursor",
    "mask-image",
    "overscroll-behavior",
    "scrollbar-color",
    "scrollbar-width",
    "text-wrap",
    "word-break",
    // Each stands beside its prefixed form.
    "user-select",
]);

function isMissing(feature) {
    const support = feature?.__compat?.support;
    const has = (oldest, { version_added: since, version_removed: until, ...how }) =>
        !(how.prefix || how.alternative_name || how.flags) &&
        Number.parseFloat(String(since).replace("≤", "")) <= oldest &&
        !(Number.parseFloat(until) <= oldest);
    const isIn = ([name, oldest]) => [support[name]].flat().some((range) => has(oldest, range));
    return support !== undefined && !Object.entries(OLDEST).every(isIn);
}

function filesEndingIn(extension) {
    const names = readdirSync(client, { recursive: true });
    return names.filter((name) => name.endsWith(extension)).map((name) => join(client, name));
}

/** `uses` yields [file, name, feature]. */
function assertNoneMissing(uses) {
    const known = [...uses].filter(([, , feature]) => feature);
    assert.ok(known.length > 100, "hardly any feature was recognised");
    const faults = known
        .filter(([, name, feature]) => isMissing(feature) && !OPTIONAL.has(name.split(": ")[0]))
        .filter(([, name]) => !OPTIONAL.has(name.split(".")[0]))
        .map(([file, name]) => `${relative(client, file)}: ${name}`);
    assert.deepEqual([...new Set(faults)], []);
}

/** The names under which the data may list a member of `type`: its own, and those it inherits. */
function ownersOf(type) {
    const parents = (type.target ?? type).getBaseTypes?.() ?? [];
    const name = type.symbol?.name.replace(/^Readonly|Constructor$/g, "");
    return type.isUnionOrIntersection()
        ? type.types.flatMap(ownersOf)
        : [name, ...parents.flatMap(ownersOf)];
}

function* usesInScripts() {
    const files = filesEndingIn(".js");
    const program = ts.createProgram(files, {
        allowJs: true,
        lib: ["lib.esnext.full.d.ts"],
        moduleResolution: ts.ModuleResolutionKind.Bundler,
        target: ts.ScriptTarget.ESNext,
        types: [],
    });
    const checker = program.getTypeChecker();
    const builtIn = (name) => api[name] ?? javascript.builtins[name];
    const isFromBrowser = (node) =>
        checker
            .getSymbolAtLocation(node)
            ?.declarations?.some((it) => program.isSourceFileDefaultLibrary(it.getSourceFile()));

    function* usesIn(file, node) {
        if (ts.isRegularExpressionLiteral(node) && /\(\?<[=!]/.test(node.text)) {
            yield [file, "lookbehind", javascript.regular_expressions.lookbehind_assertion];
        } else if (ts.isIdentifier(node) && isFromBrowser(node)) {
            const { parent, text } = node;
            if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
                const type = checker.getApparentType(checker.getTypeAtLocation(parent.expression));
                for (const owner of [parent.expression.getText(), ...ownersOf(type)]) {
                    const members = builtIn(owner);
                    yield [
                        file,
                        `${owner}.${text}`,
                        members?.[text] ?? members?.[`${text}_static`],
                    ];
                }
            } else {
                yield [file, text, builtIn(text) ?? api.Window[text]];
            }
        }
        const children = [];
        node.forEachChild((child) => void children.push(child));
        for (const child of children) {
            yield* usesIn(file, child);
        }
    }
    for (const file of files) {
        yield* usesIn(file, program.getSourceFile(file));
    }
}

function* usesInStyles() {
    const { length, color } = css.types;
    for (const file of filesEndingIn(".css")) {
        const text = readFileSync(file, "utf8").replace(/\/\*.*?\*\//gs, "");
        for (const [, property, value] of text.matchAll(/([\w-]+): ([^;{}]+);/g)) {
            yield [file, property, css.properties[property]];
            yield [file, `${property}: ${value}`, css.properties[property]?.[value]];
        }
        for (const [, name] of text.matchAll(/:([a-z-]+)/g)) {
            yield [file, `:${name}`, css.selectors[name]];
        }
        for (const [, name] of text.matchAll(/@([a-z-]+)/g)) {
            yield [file, `@${name}`, css["at-rules"][name]];
        }
        for (const [, name] of text.matchAll(/(?<![:\w-])([a-z-]+)\(/g)) {
            yield [file, `${name}()`, css.types[name] ?? color[name]];
        }
        for (const [, unit] of text.matchAll(/\d([a-z]+)\b/g)) {
            yield [
                file,
                unit,
                length[unit.startsWith("cq") ? "container_query_length_units" : unit],
            ];
        }
        if (/@media[^{]*[<>]/.test(text)) {
            yield [file, "a range in @media", css["at-rules"].media.range_syntax];
        }
        if (/^\s*&/m.test(text)) {
            yield [file, "nesting", css.selectors.nesting];
        }
    }
}

function* usesInMarkup() {
    for (const file of filesEndingIn(".html")) {
        const text = readFileSync(file, "utf8").replace(/"[^"]*"/g, "");
        for (const [, tag, attributes] of text.matchAll(/<([a-z]\w*)([^>]*)>/g)) {
            yield [file, tag, html.elements[tag]];
            for (const name of attributes.match(/[\w-]+/g) ?? []) {
                const feature = html.elements[tag]?.[name] ?? html.global_attributes[name];
                yield [file, `${tag}[${name}]`, feature];
            }
        }
    }
}

test("the scripts use nothing that an old browser lacks", () => assertNoneMissing(usesInScripts()));
test("nor do the style sheets", () => assertNoneMissing(usesInStyles()));
test("nor does the markup", () => assertNoneMissing(usesInMarkup()));
