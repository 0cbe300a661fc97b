#include "sim/flood.h"

#include <string.h>

#include "base/bytes.h"
#include "base/numbers.h"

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
    struct buffer seeds; /* a stack of points, each in a run that may still be unfilled */
};

static bool is_unfilled(const struct flood *flood, int x, int y)
{
    return grid_material(&flood->world->grid, x, y) == flood->old_material;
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
    for (int x = first; x <= last; x++) {
        world_put(flood->world, x, seed.y, flood->new_material);
    }
    seed_row(flood, first, last, seed.y - 1);
    seed_row(flood, first, last, seed.y + 1);
}

/* A filled cell no longer holds the old material, so nothing else need mark it as visited. */
void flood_fill(struct world *world, const struct fill_command *fill)
{
    const struct grid *grid = &world->grid;
    const struct point at = fill->at;
    if (!grid_contains(grid, at.x, at.y) || grid_material(grid, at.x, at.y) == fill->material) {
        return;
    }
    struct flood flood = {
        .world = world,
        .left = max_int(at.x - fill->reach, 0),
        .right = min_int(at.x + fill->reach, grid->width - 1),
        .top = max_int(at.y - fill->reach, 0),
        .bottom = min_int(at.y + fill->reach, grid->height - 1),
        .old_material = grid_material(grid, at.x, at.y),
        .new_material = fill->material,
    };
    fill_run(&flood, at);
    while (flood.seeds.size > 0) {
        struct point seed;
        flood.seeds.size -= sizeof seed;
        memcpy(&seed, flood.seeds.data + flood.seeds.size, sizeof seed);
        if (is_unfilled(&flood, seed.x, seed.y)) {
            fill_run(&flood, seed);
        }
    }
    buffer_free(&flood.seeds);
}

int64_t flood_cost(const struct world *world, const struct fill_command *fill)
{
    const int side = 2 * fill->reach + 1;
    return (int64_t)COST_OF_A_CELL * min_int(side, world->grid.width) *
           min_int(side, world->grid.height);
}
