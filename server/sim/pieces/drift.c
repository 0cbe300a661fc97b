/* How fast the liquid round the pieces moves, from the currents that the waves' last step left. */
#include <string.h>

#include "sim/pieces/piece.h"

enum { NEAR_THE_SURFACE = 4 };

static void index_currents(struct drift *it, const struct world *world)
{
    const struct currents *currents = &world->waves.currents;
    const size_t width = (size_t)world->grid.width;
    it->links = reserve(it->links, &it->capacity, width + currents->count, sizeof *it->links);
    memset(it->links, -1, width * sizeof *it->links);
    for (size_t i = 0; i < currents->count; i++) {
        int *first = &it->links[currents->items[i].x];
        it->links[width + i] = *first;
        *first = (int)i;
    }
    it->is_indexed = true;
}

/* A channel's current lies at its bottom, and a column's at its surface. */
struct place drift_at(struct world *world, int x, int y)
{
    struct drift *it = &world->pieces.work->drift;
    struct place velocity = {0, 0};
    if (world->waves.currents.count == 0 || !grid_contains(&world->grid, x, y)) {
        return velocity;
    }
    if (!it->is_indexed) {
        index_currents(it, world);
    }
    int bed = MAX_SIDE;
    for (int i = it->links[x]; i >= 0; i = it->links[world->grid.width + i]) {
        const struct current *current = &world->waves.currents.items[i];
        const float speed = (float)current->speed / CURRENT_SPEED_UNITS;
        if (current->kind == CURRENT_EASTWARD && current->y >= y && current->y < bed) {
            bed = current->y;
            velocity.x = speed;
        } else if (current->kind == CURRENT_RISING && abs(current->y - y) <= NEAR_THE_SURFACE) {
            velocity.y = -speed;
        }
    }
    return velocity;
}
