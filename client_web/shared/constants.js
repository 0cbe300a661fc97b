// Printed by ../constants.c. To renew it, build the target `client_constants`.
// biome-ignore-all format: it must stay as it is printed

// The connection
export const PROTOCOL_VERSION = 1;
export const CLOSE_NORMAL = 1000;
export const CLOSE_GONE = 1001;
export const CLOSE_REFUSED = 1008;

// Frames and pictures
export const TICKS_PER_SECOND = 60;
export const GIF_FRAMES_PER_SECOND = 30;
export const TICKS_PER_QUIET_TURN = 6;
export const FRAME_KEYFRAME = 1;
export const FRAME_DELTA = 2;
export const FRAME_SNAPSHOT = 3;
export const FRAME_TURN = 4;
export const SECTION_TURN = 9;
export const PIXEL_SIZE = 4;
export const TEXTURE_NAMES = ["grain", "smooth", "streak", "flicker", "shine"];
export const VIEW_MATERIALS = 0;
export const VIEW_HEAT = 1;
export const TENTHS_PER_DEGREE = 10;
/** @type {[degrees: number, color: string][]} Evenly spaced along a legend. */
export const HEAT_SCALE = [
    [-200, "#16146e"],
    [-20, "#1632a8"],
    [0, "#2050c8"],
    [20, "#666672"],
    [40, "#a85a8a"],
    [60, "#d65c6c"],
    [100, "#f5793a"],
    [300, "#fca32c"],
    [600, "#fbcb3c"],
    [1000, "#f8ec82"],
    [2000, "#ffffff"],
];

// Logs
export const READ_OK = 0;
export const READ_END = 1;
export const EVENT_COMMAND = 0;
export const EVENT_RESTORE = 1;
export const EVENT_NAME = 3;
export const EVENT_CURSOR = 4;
export const RESTORE_CAUSES = ["undo", "revert", "rewind", "scene", "materials"];
export const FLAW_CUT_SHORT = 1;
export const FLAW_DAMAGED = 2;
export const FLAW_EXTRA_BYTES = 3;

// Commands
export const MAX_COORDINATE = 32767;
export const MAX_BRUSH_RADIUS = 128;
export const MAX_BRUSH_POINTS = 256;
export const MAX_THROW_SPEED = 600;
export const MAX_GAP_TICKS = 6;
export const MAX_STAMP_SIDE = 32;
export const MAX_STAMP_MATERIALS = 36;
export const USUAL_SPACING = 8;
export const USUAL_MOST_GAPS = 15;
export const MAX_FILL_REACH = 640;
export const FULL_SHARE_CELLS = 1048576;
export const LEAST_COST_CELLS = 2048;
export const PART_VERSION = 1;
export const MAX_PART_SIDE = 1024;
export const MAX_PART_CELLS = 262144;
export const MAX_PART_KINDS = 1024;
export const MIN_TEMPERATURE = -273;
export const MAX_TEMPERATURE = 3000;
export const USUAL_AMBIENT = 20;
export const RULES_CLASSIC = 1;
export const MAX_INSTRUMENTS = 8;
export const INSTRUMENT_NAME_SIZE = 61;
export const QUESTION_SIZE = 601;
/** @type {Record<string, { min: number, max: number }>} */
export const SETTING_RANGES = {
    fall: { min: 1, max: 3 },
    slide: { min: 0, max: 100 },
    spread: { min: 0, max: 8 },
    gravity: { min: 0, max: 2000 },
    wind: { min: 0, max: 100 },
    paused: { min: 0, max: 1 },
    separation: { min: 0, max: 100 },
    alignment: { min: 0, max: 100 },
    cohesion: { min: 0, max: 100 },
    carry: { min: 0, max: 100 },
    slow: { min: 1, max: 60 },
    steps: { min: 0, max: 3600 },
    ambient: { min: -273, max: 1000 },
    collapse: { min: 0, max: 1 },
};

// Rooms
export const PLAYER_NAME_SIZE = 65;
export const MAX_PAGE_ROOMS = 240;
export const ROSTER_PAGE_PLAYERS = 100;
export const MAX_CHAT_BYTES = 500;
export const MAX_REGIONS = 32;
export const MAX_BUDGET_CELLS = 1000000000;
export const MAX_REFILL_CELLS = 1000000;
export const UNDO_REACH_SECONDS = 30;
export const REVERT_REACH_MINUTES = 15;
