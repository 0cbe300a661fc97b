#include "sim/cells/react.h"

#include "base/memory.h"
#include "base/numbers.h"

/* How far up what a cell gives off can seep to reach the air. */
enum { MAX_SEEP = 128 };

static const struct neighbour {
    int8_t dx;
    int8_t dy;
    uint8_t side;
} neighbours[] = {
    {0, 1, SIDE_BELOW},           {-1, 0, SIDE_BESIDE},        {1, 0, SIDE_BESIDE},
    {0, -1, SIDE_ABOVE},          {-1, 1, SIDE_LOWER_CORNERS}, {1, 1, SIDE_LOWER_CORNERS},
    {-1, -1, SIDE_UPPER_CORNERS}, {1, -1, SIDE_UPPER_CORNERS},
};

/* Two cells that touch. */
struct contact {
    int x;
    int y;
    int other_x;
    int other_y;
};

static int life_at(const struct grid *grid, int x, int y)
{
    return grid->hidden[grid_index(grid, x, y)] & HIDDEN_LIFE;
}

static void create(const struct step *step, int x, int y, uint8_t material, int life)
{
    const uint8_t hidden = hidden_with_life(step->rules->hidden[material], life);
    const struct heat_field *heat = &step->heat;
    const int temperature =
        grid_is_warm(step->grid, x, y) ? temperature_at(heat, x, y) : heat->ambient;
    note_change(step, x, y, material);
    put_new_cell(heat, x, y, material, hidden | HIDDEN_MOVED, temperature);
}

/* Whether a line from a cell comes to a solid before any id below `least`. */
static bool reaches_solid(const struct step *step, const uint8_t *cell, ptrdiff_t way,
                          uint8_t least)
{
    do {
        cell += way;
    } while (*cell >= least && !is_solid(step->rules, *cell));
    return is_solid(step->rules, *cell);
}

/* Whether a cell of liquid is beside a solid, lies on a heap, or is in a pool between banks. */
static bool is_held_up(const struct step *step, int x, int y)
{
    const struct grid *grid = step->grid;
    const uint8_t *cell = &grid->materials[grid_index(grid, x, y)];
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        if (is_solid(step->rules, cell[grid_index(grid, neighbours[i].dx, neighbours[i].dy)])) {
            return true;
        }
    }
    return reaches_solid(step, cell, grid->stride, step->rules->first_powder) ||
           (reaches_solid(step, cell, grid->stride, *cell) &&
            reaches_solid(step, cell, -1, *cell) && reaches_solid(step, cell, 1, *cell));
}

/* A solid stays where it is made. So a liquid that sets with nothing to hold it up, as lava does
   while it sinks in water, sets as the powder that the solid breaks into, if there is one. What
   dries with age, as mud does, has had time to land. */
static uint8_t settled_form(const struct step *step, int x, int y, uint8_t material)
{
    const struct rules *rules = step->rules;
    const struct outcome *rubble = &rules->mechanics[material].breaks_into;
    const uint8_t before = grid_material(step->grid, x, y);
    const bool crumbles = rubble->chance == CERTAIN &&
                          rules->behaviours[rubble->material].motion == MOTION_POWDER &&
                          is_liquid(rules, before) &&
                          rules->behaviours[before].life == LIFE_ENDLESS && !is_held_up(step, x, y);
    return crumbles ? rubble->material : material;
}

/* Inheriting costs a unit of life, and a spent life has none to leave, so every chain ends. */
static bool become(const struct step *step, int x, int y, const struct outcome *outcome,
                   uint32_t roll, int life_left)
{
    const bool inherits = outcome->life == LIFE_INHERITED;
    if (!dice_hit(roll, outcome->chance) || (inherits && life_left == LIFE_OVER)) {
        return false;
    }
    create(step, x, y, settled_form(step, x, y, outcome->material),
           inherits ? max_int(life_left - 1, 0) : outcome->life);
    return true;
}

/* The row of the first empty cell above (x, y), past all that is loose or more of `source`: smoke
   seeps through ash and embers. Failing that, the row just above. */
static int vent_above(const struct step *step, int x, int y, uint8_t source)
{
    for (int row = y - 1; row >= y - MAX_SEEP; row--) {
        const uint8_t material = grid_material(step->grid, x, row);
        if (material == EMPTY) {
            return row;
        }
        if (material != source && step->rules->behaviours[material].motion == MOTION_SOLID) {
            break;
        }
    }
    return y - 1;
}

/* Under a roof it takes the place of a gas, or escapes to one side. */
static void give_off(const struct step *step, uint8_t source, uint32_t roll, int x, int y)
{
    const struct outcome *fumes = &step->rules->behaviours[source].gives_off;
    if (!dice_hit(roll, fumes->chance)) {
        return;
    }
    const int vent = vent_above(step, x, y, source);
    const int side = (roll & 1U) != 0 ? 1 : -1;
    if (grid_material(step->grid, x, vent) < step->rules->first_liquid) {
        become(step, x, vent, fumes, roll, 0);
    } else if (grid_material(step->grid, x + side, y) == EMPTY) {
        become(step, x + side, y, fumes, roll, 0);
    } else if (grid_material(step->grid, x - side, y) == EMPTY) {
        become(step, x - side, y, fumes, roll, 0);
    }
}

static void expire(const struct step *step, uint32_t roll, int x, int y)
{
    const uint8_t material = grid_material(step->grid, x, y);
    if (!become(step, x, y, &step->rules->behaviours[material].leaves, roll, 0)) {
        create(step, x, y, EMPTY, 0);
    }
    give_off(step, material, dice_mix(roll, 0), x, y);
}

/* Counts the cells of `material` in a column, from the one after (x, y) on, up to `limit`. */
static int stalk_length(const struct grid *grid, int x, int y, int dy, uint8_t material, int limit)
{
    int length = 0;
    while (length < limit && grid_material(grid, x, y + (length + 1) * dy) == material) {
        length++;
    }
    return length;
}

/* Adds a cell on top of the stalk. Each column has a height of its own, from a third of the
   reaction's up, so that a meadow is ragged. Under water the stalk grows into the very cell that it
   drinks, which `contact` then names. */
static bool grow(const struct step *step, const struct reaction *reaction, struct contact *contact)
{
    const struct grid *grid = step->grid;
    const int x = contact->x;
    const int most = reaction->stalk_height;
    const uint32_t roll = dice_at(dice_key(step->seed, 0, PURPOSE_STALK), x, 0);
    const int height = most - dice_below(roll, most * 2 / 3 + 1);
    const int above = stalk_length(grid, x, contact->y, -1, reaction->grows, height);
    const int below = stalk_length(grid, x, contact->y, 1, reaction->grows, height);
    const int tip = contact->y - above - 1;
    const uint8_t target = grid_material(grid, x, tip);
    const bool is_drink = target == reaction->other && target < step->rules->first_powder;
    if (above + below >= height || (target != EMPTY && !is_drink)) {
        return false;
    }
    if (is_drink) {
        contact->other_x = x;
        contact->other_y = tip;
    }
    create(step, x, tip, reaction->grows, 0);
    return true;
}

static void take_place(const struct step *step, const struct reaction *reaction,
                       struct contact contact, uint32_t roll)
{
    const struct grid *grid = step->grid;
    const int life_left = max_int(life_at(grid, contact.x, contact.y),
                                  life_at(grid, contact.other_x, contact.other_y));
    if (reaction->grows != EMPTY && !grow(step, reaction, &contact)) {
        return;
    }
    if (!grid_has_moved(grid, contact.other_x, contact.other_y)) {
        become(step, contact.other_x, contact.other_y, &reaction->other_becomes, dice_mix(roll, 0),
               life_left);
    }
    become(step, contact.x, contact.y, &reaction->self_becomes, dice_mix(roll, 1), life_left);
}

static bool is_gap(const struct step *step, int x, int y)
{
    return step->rules->behaviours[grid_material(step->grid, x, y)].motion != MOTION_SOLID &&
           !grid_has_moved(step->grid, x, y);
}

/* Corners touch only past a gap, or fire would cross a thin diagonal wall. */
static bool touches(const struct step *step, struct contact it)
{
    const bool is_corner = it.x != it.other_x && it.y != it.other_y;
    return !grid_has_moved(step->grid, it.other_x, it.other_y) &&
           (!is_corner || is_gap(step, it.x, it.other_y) || is_gap(step, it.other_x, it.y));
}

/* Tries the reactions of one pair in order, from `first`. The first to hit takes place. Their
   chances are multiplied by `odds`. */
static void meet(const struct step *step, const struct reaction *first, struct contact contact,
                 uint8_t side, uint32_t roll, int odds)
{
    const struct reaction *end = &step->rules->reactions[step->rules->reaction_count];
    for (const struct reaction *it = first;
         it < end && it->self == first->self && it->other == first->other; it++, roll++) {
        if ((it->sides & side) == 0) {
            continue;
        }
        grid_stir(step->grid, contact.y, region_of(contact.x));
        const uint32_t own_roll = dice_mix(roll, side);
        if (dice_hit(own_roll, it->chance * odds)) {
            take_place(step, it, contact, own_roll);
            return;
        }
    }
}

/* One bit for each of `neighbours` that the cell has a reaction with, found without a branch. */
static unsigned find_partners(const struct step *step, int x, int y, int mirror)
{
    const uint8_t *cell = &step->grid->materials[grid_index(step->grid, x, y)];
    const uint8_t *sides = step->rules->pair_sides[*cell];
    unsigned partners = 0;
#pragma GCC unroll 8
    for (size_t i = 0; i < COUNT_OF(neighbours); i++) {
        const struct neighbour *it = &neighbours[i];
        const uint8_t other = cell[grid_index(step->grid, it->dx * mirror, it->dy)];
        partners |= (unsigned)((sides[other] & it->side) != 0) << i;
    }
    return partners;
}

void react_cell(const struct step *step, uint32_t key, int x, int y)
{
    const struct grid *grid = step->grid;
    const uint8_t hidden = grid->hidden[grid_index(grid, x, y)];
    if ((hidden & HIDDEN_MOVED) != 0) {
        return;
    }
    if ((hidden & HIDDEN_LIFE) == LIFE_OVER) {
        expire(step, dice_at(key, x, y), x, y);
        return;
    }
    if ((hidden & HIDDEN_WATCHES) == 0) {
        return;
    }
    const uint8_t material = grid_material(grid, x, y);
    const int odds = !step->rules->reacts_rarely[material] ? 1
                     : x == rare_turn(key, x, y)           ? RARE_STEPS
                                                           : 0;
    /* Out of its turn, all that a look could do is keep the region awake. */
    if (odds == 0 && (grid->restless[y] & region_of(x)) != 0) {
        return;
    }
    const uint32_t roll = dice_at(key, x, y);
    const uint16_t *firsts = step->rules->first_reaction[material];
    const int mirror = (int)(roll & 1U) * 2 - 1;
    for (unsigned left = find_partners(step, x, y, mirror); left != 0; left &= left - 1) {
        const int i = __builtin_ctz(left);
        const struct contact contact = {x, y, x + neighbours[i].dx * mirror, y + neighbours[i].dy};
        if (!touches(step, contact)) {
            continue;
        }
        const int first = firsts[grid_material(grid, contact.other_x, contact.other_y)];
        meet(step, &step->rules->reactions[first - 1], contact, neighbours[i].side,
             roll + (uint32_t)i * MAX_CLASSIC_REACTIONS, odds);
        if (grid_has_moved(grid, x, y)) {
            return;
        }
    }
}
