/* `fill`: floods a region of one material with another. */
#include <stdlib.h>

#include "base/numbers.h"
#include "sim/cells/flood.h"
#include "sim/commands/spec.h"

static const struct field fields[] = {
    {"material", FIELD_MATERIAL, MEMBER(struct fill_command, material)},
    {NULL, FIELD_PLACE, MEMBER(struct fill_command, at)},
    {"reach", FIELD_NUMBER, MEMBER(struct fill_command, reach), .max = MAX_FILL_REACH,
     .usual = MAX_FILL_REACH},
    {"whole", OPTIONAL_SWITCH(struct fill_command, whole), .rules_version = RULES_STANDARD},
    {TEMPERATURE_FIELD(struct fill_command)},
};

const struct command_format fill_format = {"fill", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    flood_fill(world, &command->fill);
    actors_yield(&world->actors);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    return flood_check(world, &command->fill, error);
}

static int64_t cost(const struct world *world, const struct command *command)
{
    return flood_cost(world, &command->fill);
}

static void cover(const struct command *command, struct footprint *footprint)
{
    cover_square(footprint, command->fill.at, 0);
}

static void cover_in_world(struct world *world, const struct command *command,
                           struct footprint *footprint)
{
    flood_trace(world, &command->fill, &footprint->visitor);
}

/* How far a fill spread is not in the log, so it is counted where its material lies in its reach.
 */
static bool may_have_reached(const struct command *command, struct point cell, uint8_t material)
{
    const struct fill_command *fill = &command->fill;
    return fill->material == material &&
           max_int(abs(fill->at.x - cell.x), abs(fill->at.y - cell.y)) <= flood_reach(fill);
}

const struct command_spec fill_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
    .cover_in_world = cover_in_world,
    .may_have_reached = may_have_reached,
};
