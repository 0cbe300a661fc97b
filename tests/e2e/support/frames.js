// Reads frames as docs/protocol.md describes them. It shares no code with the product, so it checks
// the document as much as the server. Change it only to follow that page.
import assert from "node:assert/strict";
import { inflateRawSync } from "node:zlib";
import { createXXHash3 } from "hash-wasm";

export const TICKS_UNTIL_HEAT_IS_SENT = 15;

export const KEYFRAME = 1;
export const DELTA = 2;
export const SNAPSHOT = 3;
export const TURN = 4;
const DEFLATED = 1;
const CELLS_SECTION = 1;
const CURSORS_SECTION = 6;
const [KEEP, FILL, LITERAL, SHIFT] = [0, 1, 2, 3];

const hasher = await createXXHash3();

/** A picture's checksum, as the 16 hex digits that JSON carries. */
export function checksumOf(cells) {
    return hasher.init().update(cells).digest("hex");
}

class Reader {
    #bytes;
    #at = 0;

    constructor(bytes) {
        this.#bytes = bytes;
    }

    get left() {
        return this.#bytes.length - this.#at;
    }

    take(count) {
        assert.ok(count <= this.left, "the frame is cut short");
        this.#at += count;
        return this.#bytes.subarray(this.#at - count, this.#at);
    }

    byte() {
        assert.ok(this.left > 0, "the frame is cut short");
        return this.#bytes[this.#at++];
    }

    varint() {
        let value = 0;
        for (let scale = 1; ; scale *= 128) {
            const byte = this.byte();
            value += (byte & 127) * scale;
            assert.ok(Number.isSafeInteger(value), "a varint is too large");
            if (byte < 128) {
                return value;
            }
        }
    }
}

/** { kind, tick, span, checksum, isDeflated, body } */
export function parseHeader(bytes) {
    const header = new Reader(bytes);
    const kind = header.byte();
    const flags = header.byte();
    assert.equal(flags & ~DEFLATED, 0, "the frame has an unknown flag");
    const tick = header.varint();
    const span = header.varint();
    const checksum = header.take(8).readBigUInt64LE().toString(16).padStart(16, "0");
    const body = header.take(header.left);
    return { kind, tick, span, checksum, isDeflated: flags === DEFLATED, body };
}

/** { kind, tick, span, checksum, sections }, or null for a kind that is to be skipped. */
export function parseFrame(bytes) {
    if (bytes[0] !== KEYFRAME && bytes[0] !== DELTA) {
        return null;
    }
    const { kind, tick, span, checksum, isDeflated, body: rest } = parseHeader(bytes);
    const body = new Reader(isDeflated ? inflateRawSync(rest) : rest);
    const sections = new Map();
    while (body.left > 0) {
        sections.set(body.byte(), body.take(body.varint()));
    }
    return { kind, tick, span, checksum, sections };
}

/** The picture after `frame`. The one before, `old`, is left as it was. */
export function applyFrame(frame, old, width) {
    const cells = Buffer.from(old);
    const operations = new Reader(frame.sections.get(CELLS_SECTION) ?? Buffer.alloc(0));
    for (let at = 0; operations.left > 0; ) {
        const head = operations.varint();
        const count = Math.floor(head / 4);
        assert.ok(count > 0 && at + count <= cells.length, "a run is empty or leaves the picture");
        switch (head % 4) {
            case KEEP:
                break;
            case FILL:
                cells.fill(operations.byte(), at, at + count);
                break;
            case LITERAL:
                cells.set(operations.take(count), at);
                break;
            case SHIFT: {
                const from = at - operations.take(1).readInt8() * width;
                assert.ok(from >= 0 && from + count <= old.length, "a shift leaves the picture");
                old.copy(cells, at, from, from + count);
            }
        }
        at += count;
    }
    return cells;
}

const TABLES = [
    { tag: 2, name: "nodes", columns: ["x", "y", "kind", "tint", "ball", "pinned", "held"] },
    { tag: 3, name: "links", columns: ["first", "second"] },
    { tag: 4, name: "birds", columns: ["x", "y", "heading", "wing"] },
    { tag: 11, name: "holds", columns: ["x", "y", "hand"] },
];

export const NO_FIGURES = { nodes: [], links: [], birds: [], holds: [] };

function applyTable(bytes, old, columns) {
    const reader = new Reader(bytes);
    const rows = Array.from({ length: reader.varint() }, () => ({}));
    const present = reader.byte();
    columns.forEach((column, bit) => {
        rows.forEach((row, i) => {
            const zigzag = present & (1 << bit) ? reader.varint() : 0;
            const expected = (old[i] ?? rows[i - 1])?.[column] ?? 0;
            row[column] = expected + (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2);
        });
    });
    assert.equal(reader.left, 0, "a table has bytes left over");
    return rows;
}

/** { nodes, links, birds, holds } after `frame`, each a list of rows. */
export function applyFigures({ sections }, old) {
    return Object.fromEntries(
        TABLES.map(({ tag, name, columns }) => [
            name,
            sections.has(tag) ? applyTable(sections.get(tag), old[name], columns) : old[name],
        ]),
    );
}

/** The cursors after `frame`, each { player, x, y, name }. */
export function applyCursors({ sections }, old) {
    if (!sections.has(CURSORS_SECTION)) {
        return old;
    }
    const reader = new Reader(sections.get(CURSORS_SECTION));
    return Array.from({ length: reader.varint() }, () => {
        const [head, x, y] = [reader.varint(), reader.varint(), reader.varint()];
        const player = Math.floor(head / 2);
        const name =
            head % 2
                ? reader.take(reader.varint()).toString()
                : old.find((cursor) => cursor.player === player).name;
        return { player, x, y, name };
    });
}
