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
           FAIL(error, "in_the_way", "%s is in the way", world->rules.materials[material].name);
}

/* Finding a cell and throwing it takes about as long as painting this many. */
enum { COST_PER_CELL = 32 };

static int64_t cost(const struct world *world, const struct command *command)
{
    const int volume = blast_volume(UNPACK(struct blast_command, command).radius);
    return (int64_t)COST_PER_CELL * min_int(volume, world_cell_count(world)) + world->birds.count +
           world->bodies.node_count;
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct blast_command blast = UNPACK(struct blast_command, command);
    cover_path(footprint, &blast.at, 1, blast.radius);
}

const struct command_spec blast_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
