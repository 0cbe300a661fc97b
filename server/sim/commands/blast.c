/* `blast`: explodes at a cell, as dynamite does. */
#include "sim/commands/spec.h"
#include "sim/state.h"

struct blast_command {
    struct point at;
    int radius;
};

static const struct field fields[] = {
    {NULL, FIELD_PLACE, MEMBER(struct blast_command, at)},
    {"radius", FIELD_NUMBER, MEMBER(struct blast_command, radius), .min = 1,
     .max = MAX_BLAST_RADIUS, .usual = 24},
};

const struct command_format blast_format = {"blast", RULES_STANDARD, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick,
                  struct error *error UNUSED)
{
    const struct blast_command blast = UNPACK(struct blast_command, command);
    if (grid_contains(&world->grid, blast.at.x, blast.at.y)) {
        blast_at(world, blast.at.x, blast.at.y, blast.radius, tick);
    }
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    const struct point at = UNPACK(struct blast_command, command).at;
    if (!grid_contains(&world->grid, at.x, at.y)) {
        return FAIL(error, "unchanged", "that lies outside the world");
    }
    const uint8_t material = grid_material(&world->grid, at.x, at.y);
    return !is_solid(&world->rules, material) ||
           world->rules.mechanics[material].toughness < UNBREAKABLE ||
           FAIL(error, "unchanged", "no blast can break %s", world->rules.materials[material].name);
}

/* Finding a cell and acting on it takes about as long as painting this many. */
enum { COST_PER_CELL = 32 };

static int64_t cost(const struct world *world, const struct command *command)
{
    const int cells = min_int(blast_volume(UNPACK(struct blast_command, command).radius),
                              world_cell_count(world));
    return (int64_t)COST_PER_CELL * cells + throwing_cost(cells) + world->birds.count +
           world->bodies.node_count;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct blast_command blast = UNPACK(struct blast_command, command);
    cover_path(footprint, &blast.at, 1, blast.radius);
}

/* Its dice are those of the coming tick, in which a room applies it. */
static void cover_in_world(struct world *world, const struct command *command,
                           struct footprint *footprint)
{
    const struct blast_command blast = UNPACK(struct blast_command, command);
    if (grid_contains(&world->grid, blast.at.x, blast.at.y)) {
        blast_trace(world, blast.at.x, blast.at.y, blast.radius, world->tick + 1,
                    &footprint->visitor);
    }
}

/* The log does not tell how far it was channelled, so it counts only within its `cover`. */
static bool may_have_reached(const struct command *command UNUSED, struct point cell UNUSED,
                             uint8_t material UNUSED)
{
    return false;
}

const struct command_spec blast_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_BLAST,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
    .cover_in_world = cover_in_world,
    .may_have_reached = may_have_reached,
};
