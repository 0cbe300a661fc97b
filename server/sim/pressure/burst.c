/* Bursts a vessel. Liquid passes the pressure on to every wall, and if it can get out nothing
   breaks. */
#include "sim/plane.h"
#include "sim/pressure/pocket.h"

enum {
    LEAST_STRENGTH = 24 * PRESSURE_UNITS, /* of any wall */
    POWDER_TOUGHNESS = 4,
    THICKEST_WALL = 32,
    HOLE_CELLS = 40, /* broken beyond those straight through the wall */
};

static const float burst_speed = 220; /* cells a second, at the hole */
static const float burst_reach = 30;  /* cells from the hole at which that has halved */

/* A straight way through a wall. */
struct weak_spot {
    struct point inside;
    struct point way;
    int thickness;
    int toughness; /* of its toughest cell */
    int strength;
    uint32_t roll; /* decides between equals */
};

static bool is_fluid_at(const struct world *world, struct point at)
{
    return material_at(world, at) < world->rules.first_powder;
}

static int toughness_at(const struct world *world, struct point at)
{
    const uint8_t material = material_at(world, at);
    return is_solid(&world->rules, material) ? world->rules.mechanics[material].toughness
                                             : POWDER_TOUGHNESS;
}

/* Lists as the edge the cells that touch a wall. False if the vessel is open. */
static bool fill_vessel(struct world *world, struct point anchor)
{
    struct pressure *it = &world->pressure;
    visit(world, anchor);
    for (size_t next = 0; next < it->cells.count; next++) {
        const struct point from = it->cells.items[next];
        if (from.y == 0 || it->cells.count > (size_t)2 * MAX_POCKET_CELLS) {
            return false;
        }
        bool touches_wall = false;
        for (size_t i = 0; i < COUNT_OF(four_sides); i++) {
            const struct point at = beside(from, four_sides[i]);
            if (!is_fluid_at(world, at)) {
                touches_wall = true;
            } else if (!is_marked(&world->marks, at.x, at.y)) {
                visit(world, at);
            }
        }
        if (touches_wall) {
            cell_list_add(&it->edge, from.x, from.y);
        }
    }
    return true;
}

/* False if the wall cannot break there, or has the same vessel behind it. */
static bool measure_wall(const struct world *world, struct weak_spot *it)
{
    int sum = 0;
    struct point at = beside(it->inside, it->way);
    for (; !is_fluid_at(world, at); at = beside(at, it->way)) {
        const int toughness = toughness_at(world, at);
        if (toughness == UNBREAKABLE || ++it->thickness > THICKEST_WALL) {
            return false;
        }
        it->toughness = max_int(it->toughness, toughness);
        sum += toughness;
    }
    it->strength = LEAST_STRENGTH + sum * PRESSURE_UNITS / 8;
    return it->thickness > 0 && !is_marked(&world->marks, at.x, at.y);
}

/* Its thickness is 0 if every wall holds. */
static struct weak_spot find_weakest(const struct world *world, int pressure, uint32_t key)
{
    const struct cell_list *edge = &world->pressure.edge;
    struct weak_spot weakest = {.strength = pressure};
    for (size_t nth = 0; nth < edge->count; nth++) {
        const struct point *at = &edge->items[nth];
        for (uint32_t i = 0; i < COUNT_OF(four_sides); i++) {
            struct weak_spot it = {
                .inside = *at, .way = four_sides[i], .roll = dice_at(key + i, at->x, at->y)};
            if (measure_wall(world, &it) &&
                (it.strength < weakest.strength ||
                 (it.strength == weakest.strength && it.roll < weakest.roll))) {
                weakest = it;
            }
        }
    }
    return weakest;
}

/* What the vessel holds rushes towards a place just outside the hole. */
static void throw_contents(struct world *world, const struct weak_spot *spot, uint32_t key)
{
    const struct cell_list *cells = &world->pressure.cells;
    const struct place outside = {(float)(spot->inside.x + spot->way.x * (spot->thickness + 8)),
                                  (float)(spot->inside.y + spot->way.y * (spot->thickness + 8))};
    for (size_t nth = 0; nth < cells->count; nth++) {
        const struct point *at = &cells->items[nth];
        const float distance = distance_between(place_of(*at), outside) + 1;
        const float luck = 1 + (float)dice_around(dice_at(key, at->x, at->y), 30) / 100;
        const float rate = luck * burst_speed * burst_reach / (burst_reach + distance) / distance;
        if (distance < burst_reach || expansion_at(world, *at) > 0) {
            throw_cell(world, at->x, at->y, (outside.x - (float)at->x) * rate,
                       (outside.y - (float)at->y) * rate);
        }
    }
}

/* Within the hole, a solid that would crumble in time, as cracked glass does, crumbles now. */
static void break_off(struct world *world, const struct weak_spot *spot, struct point at,
                      bool is_rim, uint32_t roll)
{
    if (is_solid(&world->rules, material_at(world, at))) {
        world_break(world, at.x, at.y, roll);
    }
    const struct behaviour *rubble = &world->rules.behaviours[material_at(world, at)];
    if (rubble->motion == MOTION_SOLID && rubble->life != LIFE_ENDLESS && !is_rim) {
        world_put(world, at.x, at.y, rubble->leaves.material);
    }
    const float along = burst_speed * (1 + (float)dice_around(dice_mix(roll, 0), 30) / 100);
    const float aside = burst_speed * (float)dice_around(dice_mix(roll, 1), 40) / 100;
    const struct place way = place_of(spot->way);
    throw_cell(world, at.x, at.y, way.x * along - way.y * aside, way.y * along + way.x * aside);
}

/* The hole spreads from the weak spot through whatever is no tougher. */
static void break_wall(struct world *world, const struct weak_spot *spot, uint32_t key)
{
    const struct cell_list *hole = &world->pressure.cells;
    struct point through = spot->inside;
    for (int i = 0; i < spot->thickness; i++) {
        through = beside(through, spot->way);
        visit(world, through);
    }
    const size_t most = (size_t)spot->thickness * 4 + HOLE_CELLS;
    for (size_t next = 0; next < hole->count; next++) {
        const struct point from = hole->items[next];
        for (size_t i = 0; i < COUNT_OF(four_sides) && next < most; i++) {
            const struct point at = beside(from, four_sides[i]);
            if (!is_fluid_at(world, at) && toughness_at(world, at) <= spot->toughness &&
                !is_marked(&world->marks, at.x, at.y)) {
                visit(world, at);
            }
        }
        break_off(world, spot, from, next >= most, dice_at(key, from.x, from.y));
    }
}

int pocket_strain(struct world *world, struct pocket *pocket, uint32_t key)
{
    if (pocket->pressure <= LEAST_STRENGTH) {
        return 0;
    }
    const struct weak_spot spot = fill_vessel(world, pocket->anchor)
                                      ? find_weakest(world, pocket->pressure, key)
                                      : (struct weak_spot){0};
    if (spot.thickness == 0) {
        return end_search(world);
    }
    throw_contents(world, &spot, key);
    const int cost = end_search(world);
    break_wall(world, &spot, key);
    pocket->pressure = 0;
    return cost + end_search(world);
}
