// Finds all the English that a language has to translate.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const ATTRIBUTE =
    /\s(?:alt|aria-description|aria-label|data-label|label|placeholder|title)="([^"]*)"/g;
/** A call or a `struct error` in C with a code and then a string, and the rest of that statement. */
const REFUSAL =
    /(?:\w\([^;"{]*(?:"\w+" : )?|struct error[^;"{]*\{)"([a-z_]+)",\s*(?=("(?:[^"\\]|\\.)*"(?:"(?:[^"\\]|\\.)*"|(?!FAIL)[^";])*))/g;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

/** Only programs and operators meet these, or shared/refusals.js words them by their code. */
const CODES_FOR_OTHERS = new RegExp(
    `^(${[
        "usage|cannot_listen|store_.*|server_fault|not_found|wrong_type|missing_field|unknown_field",
        "bad_(?!origin|upload).*|key_needed|old_rules|history_gone|diverged",
        "length_required|path_too_long|headers_too_large|upgrade_required",
    ].join("|")})$`,
);

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const filesIn = (folder) => readdirSync(join(ROOT, folder), { recursive: true }).sort();
const captures = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

function inScript(source) {
    const found = [];
    const visit = (node) => {
        if (ts.isTaggedTemplateExpression(node) && node.tag.escapedText === "t") {
            const { head = node.template, templateSpans = [] } = node.template;
            found.push(
                head.text + templateSpans.map((span, i) => `{${i}}${span.literal.text}`).join(""),
            );
        }
        if (ts.isObjectLiteralExpression(node)) {
            const property = (key) =>
                node.properties.find(({ name }) => name?.text === key)?.initializer;
            if (property("group")?.text) {
                found.push(`group:${property("group").text}`);
            }
            if (property("help") && property("name")?.text) {
                found.push(`tool:${property("name").text}`);
            }
        }
        ts.forEachChild(node, visit);
    };
    visit(ts.createSourceFile("source.js", source, ts.ScriptTarget.Latest));
    return found;
}

function inMarkup(source) {
    const markup = source.replace(/<!--.*?-->|<noscript>.*?<\/noscript>/gs, "<>");
    return [...markup.split(/<[^>]*>/), ...captures(markup, ATTRIBUTE)]
        .map((text) => text.replace(/&(\w+);/g, (_, name) => ENTITIES[name]))
        .map((text) => text.trim().replace(/\s+/g, " "))
        .filter((text) => /[a-z]{2}/i.test(text) && text !== "Sandtable");
}

function inPack(source) {
    return JSON.parse(source).materials.flatMap(({ name, group, description, variants = {} }) => [
        ...[name, ...Object.keys(variants)].map((each) => `material:${each}`),
        ...(group ? [`group:${group}`] : []),
        ...(description ? [description] : []),
    ]);
}

function inScenes(source) {
    const rows = source.matchAll(/^ {4}\{"(\w+)",([^}]*)\}/gm);
    return [...rows].flatMap(([, name, rest]) => [
        `scene:${name}`,
        ...stringsOfC(rest.replace('.question = "', '"question:')).filter((text) =>
            text.includes(" "),
        ),
    ]);
}

/** The names of instruments start with a capital, and those of materials do not. */
const inLessons = (source) => captures(source, /"([A-Z][\w ]*)"/g).map((it) => `instrument:${it}`);

/** Joins those that the compiler joins. */
function stringsOfC(source) {
    const joined = source.replace(/"\s*PRI\w+/g, 'd"').replace(/"\s+"/g, "");
    return captures(joined, /("(?:[^"\\]|\\.)*")/g).map((literal) => JSON.parse(literal));
}

/** What the server may tell a player. A message that starts with a field's name is for programs. */
function inRefusals(source) {
    const calls = source.matchAll(REFUSAL);
    return [...calls]
        .filter(([, code]) => !CODES_FOR_OTHERS.test(code))
        .flatMap(([, , rest]) => {
            const [format = "", ...others] = stringsOfC(rest);
            return format === "%s" ? others : [format];
        })
        .filter((format) => /^[^"].* .* /.test(format))
        .map((format) => {
            let place = 0;
            return `refusal:${format.replace(/%[\d.*]*[a-z]/g, () => `{${place++}}`)}`;
        });
}

/** Each string, with the section where it belongs. */
export function findEnglish() {
    const sectionOf = new Map();
    const add = (section, strings) => {
        for (const english of strings.filter((string) => !sectionOf.has(string))) {
            sectionOf.set(english, section);
        }
    };
    for (const file of filesIn("client_web")) {
        const find = { js: inScript, html: inMarkup }[file.split(".").at(-1)];
        add(dirname(file), find?.(read("client_web", file)) ?? []);
    }
    add("scenes", inScenes(read("server/sim/scenes/scene.c")));
    for (const file of filesIn("server/sim/scenes/lessons")) {
        add("scenes", inLessons(read("server/sim/scenes/lessons", file)));
    }
    add(
        "room",
        captures(read("client_web/room/tool_groups.js"), /\["([\w ]+)",/g).map(
            (name) => `group:${name}`,
        ),
    );
    for (const file of filesIn("server/text/packs").reverse()) {
        add("materials", inPack(read("server/text/packs", file)));
    }
    for (const file of filesIn("server").filter((file) =>
        /^(host|net|room|sim)\/.*\.c$/.test(file),
    )) {
        add("refusals", inRefusals(read("server", file)));
    }
    return sectionOf;
}

/** The file of each language, by its name. */
export async function loadLanguages() {
    const load = async (file) => [
        file,
        (await import(join(ROOT, "client_web/languages", file))).default,
    ];
    return Promise.all(filesIn("client_web/languages").map(load));
}
