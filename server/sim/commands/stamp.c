/* `stamp`: paints one tile of a picture. */
#include "sim/cells/paint.h"
#include "sim/commands/spec.h"

static const struct field fields[] = {
    {NULL, FIELD_PLACE, MEMBER(struct stamp_command, corner), .is_read_last = true},
    {.kind = FIELD_TILE},
};

const struct command_format stamp_format = {"stamp", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    paint_stamp(world, &command->stamp);
    actors_yield(&world->actors);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    return paint_check_stamp(world, &command->stamp, error);
}

static int64_t cost(const struct world *world UNUSED, const struct command *command)
{
    return (int64_t)command->stamp.width * command->stamp.height;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct stamp_command *stamp = &command->stamp;
    for (int row = 0; row < stamp->height; row++) {
        for (int column = 0; column < stamp->width; column++) {
            if (stamp->cells[row][column] != 0) {
                cover_area(footprint,
                           (struct area){stamp->corner.x + column, stamp->corner.y + row, 1, 1});
            }
        }
    }
}

const struct command_spec stamp_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
