/* `poke`: presses a switch. */
#include "sim/commands/spec.h"
#include "sim/state.h"

static const struct field fields[] = {{NULL, FIELD_PLACE, MEMBER(struct touch_command, at)}};

const struct command_format poke_format = {"poke", RULES_STANDARD, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    circuits_press(world, command->touch.at);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    const struct point at = command->touch.at;
    const uint8_t material =
        grid_contains(&world->grid, at.x, at.y) ? grid_material(&world->grid, at.x, at.y) : EMPTY;
    return electrics_of(&world->rules, material)->when_pressed != EMPTY ||
           FAIL(error, "unchanged", "there is no switch there");
}

static int64_t cost(const struct world *world, const struct command *command UNUSED)
{
    return 1 + world->grid.followed[FOLLOWER_CIRCUITS].count;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    cover_square(footprint, command->touch.at, 0);
}

const struct command_spec poke_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .check_effect = check_effect,
    .cost = cost,
    .cover = cover,
    .price = takes_no_paint,
};
