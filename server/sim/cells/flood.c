#include "sim/cells/flood.h"

#include <string.h>

#include "base/bytes.h"
#include "base/memory.h"
#include "base/numbers.h"
#include "sim/heat/heat.h"
#include "sim/pieces/joining.h"

/* A cell of a corridor one cell wide takes about as long as painting this many. */
enum { COST_OF_A_CELL = 8 };

struct flood {
    struct world *world;
    int left; /* the cells within reach, these included */
    int right;
    int top;
    int bottom;
    uint8_t old_material;
    uint8_t new_material;
    struct optional_number temperature;
    struct buffer seeds; /* a stack of points, each in a run that may still be unfilled */
    bool may_join_piece;
    struct drawing drawing;

    struct run_visitor *visitor; /* for a trace, which fills nothing */
    bool *is_traced;             /* the cells within reach, row by row */
};

int flood_reach(const struct fill_command *fill)
{
    return fill->whole.is_on ? MAX_SIDE : fill->reach;
}

static bool *traced_at(const struct flood *flood, int x, int y)
{
    return &flood->is_traced[(y - flood->top) * (flood->right - flood->left + 1) + x - flood->left];
}

static bool is_unfilled(const struct flood *flood, int x, int y)
{
    return grid_material(&flood->world->grid, x, y) == flood->old_material &&
           (flood->visitor == NULL || !*traced_at(flood, x, y));
}

/* Leaves a seed in each unfilled run that touches the columns from `first` to `last`. */
static void seed_row(struct flood *flood, int first, int last, int y)
{
    if (y < flood->top || y > flood->bottom) {
        return;
    }
    for (int x = first; x <= last; x++) {
        if (is_unfilled(flood, x, y) && (x == first || !is_unfilled(flood, x - 1, y))) {
            put_bytes(&flood->seeds, &(struct point){(int16_t)x, (int16_t)y}, sizeof(struct point));
        }
    }
}

static void fill_run(struct flood *flood, struct point seed)
{
    int first = seed.x;
    int last = seed.x;
    while (first > flood->left && is_unfilled(flood, first - 1, seed.y)) {
        first--;
    }
    while (last < flood->right && is_unfilled(flood, last + 1, seed.y)) {
        last++;
    }
    if (flood->visitor != NULL) {
        memset(traced_at(flood, first, seed.y), true, (size_t)(last - first) + 1);
        flood->visitor->visit(flood->visitor, seed.y, first, last);
    } else {
        for (int x = first; x <= last; x++) {
            if (flood->may_join_piece) {
                drawing_note(&flood->drawing, flood->world, x, seed.y, true);
            }
            world_put(flood->world, x, seed.y, flood->new_material);
            if (flood->temperature.is_given) {
                heat_set_temperature(flood->world, x, seed.y, flood->temperature.value);
            }
        }
    }
    seed_row(flood, first, last, seed.y - 1);
    seed_row(flood, first, last, seed.y + 1);
}

/* A filled cell no longer holds the old material, so nothing else need mark it as visited. */
static void spread(struct world *world, const struct fill_command *fill,
                   struct run_visitor *visitor)
{
    const struct grid *grid = &world->grid;
    const struct point at = fill->at;
    if (!grid_contains(grid, at.x, at.y) || grid_material(grid, at.x, at.y) == fill->material) {
        return;
    }
    struct flood flood = {
        .world = world,
        .left = max_int(at.x - flood_reach(fill), 0),
        .right = min_int(at.x + flood_reach(fill), grid->width - 1),
        .top = max_int(at.y - flood_reach(fill), 0),
        .bottom = min_int(at.y + flood_reach(fill), grid->height - 1),
        .old_material = grid_material(grid, at.x, at.y),
        .new_material = fill->material,
        .temperature = fill->temperature,
        .may_join_piece = may_join_piece(world, fill->material) &&
                          !is_solid(&world->rules, grid_material(grid, at.x, at.y)),
        .visitor = visitor,
    };
    if (visitor != NULL) {
        flood.is_traced = allocate((size_t)(flood.bottom - flood.top) + 1,
                                   (size_t)(flood.right - flood.left) + 1);
    }
    fill_run(&flood, at);
    while (flood.seeds.size > 0) {
        struct point seed;
        flood.seeds.size -= sizeof seed;
        memcpy(&seed, flood.seeds.data + flood.seeds.size, sizeof seed);
        if (is_unfilled(&flood, seed.x, seed.y)) {
            fill_run(&flood, seed);
        }
    }
    drawing_note_hollow(&flood.drawing, world);
    drawing_finish(&flood.drawing, world);
    buffer_free(&flood.seeds);
    free(flood.is_traced);
}

void flood_fill(struct world *world, const struct fill_command *fill)
{
    spread(world, fill, NULL);
}

bool flood_check(const struct world *world, const struct fill_command *fill, struct error *error)
{
    if (!grid_contains(&world->grid, fill->at.x, fill->at.y)) {
        return FAIL(error, "unchanged", "that lies outside the world");
    }
    return grid_material(&world->grid, fill->at.x, fill->at.y) != fill->material ||
           FAIL(error, "unchanged", "that is %s already",
                world->rules.materials[fill->material].name);
}

void flood_trace(struct world *world, const struct fill_command *fill, struct run_visitor *visitor)
{
    spread(world, fill, visitor);
}

int64_t flood_cost(const struct world *world, const struct fill_command *fill)
{
    const int side = 2 * flood_reach(fill) + 1;
    return (int64_t)COST_OF_A_CELL * min_int(side, world->grid.width) *
           min_int(side, world->grid.height);
}
