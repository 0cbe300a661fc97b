/* Makes creatures of the cells that a brush, a reaction or an actor has put down. They hatch some
   way apart, and the cells in between give their places back. */
#include "sim/creatures/creature.h"

enum { LEAST_ROOM = 6, LEAST_VIGOUR = 80 };

static bool is_stray(const struct world *world, struct point at)
{
    return is_creature(&world->rules, found_at(world, at)) && !is_marked(&world->marks, at.x, at.y);
}

static bool is_crowded(const struct turn *it)
{
    const struct creatures *creatures = &it->world->creatures;
    for (int i = creatures->count - 1; i >= 0; i--) {
        const struct creature *other = &creatures->all[i];
        if (other->material == it->self->material &&
            cells_apart(other->at, it->self->at) < LEAST_ROOM + it->habits->length / 2) {
            return true;
        }
    }
    return false;
}

/* Gives it all the cells of its pose, if there is room for them. */
static bool fill_out(struct turn *it)
{
    struct creature *self = it->self;
    self->cell_count = it->habits->length;
    pose_cells(it, self->at, self->cells);
    for (int i = 0; i < self->cell_count; i++) {
        if (!can_pass(it, self->cells[i], THROUGH_MEDIUM | THROUGH_AIR | THROUGH_LIQUID) &&
            !is_stray(it->world, self->cells[i])) {
            return false;
        }
    }
    return can_reach(it, self->cells, THROUGH_MEDIUM | THROUGH_AIR | THROUGH_LIQUID);
}

/* What a stray cell most likely covered. The side comes first, as liquids lie level. */
static uint8_t covered_by(const struct turn *it, struct point at)
{
    static const int ways[] = {WAY_LEFT, WAY_RIGHT, WAY_UP, WAY_DOWN};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        const struct point near = towards(at, ways[i]);
        const uint8_t material = found_at(it->world, near);
        if (can_pass(it, near, THROUGH_MEDIUM | THROUGH_AIR | THROUGH_LIQUID) ||
            (set_has(&it->habits->digs, material) && is_movable(it->world, near))) {
            return material;
        }
    }
    return EMPTY;
}

static void hatch(struct world *world, struct point at, uint32_t key)
{
    if (!is_stray(world, at)) {
        return;
    }
    struct creatures *creatures = &world->creatures;
    struct creature self = {found_at(world, at), .cell_count = 1, .cells = {at}, .at = at};
    struct turn it = {world, &self, &world->rules.habits[self.material], dice_at(key, at.x, at.y)};
    self.heading = roll_below(&it, 2) * HALF_TURN;
    self.vigour = LEAST_VIGOUR + roll_below(&it, MOST_VIGOUR - LEAST_VIGOUR + 1);
    const bool hatches = creatures->count < MAX_CREATURES && !is_crowded(&it) &&
                         (it.habits->pose_count == 0 || fill_out(&it));
    const struct heat_field heat = world_heat(world);
    const int temperature = temperature_at(&heat, at.x, at.y);
    world_put(world, at.x, at.y, covered_by(&it, at));
    if (!hatches) {
        return;
    }
    for (const struct point *cell = self.cells; cell < self.cells + self.cell_count; cell++) {
        put_new_cell(&heat, cell->x, cell->y, self.material, world->rules.hidden[self.material],
                     temperature);
        mark(&world->marks, cell->x, cell->y);
    }
    creatures_add(creatures, &self);
}

void hatch_strays(struct world *world, uint32_t key)
{
    struct followed_cells *followed = &world->grid.followed[FOLLOWER_CREATURES];
    if (followed->needs_search) {
        for (int y = 0; y < world->grid.height; y++) {
            for (int x = 0; x < world->grid.width; x++) {
                hatch(world, (struct point){(int16_t)x, (int16_t)y}, key);
            }
        }
        return;
    }
    cell_list_sort(&followed->changes);
    for (size_t i = 0, count = followed->changes.count; i < count; i++) {
        hatch(world, followed->changes.items[i], key);
    }
}
