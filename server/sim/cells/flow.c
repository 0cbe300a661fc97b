#include "sim/cells/flow.h"

#include "base/numbers.h"
#include "sim/cells/slump.h"

/* How far a liquid sees a drop. One cell's move can unblock another, and for sleeping to be
   harmless the whole chain must stay within a region. */
enum { SIGHT = 16, NO_DROP = SIGHT + 1 };
_Static_assert(SLUMP_REACH + SLUMP_DEPTH + 2 * SIGHT <= REGION_WIDTH, "a cause is never further");

/* What lies to one side of a liquid. */
struct way {
    int side;
    int drop;        /* how far it is to a place where it would fall */
    bool is_pressed; /* what is above would sink into the place that it leaves */
};

static inline struct way look(const struct step *step, int x, int y, int side)
{
    const struct grid *grid = step->grid;
    const uint8_t *cell = &grid->materials[grid_index(grid, x, y)];
    const uint8_t liquid = *cell;
    struct way way = {.side = side, .drop = NO_DROP};
    /* Waves move all that is deeper than one cell, and leave no holes in it. */
    const bool has_waves = step->levelled != LEVELS_ALL;
    const bool faces_air = is_air(step->rules, cell[side]);
    const bool is_left_to_waves =
        has_waves && faces_air && (cell[-grid->stride] == liquid || cell[grid->stride] == liquid);
    if (cell[side] >= liquid || is_left_to_waves) {
        return way;
    }
    way.is_pressed = cell[side] < step->rules->behaviours[cell[-grid->stride]].weight;
    for (int far = 1; !way.is_pressed && far <= SIGHT && cell[far * side] < liquid; far++) {
        if (has_waves && !faces_air && is_air(step->rules, cell[far * side])) {
            break; /* it would stop at the other liquid's edge, and turn back */
        }
        if (cell[far * side + grid->stride] < liquid) {
            way.drop = far;
            break;
        }
    }
    return way;
}

/* How far it can run: over empty cells, or one into anything lighter. */
static int room_beside(const struct step *step, int x, int y, int side)
{
    int room = 0;
    while (room < step->spread && grid_material(step->grid, x + (room + 1) * side, y) == EMPTY) {
        room++;
    }
    return max_int(room, 1);
}

void flow_cell(const struct step *step, uint32_t key, int x, int y)
{
    struct grid *grid = step->grid;
    const uint8_t liquid = grid_material(grid, x, y);
    if (step->spread == 0 || grid_has_moved(grid, x, y) || grid_material(grid, x, y + 1) < liquid) {
        return;
    }
    const uint32_t roll = dice_at(key, x, y);
    const int side = (roll & 1U) != 0 ? 1 : -1;
    struct way way = look(step, x, y, side);
    if (!way.is_pressed) {
        const struct way other = look(step, x, y, -side);
        way = other.is_pressed || other.drop < way.drop ? other : way;
    }
    const int flow = step->rules->behaviours[liquid].flow;
    if (flow == 0 || (!way.is_pressed && way.drop == NO_DROP)) {
        return;
    }
    grid_stir(grid, y, region_of(x));
    if (dice_below(roll, 100) >= flow) {
        return;
    }

    /* Pressed cells run uneven distances, or a wall of water would march on as a whole. */
    const int reach = max_int(room_beside(step, x, y, way.side) * flow / 100, 1);
    const int run = way.is_pressed ? 1 + dice_below(roll << 16, reach) : min_int(reach, way.drop);
    const int to_x = x + run * way.side;
    const bool is_empty = grid_material(grid, to_x, y) == EMPTY;
    if (is_empty || !grid_has_moved(grid, to_x, y)) {
        const bool spills = is_empty && grid_material(grid, to_x, y + 1) == EMPTY;
        grid_swap(grid, x, y, to_x, spills ? y + 1 : y);
    }
}
