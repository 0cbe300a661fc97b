/* `birds`: releases birds within a disc. */
#include "sim/commands/spec.h"
#include "sim/state.h"

static const struct field fields[] = {
    {NULL, FIELD_PLACE, MEMBER(struct birds_command, at)},
    {"radius", FIELD_NUMBER, MEMBER(struct birds_command, radius), .max = MAX_COORDINATE,
     .usual = 20},
    {"count", FIELD_NUMBER, MEMBER(struct birds_command, count), .min = 1, .max = MAX_BIRDS,
     .usual = 50},
};

const struct command_format birds_format = {"birds", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick,
                  struct error *error)
{
    return birds_release(world, &command->birds, tick, error);
}

static int64_t cost(const struct world *world UNUSED, const struct command *command)
{
    return (int64_t)command->birds.count * PLACING_TRIES;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    cover_square(footprint, command->birds.at, command->birds.radius);
}

static int64_t price(const struct command *command)
{
    return command->birds.count;
}

const struct command_spec birds_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BIRDS,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .price = price,
};
