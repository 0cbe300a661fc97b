/* A step of the creatures: the hurt and the stranded die, new ones hatch, and all take a turn. */
#include "sim/creatures/creature.h"
#include "sim/rules/material_map.h"

int creatures_count(const struct creatures *creatures, uint8_t material)
{
    int count = 0;
    for (int i = 0; i < creatures->count; i++) {
        count += creatures->all[i].material == material;
    }
    return count;
}

static bool still_has(const struct world *world, const struct creature *self, struct point cell)
{
    return found_at(world, cell) == self->material && !is_marked(&world->marks, cell.x, cell.y);
}

static void unmark_cells(struct world *world, const struct creature *self, int count)
{
    for (int i = 0; i < count; i++) {
        unmark(&world->marks, self->cells[i].x, self->cells[i].y);
    }
}

/* Marks its cells if it has them all. */
static bool claim_cells(struct world *world, const struct creature *self)
{
    for (int i = 0; i < self->cell_count; i++) {
        if (!still_has(world, self, self->cells[i])) {
            unmark_cells(world, self, i);
            return false;
        }
        mark(&world->marks, self->cells[i].x, self->cells[i].y);
    }
    return true;
}

static void die(struct world *world, const struct creature *self)
{
    for (int i = 0; i < self->cell_count; i++) {
        const struct point cell = self->cells[i];
        if (still_has(world, self, cell)) {
            world_put(world, cell.x, cell.y, world->rules.habits[self->material].dies_into);
        }
    }
}

/* Leaves the cells of the living marked. */
static void remove_dead(struct world *world)
{
    struct creatures *creatures = &world->creatures;
    int living = 0;
    for (int i = 0; i < creatures->count; i++) {
        const struct creature *self = &creatures->all[i];
        if (self->stranded <= world->rules.habits[self->material].survives &&
            claim_cells(world, self)) {
            creatures->all[living++] = *self;
        } else {
            die(world, self);
        }
    }
    creatures->count = living;
}

/* A fish that breaks the surface falls back, as a bee does that is under water. */
static bool is_unsupported(const struct turn *it, bool is_at_home)
{
    if (it->habits->gait == GAIT_WALK) {
        return !has_foothold(it);
    }
    if (!is_at_home) {
        return it->self->spell == 0;
    }
    return !set_has(&it->habits->medium, EMPTY) && touches(it, THROUGH_AIR);
}

static bool is_move_due(struct turn *it)
{
    struct creature *self = it->self;
    if (self->rest > 0) {
        self->rest--;
        return false;
    }
    self->effort += it->habits->speed * self->vigour;
    if (self->effort < MOVE_EFFORT) {
        return false;
    }
    self->effort %= MOVE_EFFORT;
    self->moves = (self->moves + 1) % MOVES_A_ROUND;
    return true;
}

static void take_turn(struct turn *it)
{
    struct creature *self = it->self;
    const bool is_at_home = touches(it, THROUGH_MEDIUM);
    self->stranded = is_at_home ? 0 : self->stranded + 1;
    if ((is_unsupported(it, is_at_home) && fall(it)) || !is_move_due(it)) {
        return;
    }
    if (it->habits->gait == GAIT_WALK) {
        if (!dig(it)) {
            walk(it, is_at_home ? THROUGH_MEDIUM : THROUGH_AIR | THROUGH_LIQUID);
            unload(it);
        }
    } else if (is_at_home) {
        self->spell = 0;
        roam(it);
    } else if (it->habits->pose_count > 0) {
        flop(it);
    } else {
        walk(it, THROUGH_AIR | THROUGH_LIQUID);
    }
}

static void step_creatures(struct world *world)
{
    struct creatures *creatures = &world->creatures;
    struct followed_cells *followed = &world->grid.followed[FOLLOWER_CREATURES];
    if (followed->count > 0 || creatures->count > 0) {
        const uint32_t key = dice_key(world->seed, world->age, PURPOSE_CREATURE);
        marks_prepare(&world->marks, &world->grid);
        remove_dead(world);
        hatch_strays(world, key);
        for (int i = 0; i < creatures->count; i++) {
            struct creature *self = &creatures->all[i];
            unmark_cells(world, self, self->cell_count);
            take_turn(&(struct turn){world, self, &world->rules.habits[self->material],
                                     dice_mix(key, (uint32_t)i)});
        }
    }
    followed->changes.count = 0;
    followed->needs_search = false;
}

/* One whose body no longer suits its material hatches again, if that is still a creature's. */
static void convert_creatures(struct world *world, const struct world *old,
                              const struct material_map *map)
{
    for (int i = 0; i < old->creatures.count; i++) {
        struct creature it = old->creatures.all[i];
        it.material = map->ids[it.material];
        it.load_material = map->ids[it.load_material];
        if (suits_habits(&it, &world->rules.habits[it.material])) {
            creatures_add(&world->creatures, &it);
        }
    }
}

static void destroy_creatures(struct world *world)
{
    free(world->creatures.all);
}

const struct system creatures_system = {
    .since_version = RULES_STANDARD,
    .step = step_creatures,
    .convert = convert_creatures,
    .destroy = destroy_creatures,
    .section = &creatures_section,
};
