/* Finds the columns of liquid, by going up the rows of a strip with a state for each lane of cells.
   Masks of bits pass over all that changes no state, such as whatever is falling. */
#include <string.h>

#include "sim/waves/network.h"

enum { LARGEST_BUBBLE = 6, THINNEST_LANDING = 6, DEEPEST_RIM = 3 };

/* Of the empty rows over and under a strip's matter, only so many are looked at. */
enum { EMPTY_MARGIN = 2 * THINNEST_LANDING };

/* Grains are counted in one cell of so many, across and down. */
enum { SAMPLED_LANES = 16, SAMPLED_ROWS = 4 };

struct scan {
    const struct world *world;
    const struct row_kinds *rows;
    struct columns *found;
    struct currents *landings;
    bool has_layers;
    int first_x;
    /* A lane that is in none of these states is in the air. */
    uint64_t on_ground;
    uint64_t in_column;
    uint64_t over_liquid;
    int highest[REGION_WIDTH]; /* of the columns there. Each has the one under it as `next_at_x`. */
};

static uint64_t bit_of(int lane)
{
    return UINT64_C(1) << lane;
}

static struct column *begin_column(struct scan *it, int lane, int y, uint8_t liquid, int under)
{
    it->on_ground &= ~bit_of(lane);
    it->over_liquid &= ~bit_of(lane);
    it->in_column |= bit_of(lane);
    it->highest[lane] = (int)it->found->count;
    struct column *column = add_column(it->found, &(const struct column){0});
    column->x = (int16_t)(it->first_x + lane);
    column->bottom = (int16_t)(y + 1);
    column->liquid = liquid;
    column->is_layered = under != NONE;
    column->next_at_x = under;
    return column;
}

/* Row `y` is past the column, and so are any grains that lie on it. */
static void end_column(struct scan *it, int lane, int y)
{
    struct column *column = &it->found->items[it->highest[lane]];
    int top = y + 1;
    while (grid_material(&it->world->grid, column->x, top) != column->liquid) {
        top++;
    }
    column->top = (int16_t)top;
    column->wetted_top = (int16_t)(y + 1);
    it->in_column &= ~bit_of(lane);
    it->over_liquid |= bit_of(lane);
}

/* Row `y` is the roof over a stack of columns. Each can rise by as much as there is air under it.
 */
static void end_stack(struct scan *it, int lane, int y)
{
    const struct rules *rules = &it->world->rules;
    struct column *all = it->found->items;
    const int air = all[it->highest[lane]].wetted_top - (y + 1);
    float weight = 0;
    for (int i = it->highest[lane]; i != NONE; i = all[i].next_at_x) {
        const float density = (float)mass_of(rules, all[i].liquid);
        all[i].roof = (int16_t)(all[i].top - air);
        all[i].wetted_top = all[i].top;
        all[i].load = bounded(weight / density, 0, MAX_SIDE);
        all[i].is_layered |= weight > 0;
        weight += density * (float)cells_in(&all[i]);
    }
    it->over_liquid &= ~bit_of(lane);
    it->on_ground |= bit_of(lane);
}

/* How many cells of one liquid lie from `cell` towards `side` before there is a solid in the row of
   `walls`. It is more than WIDEST_PIPE if something else comes first. */
static int cells_to_wall(const struct rules *rules, const uint8_t *cell, const uint8_t *walls,
                         int side)
{
    int count = 0;
    for (int at = side; count <= WIDEST_PIPE && !is_solid(rules, walls[at]); at += side) {
        count += cell[at] == *cell ? 1 : WIDEST_PIPE;
    }
    return count;
}

static void begin_mouth(struct scan *it, int first, int last, int y, uint8_t liquid)
{
    for (int lane = max_int(first, 0); lane <= min_int(last, REGION_WIDTH - 1); lane++) {
        if ((it->over_liquid & bit_of(lane)) != 0) {
            end_stack(it, lane, y);
        } else if (((it->on_ground | it->in_column) & bit_of(lane)) != 0) {
            continue;
        }
        begin_column(it, lane, y, liquid, NONE)->is_over_mouth = true;
    }
}

/* Liquid with nothing under it is falling, unless it fills a pipe from wall to wall, or covers a
   hole in a floor that is a few rows below. */
static void look_for_mouth(struct scan *it, int lane, int y)
{
    const struct rules *rules = &it->world->rules;
    const struct grid *grid = &it->world->grid;
    const uint8_t *cell = &grid->materials[grid_index(grid, it->first_x + lane, y)];
    if ((it->in_column & bit_of(lane)) != 0) {
        return; /* the mouth was found from its other end */
    }
    for (int down = 0; down <= min_int(DEEPEST_RIM, grid->height - 1 - y); down++) {
        const uint8_t *walls = cell + down * grid->stride;
        if (is_solid(rules, *walls)) {
            return;
        }
        const int west = cells_to_wall(rules, cell, walls, -1);
        const int east = cells_to_wall(rules, cell, walls, 1);
        if (west + east < WIDEST_PIPE) {
            begin_mouth(it, lane - west, lane + east, y, *cell);
            return;
        }
    }
}

/* What lies past the gas at a cell, or EMPTY if that is too far. */
static uint8_t past_gas(const struct rules *rules, const uint8_t *cell, ptrdiff_t step)
{
    for (int far = 0; far <= LARGEST_BUBBLE && *cell != EMPTY; far++, cell += step) {
        if (!is_air(rules, *cell)) {
            return *cell;
        }
    }
    return EMPTY;
}

/* The liquid in which the gas at a cell is a bubble, or EMPTY. */
static uint8_t liquid_round(const struct world *world, int x, int y)
{
    const struct rules *rules = &world->rules;
    const uint8_t *cell = &world->grid.materials[grid_index(&world->grid, x, y)];
    const uint8_t above = past_gas(rules, cell, -world->grid.stride);
    return is_liquid(rules, above) && past_gas(rules, cell, -1) != EMPTY &&
                   past_gas(rules, cell, 1) != EMPTY
               ? above
               : EMPTY;
}

/* Whether the gas at a cell belongs to the column under it. One that has entered a bubble goes on
   as far as the liquid over it. */
static bool is_bubble_in(const struct world *world, const struct column *column, int y)
{
    return is_air(&world->rules, grid_material(&world->grid, column->x, y + 1)) ||
           liquid_round(world, column->x, y) == column->liquid;
}

/* Gives a lane's next cell to its column, which that may end. Liquid of another kind is a layer. */
static void follow_column(struct scan *it, int lane, int y)
{
    const struct rules *rules = &it->world->rules;
    const struct column *column = &it->found->items[it->highest[lane]];
    const uint8_t cell = grid_material(&it->world->grid, column->x, y);
    if (cell == column->liquid ||
        (cell != EMPTY && is_air(rules, cell) && is_bubble_in(it->world, column, y))) {
        return;
    }
    end_column(it, lane, y);
    if (is_liquid(rules, cell)) {
        begin_column(it, lane, y, cell, it->highest[lane]);
        it->has_layers = true;
    }
}

/* A column begins with liquid on the ground, or with a bubble there. */
static void leave_ground(struct scan *it, int lane, int y)
{
    const uint8_t cell = grid_material(&it->world->grid, it->first_x + lane, y);
    const uint8_t liquid =
        is_air(&it->world->rules, cell) ? liquid_round(it->world, it->first_x + lane, y) : cell;
    if (liquid != EMPTY) {
        begin_column(it, lane, y, liquid, NONE);
    }
}

/* A body of liquid that drops in one piece keeps its speed when it lands. Until it is about to, it
   is listed with no volume, so that currents_keep_landing() can tell how far it has dropped. */
static void note_landing(struct scan *it, int lane, int y)
{
    const struct grid *grid = &it->world->grid;
    const int x = it->first_x + lane;
    const uint8_t liquid = grid_material(grid, x, y);
    int gap = 1;
    while (gap <= FULL_DROP && is_air(&it->world->rules, grid_material(grid, x, y + gap + 1))) {
        gap++;
    }
    const int fall = it->world->settings[SETTING_FALL];
    const int speed = fall * TICKS_PER_SECOND * it->world->rules.behaviours[liquid].flow / 100;
    int height = 0;
    while (gap <= fall && height < DEEPEST_INERTIA &&
           grid_material(grid, x, y - height) == liquid) {
        height++;
    }
    if (gap <= FULL_DROP) {
        currents_add(it->landings, (struct current){.x = (int16_t)x,
                                                    .y = (int16_t)y,
                                                    .speed = (int16_t)(speed * CURRENT_SPEED_UNITS),
                                                    .volume = (int16_t)height,
                                                    .kind = CURRENT_LANDING,
                                                    .liquid = liquid});
    }
}

/* Of the lanes of `falling`, those in which a thick enough body of one liquid has air under it. */
static uint64_t landing_lanes(const struct scan *it, int y, uint64_t falling)
{
    if (y < THINNEST_LANDING - 1) {
        return 0;
    }
    const struct row_kinds *row = &it->rows[y];
    uint64_t lanes = falling & row[1].air;
#pragma GCC unroll 8
    for (int up = 1; up < THINNEST_LANDING; up++) {
        lanes &= row[-up].same_liquid;
    }
    return lanes;
}

/* A mouth lies between walls. It ends beside one or beside a column, or over a rim, or it goes on
   into the next strip. */
static uint64_t mouth_lanes(const struct scan *it, int y, uint64_t falling)
{
    const uint64_t west_lanes = bit_of(WIDEST_PIPE + 1) - 1;
    const uint64_t east_lanes = ~(UINT64_MAX >> (WIDEST_PIPE + 1));
    uint64_t walls = 0;
#pragma GCC unroll 4
    for (int down = 0; down <= DEEPEST_RIM; down++) {
        walls |= it->rows[y + down].solid;
    }
    if (walls == 0) {
        return 0;
    }
    const uint64_t ends = walls | it->in_column;
    return falling & (ends << 1 | ends >> 1 | ((walls & west_lanes) != 0 ? bit_of(0) : 0) |
                      ((walls & east_lanes) != 0 ? bit_of(REGION_WIDTH - 1) : 0));
}

typedef void lane_rule(struct scan *it, int lane, int y);

static inline void for_lanes(uint64_t lanes, lane_rule *rule, struct scan *it, int y)
{
    for (; lanes != 0; lanes &= lanes - 1) {
        rule(it, __builtin_ctzll(lanes), y);
    }
}

static void scan_row(struct scan *it, int y)
{
    const struct row_kinds *row = &it->rows[y];
    const uint64_t falling = row->liquid & ~(it->on_ground | it->in_column);
    const uint64_t interrupted =
        it->in_column & (row->air | row->solid | (row->liquid & ~row->same_liquid));
    const uint64_t left_ground = it->on_ground & (row->air | row->liquid);
    if ((interrupted | left_ground | (row->solid & ~it->on_ground)) != 0) {
        it->on_ground &= ~left_ground;
        for_lanes(interrupted, follow_column, it, y);
        for_lanes(left_ground & ~row->empty, leave_ground, it, y);
        for_lanes(it->over_liquid & row->solid, end_stack, it, y);
        it->on_ground |= row->solid;
    }
    if (falling != 0) {
        for_lanes(landing_lanes(it, y, falling), note_landing, it, y);
        for_lanes(mouth_lanes(it, y, falling), look_for_mouth, it, y);
    }
}

static void count_grains(const struct world *world, struct strip *found)
{
    int cells = 0;
    int grains = 0;
    for (size_t i = 0; i < found->columns.count; i++) {
        const struct column *it = &found->columns.items[i];
        cells += cells_in(it);
        if (it->x % SAMPLED_LANES == 0) {
            for (int y = it->top + SAMPLED_ROWS / 2; y < it->bottom; y += SAMPLED_ROWS) {
                grains += grid_material(&world->grid, it->x, y) >= world->rules.first_powder;
            }
        }
    }
    found->cells = cells;
    found->grains = grains * SAMPLED_LANES * SAMPLED_ROWS;
}

static struct row_range rows_with_matter(const struct row_kinds *rows, struct row_range range)
{
    while (range.first < range.end && rows[range.first].empty == UINT64_MAX) {
        range.first++;
    }
    while (range.first < range.end && rows[range.end - 1].empty == UINT64_MAX) {
        range.end--;
    }
    return range;
}

bool find_columns(const struct world *world, int strip, size_t most, struct strip *found)
{
    const struct grid *grid = &world->grid;
    /* There is the roof's row, and blank ones under the floor. */
    struct row_kinds *rows = scratch_of(&world->waves.network->scratch,
                                        (size_t)(1 + grid->height + DEEPEST_RIM) * sizeof *rows);
    *rows++ = (struct row_kinds){.solid = UINT64_MAX};
    memset(&rows[grid->height], 0, DEEPEST_RIM * sizeof *rows);
    struct scan it = {.world = world,
                      .rows = rows,
                      .found = &found->columns,
                      .landings = &found->landings,
                      .first_x = strip * REGION_WIDTH,
                      .on_ground = UINT64_MAX};
    const struct row_range range = {max_int(found->rows.first - EMPTY_MARGIN, 0),
                                    min_int(found->rows.end + EMPTY_MARGIN, grid->height)};
    world->kernel->classify_strip(grid, &world->rules, it.first_x, range, rows);
    found->rows = rows_with_matter(rows, range);
    found->columns.count = found->landings.count = 0;
    for (int y = range.end - 1; y >= range.first - 1; y--) {
        scan_row(&it, y >= range.first ? y : -1);
        if (found->columns.count > most) {
            return false;
        }
    }
    found->has_layers = it.has_layers;
    count_grains(world, found);
    return true;
}
