/* `heat`: warms or cools the matter under a brush's shape. */
#include "sim/heat/heat.h"

#include <stdlib.h>

#include "sim/cells/paint.h"
#include "sim/commands/spec.h"

enum { MAX_AMOUNT = MAX_TEMPERATURE - MIN_TEMPERATURE };

struct heat {
    int amount;
    int radius;
    int point_count;
    struct point points[MAX_BRUSH_POINTS];
};

static const struct field fields[] = {
    {"amount", FIELD_NUMBER, MEMBER(struct heat, amount), .min = -MAX_AMOUNT, .max = MAX_AMOUNT,
     .is_required = true},
    {"radius", FIELD_NUMBER, MEMBER(struct heat, radius), .max = MAX_BRUSH_RADIUS, .usual = 4},
    {"points", FIELD_PATH, MEMBER(struct heat, points), COUNTED_BY(struct heat, point_count)},
};

const struct command_format heat_format = {"heat", RULES_STANDARD, FIELDS(fields)};

struct warming {
    struct run_visitor visitor;
    struct world *world;
    int amount;
    uint8_t *done; /* a bit a cell: a path's segments overlap, and each cell gets the amount once */
};

static void warm_run(struct run_visitor *visitor, int y, int first, int last)
{
    const struct warming *it = (struct warming *)visitor;
    for (int x = first; x <= last; x++) {
        const int cell = y * it->world->grid.width + x;
        if ((it->done[cell / 8] >> cell % 8 & 1) == 0) {
            it->done[cell / 8] |= 1U << cell % 8;
            heat_add(it->world, x, y, it->amount);
        }
    }
}

static void cover(const struct command *command, struct footprint *footprint)
{
    const struct heat heat = UNPACK(struct heat, command);
    cover_path(footprint, heat.points, heat.point_count, heat.radius);
}

static bool apply(struct world *world, const struct command *command, uint64_t tick UNUSED,
                  struct error *error UNUSED)
{
    struct warming it = {{warm_run},
                         world,
                         UNPACK(struct heat, command).amount,
                         allocate((size_t)world_cell_count(world) / 8 + 1, 1)};
    visit_cover(world, command, cover, &it.visitor);
    free(it.done);
    return true;
}

struct search {
    struct run_visitor visitor;
    struct heat_field field;
    bool has_found[HEAT_KIND_COUNT];
};

static void search_run(struct run_visitor *visitor, int y, int first, int last)
{
    struct search *it = (struct search *)visitor;
    for (int x = first; x <= last; x++) {
        it->has_found[thermal_at(&it->field, x, y)->kind] = true;
    }
}

static bool check_effect(struct world *world, const struct command *command, uint64_t tick UNUSED,
                         struct error *error)
{
    struct search it = {.visitor = {search_run}, .field = world_heat(world)};
    visit_cover(world, command, cover, &it.visitor);
    return it.has_found[HEAT_FREE] ||
           FAIL(error, "unchanged", "%s",
                it.has_found[HEAT_HELD] ? "that keeps its own temperature"
                                        : "empty space and wall take no heat");
}

static int64_t cost(const struct world *world, const struct command *command)
{
    const struct heat heat = UNPACK(struct heat, command);
    return path_cost(world, heat.points, heat.point_count, heat.radius) +
           world_cell_count(world) / 512;
}

const struct command_spec heat_spec = {
    .sender = SENT_BY_PAINTERS,
    .tool = TOOL_HEAT,
    .apply = apply,
    .cost = cost,
    .cover = cover,
    .check_effect = check_effect,
};
