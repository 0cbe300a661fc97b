import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join as joinPath } from "node:path";
import { sandtable, temporaryFolder } from "./server.js";

/** Splits a room, and gives its groups. */
export async function split(server, room, key, count) {
    const path = `/api/rooms/${room}/groups`;
    const { status, body } = await server.request("POST", path, { key, body: { count } });
    assert.equal(status, 201, JSON.stringify(body));
    return body.groups;
}

/** Unpacks a ZIP file of recordings, and has `sandtable replay` verify each. Gives their names. */
export async function verifyRecordings(zip) {
    const folder = temporaryFolder({ "all.zip": zip });
    execFileSync("cmake", ["-E", "tar", "xf", "all.zip"], { cwd: folder });
    const names = readdirSync(folder).filter((name) => name !== "all.zip");
    for (const name of names) {
        const { status, stderr } = await sandtable(["replay", joinPath(folder, name)]);
        assert.equal(status, 0, stderr);
    }
    return names;
}
