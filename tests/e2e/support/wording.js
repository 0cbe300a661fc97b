// Finds all the English that a language has to translate.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";

const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
const ATTRIBUTE =
    /\s(?:alt|aria-description|aria-label|data-label|label|placeholder|title)="([^"]*)"/g;
const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', nbsp: " " };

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
