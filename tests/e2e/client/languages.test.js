// Every language has all that the pages say, and nothing else.

import assert from "node:assert/strict";
import { test } from "node:test";
import { findEnglish, loadLanguages } from "../support/wording.js";

const sectionOf = findEnglish();
const places = (wording) => wording.match(/\{\d+\}/g) ?? [];
const hasPlacesOf = (wording, other) => places(other).every((place) => wording.includes(place));
/** Some of the server's values are English, so a refusal may leave a value out. */
const fits = (english, own) =>
    hasPlacesOf(english, own) && (english.startsWith("refusal:") || hasPlacesOf(own, english));

function assertNone(lines, heading) {
    assert.ok(lines.length === 0, `${heading}\n${lines.join("\n")}`);
}

for (const [file, sections] of await loadLanguages()) {
    const entries = Object.values(sections).flatMap(Object.entries);
    const translations = new Map(entries);
    const englishOf = (isWrong) => entries.filter(isWrong).map(([english]) => english);

    test(`${file} lacks nothing`, () => {
        const missing = [...sectionOf].filter(([english]) => !translations.get(english));
        const lines = [...new Set(missing.map(([, section]) => section))].flatMap((section) => [
            `    "${section}": {`,
            ...missing
                .filter((entry) => entry[1] === section)
                .map(([english]) => `        ${JSON.stringify(english)}: "",`),
        ]);
        assertNone(lines, `Add these to client_web/languages/${file}:`);
    });

    test(`${file} holds nothing that is no longer said`, () => {
        assertNone(
            englishOf(([english]) => !sectionOf.has(english)),
            "Remove these:",
        );
    });

    test(`${file} has a place for each value, and for no other`, () => {
        assertNone(
            englishOf(([english, own]) => !fits(english, own)),
            "These differ:",
        );
    });

    test(`${file} translates a string in one way`, () => {
        assertNone(
            englishOf(([english, own]) => translations.get(english) !== own),
            "These are there twice:",
        );
    });
}

test("a material or a tool with kanji in its name has a reading in kana", async () => {
    const sections = new Map(await loadLanguages()).get("ja.js");
    const lines = Object.values(sections)
        .flatMap(Object.entries)
        .filter(([english]) => /^(material|tool):/.test(english))
        .filter(([, own]) => own.split("|").every((each) => /\p{Script=Han}/u.test(each)));
    assertNone(lines, 'Write these like "砂|すな":');
});
