// The tools that are in the palette, each group on a tab. The row beside the world does not grow.

import { BLAST } from "./force/blast_tool.js";
import { PUSH } from "./force/push_tool.js";
import { COOL, HEAT, THERMOMETER } from "./heat/heat_tools.js";
import { FIX, LOOSEN } from "./pieces/piece_tools.js";
import { PARTS, SELECT, TEXT } from "./select/workbench_loader.js";
import { SHAPE_TOOLS } from "./shapes/shape_tools.js";
import { BODY_TOOLS } from "./tools/body_tools.js";
import { HAND_TOOLS } from "./tools/hand_tools.js";

/**
 * They follow the first group of materials, so that a phone shows them. One with the name of a
 * group of materials shares its tab.
 * @type {Map<string, import("./tools/tool.js").Tool[]>}
 */
export const TOOL_GROUPS = new Map([
    ["Bodies", [...BODY_TOOLS, LOOSEN, FIX, ...HAND_TOOLS]],
    ["Heat", [HEAT, COOL, THERMOMETER]],
    ["Force", [BLAST, PUSH]],
    ["Build", [SELECT, PARTS, TEXT, ...SHAPE_TOOLS]],
]);
