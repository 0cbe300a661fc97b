/* `brush`: paints along a path. */
#include "sim/bodies/springs.h"
#include "sim/cells/paint.h"
#include "sim/commands/spec.h"

static const struct field fields[] = {
    {NULL, FIELD_PAINT, MEMBER(struct brush_command, paint), .usual = POURED, .is_in_trail = true},
    {"radius", FIELD_NUMBER, MEMBER(struct brush_command, radius), .max = MAX_BRUSH_RADIUS,
     .usual = 4, .is_in_trail = true},
    {"points", FIELD_PATH, MEMBER(struct brush_command, points),
     COUNTED_BY(struct brush_command, point_count)},
    {"displace", OPTIONAL_SWITCH(struct brush_command, displace), .rules_version = RULES_STANDARD},
    {TEMPERATURE_FIELD(struct brush_command)},
    {VELOCITY_FIELD(struct brush_command)},
};

const struct command_format brush_format = {"brush", RULES_CLASSIC, FIELDS(fields)};

static bool apply(struct world *world, const struct command *command, uint64_t tick,
                  struct error *error UNUSED)
{
    paint_brush(world, &command->brush, tick);
    bodies_erase_brush(world, &command->brush);
    actors_yield(&world->actors);
    return true;
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick,
                         struct error *error)
{
    const struct brush_command *brush = &command->brush;
    return (brush->paint.material == EMPTY &&
            bodies_meet_path(&world->bodies, brush->points, brush->point_count, brush->radius)) ||
           paint_check_brush(world, brush, tick, error);
}

static int64_t cost(const struct world *world, const struct command *command)
{
    const struct brush_command *brush = &command->brush;
    const int64_t erasing = world->birds.count + brush->point_count * bodies_search_cost(world);
    const int64_t cells = path_cost(world, brush->points, brush->point_count, brush->radius);
    return cells + (brush->velocity.is_given ? throwing_cost(cells) : 0) +
           (brush->paint.material == EMPTY ? erasing : 0);
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct brush_command *brush = &command->brush;
    cover_path(footprint, brush->points, brush->point_count, brush->radius);
}

const struct command_spec brush_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_PAINT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
