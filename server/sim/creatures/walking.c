/* Walking: over floors, up walls and along roofs. */
#include "sim/creatures/creature.h"

/* Of the world's edges only the floor is. */
static bool is_firm(const struct world *world, struct point at)
{
    if (!grid_contains(&world->grid, at.x, at.y)) {
        return at.y == world->grid.height;
    }
    const uint8_t material = found_at(world, at);
    return material >= world->rules.first_powder && !is_creature(&world->rules, material);
}

static bool is_by_firm(const struct world *world, struct point at, int stride)
{
    for (int way = 0; way < WAYS; way += stride) {
        if (is_firm(world, towards(at, way))) {
            return true;
        }
    }
    return false;
}

bool has_foothold(const struct turn *it)
{
    for (int i = 0; i < it->self->cell_count; i++) {
        if (is_by_firm(it->world, it->self->cells[i], 1)) {
            return true;
        }
    }
    return false;
}

void walk(struct turn *it, enum passage passage)
{
    static const int swerves[] = {0, 1, -1, 2, -2, 3, -3};
    struct creature *self = it->self;
    const int side = roll_below(it, 2) * 2 - 1;
    const bool goes_on = roll_below(it, 100 * 20) >= it->habits->wander;
    for (size_t i = 0; i < COUNT_OF(swerves) && goes_on; i++) {
        const int way = (way_of(self) + swerves[i] * side + WAYS) % WAYS;
        if (is_by_firm(it->world, towards(self->at, way), 2) && advance(it, way, passage)) {
            self->heading = way * EIGHTH_TURN;
            return;
        }
    }
    turn_back(it);
}
