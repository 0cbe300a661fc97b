// The page's own modules for parts, as Node can use them.
import { pasteCommands, spotsOf } from "../../../client_web/room/parts/paste_commands.js";

/** The commands that paste `part` at `corner`, in a standard world in which `nameAt` tells what lies where. */
export function commandsFor(part, corner, { width, height, nameAt = () => "empty", source }) {
    const target = { width, height, isClassic: false, hasMaterial: () => true, nameAt };
    return pasteCommands(spotsOf(part, corner, target), target, source);
}
