import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { temporaryFolder } from "./server.js";

/** The text of the QR code in a PNG. */
export function scanQrCode(png) {
    const file = join(temporaryFolder({ "code.png": png }), "code.png");
    const args = ["--quiet", "--raw", "--nodbus", "-Sdisable", "-Sqrcode.enable", file];
    return execFileSync("zbarimg", args, { encoding: "utf8" }).trimEnd();
}
