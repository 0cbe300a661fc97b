/* Prints shared/constants.js: the numbers and names that the page has in common with the server. */
#include <stdio.h>

#include "base/message.h"
#include "codec/frame/frame.h"
#include "codec/log/log.h"
#include "codec/recording/recording.h"
#include "render/gif.h"
#include "render/heat_view.h"
#include "render/renderer.h"
#include "room/context/restrictions.h"
#include "room/context/text_messages.h"
#include "room/moderation/chat.h"
#include "room/players/players.h"
#include "room/players/restore_request.h"
#include "room/players/tick_shares.h"
#include "sim/commands/command.h"
#include "sim/instruments/instruments.h"
#include "sim/rules/rules.h"
#include "sim/settings.h"
#include "sim/world.h"
#include "text/list_sizes.h"
#include "text/part_json.h"
#include "text/world_json.h"

#define PRINT_NUMBER(name) printf("export const %s = %d;\n", #name, name)

/* `names` ends with NULL. */
static void print_names(const char *constant, const char *const names[])
{
    printf("export const %s = [", constant);
    for (int i = 0; names[i] != NULL; i++) {
        printf("%s\"%s\"", i > 0 ? ", " : "", names[i]);
    }
    puts("];");
}

static void print_setting_ranges(void)
{
    puts("/** @type {Record<string, { min: number, max: number }>} */");
    puts("export const SETTING_RANGES = {");
    for (int i = 0; i < SETTING_COUNT; i++) {
        const struct setting_spec *spec = &setting_specs[i];
        printf("    %s: { min: %d, max: %d },\n", spec->name, spec->min, spec->max);
    }
    puts("};");
}

static void print_heat_scale(void)
{
    puts("/** @type {[degrees: number, color: string][]} Evenly spaced along a legend. */");
    puts("export const HEAT_SCALE = [");
    for (int i = 0; i < HEAT_STOPS; i++) {
        printf("    [%d, \"#%06x\"],\n", heat_scale[i].degrees, (unsigned)heat_scale[i].color);
    }
    puts("];");
}

int main(void)
{
    puts("// Printed by ../constants.c. To renew it, build the target `client_constants`.");
    puts("// biome-ignore-all format: it must stay as it is printed");

    puts("\n// The connection");
    PRINT_NUMBER(PROTOCOL_VERSION);
    PRINT_NUMBER(CLOSE_NORMAL);
    PRINT_NUMBER(CLOSE_GONE);
    PRINT_NUMBER(CLOSE_REFUSED);

    puts("\n// Frames and pictures");
    PRINT_NUMBER(TICKS_PER_SECOND);
    PRINT_NUMBER(GIF_FRAMES_PER_SECOND);
    PRINT_NUMBER(TICKS_PER_QUIET_TURN);
    PRINT_NUMBER(FRAME_KEYFRAME);
    PRINT_NUMBER(FRAME_DELTA);
    PRINT_NUMBER(FRAME_SNAPSHOT);
    PRINT_NUMBER(FRAME_TURN);
    PRINT_NUMBER(SECTION_TURN);
    PRINT_NUMBER(PIXEL_SIZE);
    print_names("TEXTURE_NAMES", texture_names);
    PRINT_NUMBER(VIEW_MATERIALS);
    PRINT_NUMBER(VIEW_HEAT);
    PRINT_NUMBER(TENTHS_PER_DEGREE);
    print_heat_scale();

    puts("\n// Logs");
    PRINT_NUMBER(READ_OK);
    PRINT_NUMBER(READ_END);
    PRINT_NUMBER(EVENT_COMMAND);
    PRINT_NUMBER(EVENT_RESTORE);
    PRINT_NUMBER(EVENT_NAME);
    PRINT_NUMBER(EVENT_CURSOR);
    print_names("RESTORE_CAUSES", restore_request_types);
    PRINT_NUMBER(FLAW_CUT_SHORT);
    PRINT_NUMBER(FLAW_DAMAGED);
    PRINT_NUMBER(FLAW_EXTRA_BYTES);

    puts("\n// Commands");
    PRINT_NUMBER(MAX_COORDINATE);
    PRINT_NUMBER(MAX_BRUSH_RADIUS);
    PRINT_NUMBER(MAX_BRUSH_POINTS);
    PRINT_NUMBER(MAX_THROW_SPEED);
    PRINT_NUMBER(MAX_GAP_TICKS);
    PRINT_NUMBER(MAX_STAMP_SIDE);
    PRINT_NUMBER(MAX_STAMP_MATERIALS);
    PRINT_NUMBER(USUAL_SPACING);
    PRINT_NUMBER(USUAL_MOST_GAPS);
    PRINT_NUMBER(MAX_FILL_REACH);
    PRINT_NUMBER(FULL_SHARE_CELLS);
    PRINT_NUMBER(LEAST_COST_CELLS);
    PRINT_NUMBER(PART_VERSION);
    PRINT_NUMBER(MAX_PART_SIDE);
    PRINT_NUMBER(MAX_PART_CELLS);
    PRINT_NUMBER(MAX_PART_KINDS);
    PRINT_NUMBER(MIN_TEMPERATURE);
    PRINT_NUMBER(MAX_TEMPERATURE);
    PRINT_NUMBER(USUAL_AMBIENT);
    PRINT_NUMBER(RULES_CLASSIC);
    PRINT_NUMBER(MAX_INSTRUMENTS);
    PRINT_NUMBER(INSTRUMENT_NAME_SIZE);
    PRINT_NUMBER(QUESTION_SIZE);
    print_setting_ranges();

    puts("\n// Rooms");
    PRINT_NUMBER(PLAYER_NAME_SIZE);
    PRINT_NUMBER(MAX_PAGE_ROOMS);
    PRINT_NUMBER(ROSTER_PAGE_PLAYERS);
    PRINT_NUMBER(MAX_CHAT_BYTES);
    PRINT_NUMBER(MAX_REGIONS);
    PRINT_NUMBER(MAX_BUDGET_CELLS);
    PRINT_NUMBER(MAX_REFILL_CELLS);
    PRINT_NUMBER(UNDO_REACH_SECONDS);
    PRINT_NUMBER(REVERT_REACH_MINUTES);
    return 0;
}
