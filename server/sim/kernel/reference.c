/* The reference stepper: the definition of the rules, one cell at a time and with no sleeping.

   A step is seven sweeps: react, fall, move sideways, move in the air, blow, level, and grow older.
   Most go through the rows from the bottom up. Within one pass over a row every cell moves the same
   way, so no two want one target, and that is what lets vector.c give the same bytes. */
#include "base/numbers.h"
#include "sim/cells/flow.h"
#include "sim/cells/gust.h"
#include "sim/cells/levelling.h"
#include "sim/cells/react.h"
#include "sim/cells/slump.h"
#include "sim/heat/conduction.h"
#include "sim/kernel/grid_hash.h"

#define STEERING_LANES 1
#include "sim/birds/steering.h"

static const struct behaviour *behaviour_at(const struct step *step, int x, int y)
{
    return &step->rules->behaviours[grid_material(step->grid, x, y)];
}

/* Visits a row's cells so that each comes before its neighbour on `side`. */
static int nth_towards(const struct step *step, int side, int n)
{
    return side > 0 ? n : step->grid->width - 1 - n;
}

static void react(const struct step *step)
{
    const uint32_t key = step_key(step, PURPOSE_REACT);
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const int side = first_side(key, y);
        for (int n = 0; n < step->grid->width; n++) {
            react_cell(step, key, nth_towards(step, side, n), y);
        }
    }
}

/* Whether `mover` takes the place of the cell at (x, y), given its roll. What was pushed aside once
   is not pushed again, or smoke and water would shoot up a falling column in one step. */
static bool drops_into(const struct step *step, const struct behaviour *mover, int x, int y,
                       int roll)
{
    const uint8_t target = grid_material(step->grid, x, y);
    const bool sinks = !is_air(step->rules, target);
    return target < mover->weight && (target == EMPTY || !grid_has_moved(step->grid, x, y)) &&
           roll < (sinks ? min_int(mover->pace, SINKING_PACE) : mover->pace);
}

static bool follows_in_wake(const struct step *step, int x, int y, int roll)
{
    const struct behaviour *grain = behaviour_at(step, x, y);
    const uint8_t target = grid_material(step->grid, x, y + 1);
    return grain->motion == MOTION_POWDER && target < grain->weight &&
           !is_air(step->rules, target) && grid_has_moved(step->grid, x, y + 1) &&
           roll < min_int(grain->pace, wake_pace(step));
}

static void fall(const struct step *step, uint32_t key)
{
    for (int y = step->grid->height - 1; y >= 0; y--) {
        const uint8_t *rolls = noise_row(step->noise, key, y);
        for (int x = 0; x < step->grid->width; x++) {
            if (drops_into(step, behaviour_at(step, x, y), x, y + 1, rolls[x]) ||
                follows_in_wake(step, x, y, rolls[x])) {
                grid_swap(step->grid, x, y, x, y + 1);
            }
        }
    }
}

/* A grain needs the cell beside it free too, or it would slip through a thin diagonal wall. */
static bool has_way_out(const struct step *step, int x, int y, int side)
{
    return !grid_has_moved(step->grid, x, y) &&
           grid_material(step->grid, x + side, y) < behaviour_at(step, x, y)->weight;
}

/* Whether the two cells under a grain are firm, and the two behind those. One that has just slid
   in under it does not count, so that no slide helps another. */
static bool lies_on_a_heap(const struct step *step, int x, int y, int side)
{
    for (int row = y + 1; row <= min_int(y + 2, step->grid->height); row++) {
        if (min_int(grid_material(step->grid, x, row), grid_material(step->grid, x - side, row)) <
            step->rules->first_powder) {
            return false;
        }
    }
    return !grid_has_moved(step->grid, x, y + 1) && !grid_has_moved(step->grid, x - side, y + 1);
}

static void slide_row(const struct step *step, int y, int side)
{
    const uint8_t *rolls = noise_row(step->noise, fall_key(step, 0), y);
    const uint8_t *grips = noise_row(step->noise, grip_key(step, side), y);
    for (int n = 0; n < step->grid->width; n++) {
        const int x = nth_towards(step, side, n);
        const struct behaviour *grain = behaviour_at(step, x, y);
        const bool is_buried = grid_material(step->grid, x, y - 1) >= step->rules->first_powder;
        const bool is_dry = is_air(step->rules, grid_material(step->grid, x + side, y + 1));
        if (grips[x] < grain->slide * step->slide / 100 && has_way_out(step, x, y, side) &&
            (!is_buried || rolls[x] < BURIED_PACE) &&
            (is_dry || rolls[x] < wet_slide_pace(step) || lies_on_a_heap(step, x, y, side)) &&
            drops_into(step, grain, x + side, y + 1, rolls[x])) {
            grid_swap(step->grid, x, y, x + side, y + 1);
        }
    }
}

static bool is_exposed(const struct step *step, int x, int y, int side)
{
    const struct grid *grid = step->grid;
    const int sight = slump_sight(step_key(step, PURPOSE_SLUMP), y);
    return slump_together(step->rules, grid_material(grid, x, y),
                          grid_material(grid, x - side, y)) &&
           (grid_material(grid, x + side, y) < step->rules->first_liquid ||
            (grid_has_moved(grid, x + side, y) &&
             grid_material(grid, x + side * sight, y) < step->rules->first_liquid));
}

static bool is_in_a_face(const struct step *step, int x, int y)
{
    const struct grid *grid = step->grid;
    const uint8_t weight = behaviour_at(step, x, y)->weight;
    return weight > 0 && !grid_has_moved(grid, x, y) && grid_material(grid, x, y + 1) >= weight &&
           slump_together(step->rules, grid_material(grid, x, y), grid_material(grid, x, y - 1)) &&
           (is_exposed(step, x, y, -1) || is_exposed(step, x, y, 1));
}

static void apply_to_row(const struct step *step, cell_rule *rule, uint32_t key,
                         const bool *applies, int y, int side)
{
    for (int n = 0; n < step->grid->width; n++) {
        const int x = nth_towards(step, side, n);
        if (applies[x]) {
            rule(step, key, x, y);
        }
    }
}

/* Powders slide, heaps slump and liquids flow. Which cells may slump or flow is settled before
   anything in the row moves. */
static void move_sideways(const struct step *step)
{
    bool may_slump[MAX_SIDE] = {false};
    bool may_flow[MAX_SIDE] = {false};
    for (int y = step->grid->height - 1; y >= 0; y--) {
        for (int x = 0; x < step->grid->width; x++) {
            may_slump[x] = is_in_a_face(step, x, y);
            may_flow[x] = behaviour_at(step, x, y)->motion == MOTION_LIQUID &&
                          (has_way_out(step, x, y, -1) || has_way_out(step, x, y, 1));
        }
        const int side = first_side(step_key(step, PURPOSE_SIDE), y);
        slide_row(step, y, side);
        slide_row(step, y, -side);
        apply_to_row(step, slump_cell, step_key(step, PURPOSE_SLUMP), may_slump, y, side);
        apply_to_row(step, flow_cell, step_key(step, PURPOSE_FLOW), may_flow, y, side);
    }
}

/* A gas rises into empty space, and through a denser gas. */
static void rise_row(const struct step *step, int y)
{
    const uint8_t *rolls = noise_row(step->noise, step_key(step, PURPOSE_RISE), y);
    for (int x = 0; x < step->grid->width; x++) {
        const struct behaviour *gas = behaviour_at(step, x, y);
        const uint8_t above = grid_material(step->grid, x, y - 1);
        const bool is_denser_gas =
            above > grid_material(step->grid, x, y) && above < step->rules->first_liquid;
        if (gas->motion == MOTION_GAS && !grid_has_moved(step->grid, x, y) &&
            (above == EMPTY || is_denser_gas) && rolls[x] < gas->pace) {
            grid_swap(step->grid, x, y, x, y - 1);
        }
    }
}

static bool drifts(const struct step *step, int x, int y, int side, const uint8_t *rolls)
{
    const struct behaviour *it = behaviour_at(step, x, y);
    const bool is_in_the_air = it->motion == MOTION_GAS || grid_has_moved(step->grid, x, y);
    return is_in_the_air && grid_material(step->grid, x + side, y) == EMPTY && rolls[x] < it->drift;
}

/* The row is cut into pairs, at odd or even places, and a cell may drift to its partner's place. */
static void drift_row(const struct step *step, int y)
{
    const uint32_t key = step_key(step, PURPOSE_DRIFT);
    const uint8_t *rolls = noise_row(step->noise, key, y);
    for (int x = first_side(key, y) > 0 ? 0 : 1; x + 1 < step->grid->width; x += 2) {
        if (drifts(step, x, y, 1, rolls) || drifts(step, x + 1, y, -1, rolls)) {
            grid_swap(step->grid, x, y, x + 1, y);
        }
    }
}

static void move_in_the_air(const struct step *step)
{
    for (int y = step->grid->height - 1; y >= 0; y--) {
        rise_row(step, y);
        drift_row(step, y);
    }
}

/* The wind takes gases, and grains with air under them: what lies on the ground stays there. */
static int sail_set(const struct step *step, int x, int y)
{
    const int lighter =
        min_int(grid_material(step->grid, x, y), grid_material(step->grid, x, y + 1));
    return lighter < step->rules->first_liquid ? behaviour_at(step, x, y)->sail : 0;
}

/* Cells go into empty space, and along one axis at a time, so none slips through a diagonal wall.
   Which of them go is settled before any does. */
static void blow_row(const struct step *step, int y, enum axis axis, int side)
{
    const int across = axis == AXIS_ACROSS ? side : 0;
    const int down = side - across;
    const struct gust_rolls rolls = gust_rolls_of(step, step_key(step, PURPOSE_BLOW), axis, y);
    const int width = step->grid->width;
    bool goes[MAX_SIDE];
    for (int x = 0; x < width; x++) {
        goes[x] = rolls.sail[x] < sail_set(step, x, y) &&
                  grid_material(step->grid, x + across, y + down) == EMPTY &&
                  rolls.gust[x] < side * gust_at(step, x, y).chances[axis];
    }
    for (int x = 0; x < width; x++) {
        if (goes[x]) {
            grid_swap(step->grid, x, y, x + across, y + down);
        }
    }
}

static void blow(const struct step *step)
{
    for (int n = 0; n < step->grid->height; n++) {
        const int y = gust_nth_row(step, n);
        blow_row(step, y, AXIS_ACROSS, 1);
        blow_row(step, y, AXIS_ACROSS, -1);
        blow_row(step, y, AXIS_DOWN, gust_vertical_side(step));
    }
}

static bool is_in_slurry(const struct step *step, int x, int y)
{
    const int first = x - x % PATCH_WIDTH;
    for (int other = first; other < first + PATCH_WIDTH; other++) {
        if (grid_has_moved(step->grid, other, y) &&
            grid_material(step->grid, other, y) >= step->rules->first_powder) {
            return true;
        }
    }
    return false;
}

static uint8_t calm_liquid(const struct step *step, int x, int y)
{
    const bool is_calm = behaviour_at(step, x, y)->motion == MOTION_LIQUID &&
                         !grid_has_moved(step->grid, x, y) && !is_in_slurry(step, x, y);
    return is_calm ? grid_material(step->grid, x, y) : EMPTY;
}

static void find_calm(const struct step *step, int y, struct calm_stretches *found)
{
    found->count = 0;
    uint8_t before = EMPTY;
    for (int x = 0; x <= step->grid->width; x++) {
        const uint8_t liquid = calm_liquid(step, x, y);
        if (liquid != before && before != EMPTY) {
            found->ends[found->count++] = (int16_t)x;
        }
        if (liquid != before && liquid != EMPTY) {
            found->firsts[found->count] = (int16_t)x;
        }
        before = liquid;
    }
}

static void grow_older(const struct step *step)
{
    for (int y = 0; y < step->grid->height; y++) {
        const uint8_t *rolls = noise_row(step->noise, step_key(step, PURPOSE_LIFE), y);
        uint8_t *hidden = &step->grid->hidden[grid_index(step->grid, 0, y)];
        for (int x = 0; x < step->grid->width; x++) {
            const int life = hidden[x] & HIDDEN_LIFE;
            hidden[x] &= ~HIDDEN_MOVED;
            if (life > LIFE_OVER && rolls[x] < life_paces[life / 4]) {
                hidden[x]--;
            }
        }
    }
}

static void step_cells(const struct step *step)
{
    grid_stir_all(step->grid);
    levelling_wake(step->levelling);
    react(step);
    held_cover(step->held, step->grid, step->rules);
    for (int round = 0; round < step->fall; round++) {
        fall(step, fall_key(step, round));
    }
    move_sideways(step);
    move_in_the_air(step);
    if (step->wind->strength > 0) {
        blow(step);
    }
    level_liquids(step, find_calm);
    grow_older(step);
}

static void classify_strip(const struct grid *grid, const struct rules *rules, int first_x,
                           struct row_range range, struct row_kinds *rows)
{
    uint8_t liquid_below[REGION_WIDTH] = {0};
    for (int y = range.end - 1; y >= range.first; y--) {
        struct row_kinds row = {0};
        for (int lane = 0; lane < REGION_WIDTH; lane++) {
            const uint8_t cell = grid_material(grid, first_x + lane, y);
            const uint64_t bit = UINT64_C(1) << lane;
            if (is_air(rules, cell)) {
                row.air |= bit;
                row.empty |= cell == EMPTY ? bit : 0;
            } else if (is_liquid(rules, cell)) {
                row.liquid |= bit;
                row.same_liquid |= cell == liquid_below[lane] ? bit : 0;
                liquid_below[lane] = cell;
            } else if (is_solid(rules, cell)) {
                row.solid |= bit;
            }
        }
        rows[y] = row;
    }
}

const struct kernel reference_kernel = {"reference", step_cells,     reference_step_heat,
                                        steer_squad, classify_strip, hash_grid};
