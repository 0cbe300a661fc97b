import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const common = fileURLToPath(new URL("../../../deploy/common.sh", import.meta.url));

test("a script's function does not pass for the program that it wraps", () => {
    const script = 'source "$1"; buildah() { :; }; PATH=/nowhere; missing_packages image';
    const missing = execFileSync("bash", ["-c", script, "bash", common], { encoding: "utf8" });
    assert.match(missing, /^buildah$/m);
});
