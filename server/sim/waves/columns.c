/* Finds the columns of liquid, by going up the rows with a byte of state for each column of cells.
   Vectors pass over all that changes no state, such as whatever is falling. */
#include <string.h>

#include "sim/waves/network.h"

/* A state is one of these, or else the liquid whose column is open. No liquid's id is so low. */
enum { IN_AIR, OVER_LIQUID, ON_GROUND = UINT8_MAX };
_Static_assert((int)OVER_LIQUID <= (int)SPARE_ID, "no liquid has its id");

enum { LARGEST_BUBBLE = 6, THINNEST_LANDING = 6, DEEPEST_RIM = 3 };

typedef uint8_t chunk __attribute__((vector_size(16)));

struct scan {
    const struct world *world;
    struct columns *found;
    struct currents *landings;
    bool has_layers;
    int first_x;
    uint8_t states[REGION_WIDTH];
    int highest[REGION_WIDTH]; /* of the columns there. Each has the one under it as `next_at_x`. */
};

static chunk load_chunk(const uint8_t *bytes)
{
    chunk it;
    memcpy(&it, bytes, sizeof it);
    return it;
}

static bool has_any(chunk mask)
{
    uint64_t halves[2];
    memcpy(halves, &mask, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

static struct column *begin_column(struct scan *it, int lane, int y, uint8_t liquid, int under)
{
    it->states[lane] = liquid;
    it->highest[lane] = (int)it->found->count;
    return add_column(it->found, (struct column){.x = (int16_t)(it->first_x + lane),
                                                 .bottom = (int16_t)(y + 1),
                                                 .liquid = liquid,
                                                 .is_layered = under != NONE,
                                                 .next_at_x = under});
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
    it->states[lane] = ON_GROUND;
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
        if (it->states[lane] == OVER_LIQUID) {
            end_stack(it, lane, y);
        } else if (it->states[lane] != IN_AIR) {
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

static void look_closer(struct scan *it, int lane, int y)
{
    const struct rules *rules = &it->world->rules;
    const uint8_t cell = grid_material(&it->world->grid, it->first_x + lane, y);
    const uint8_t state = it->states[lane];
    const bool is_in_column = is_liquid(rules, state);
    const uint8_t bubble_in =
        is_air(rules, cell) ? liquid_round(it->world, it->first_x + lane, y) : EMPTY;
    /* A bubble that a column has entered belongs to it as far as the liquid over it. */
    const bool is_in_bubble =
        is_air(rules, cell) && cell != EMPTY && is_in_column &&
        is_air(rules, grid_material(&it->world->grid, it->first_x + lane, y + 1));
    if (is_in_column && (cell == state || bubble_in == state || is_in_bubble)) {
        return;
    }
    if (state == ON_GROUND && is_air(rules, cell)) {
        it->states[lane] = IN_AIR;
        if (bubble_in != EMPTY) {
            begin_column(it, lane, y, bubble_in, NONE);
        }
        return;
    }
    if (is_in_column) {
        end_column(it, lane, y);
        it->states[lane] = OVER_LIQUID;
    }
    if (is_solid(rules, cell)) {
        end_stack(it, lane, y);
    } else if (is_liquid(rules, cell) && (is_in_column || state == ON_GROUND)) {
        begin_column(it, lane, y, cell, is_in_column ? it->highest[lane] : NONE);
        it->has_layers |= is_in_column;
    } else if (is_liquid(rules, cell)) {
        look_for_mouth(it, lane, y);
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

static void look_for_landings(struct scan *it, const uint8_t *row, int lane, int y, chunk falling)
{
    const struct grid *grid = &it->world->grid;
    chunk lands =
        falling & (chunk)(load_chunk(&row[lane + grid->stride]) < it->world->rules.first_liquid);
    for (int up = 1; up <= min_int(THINNEST_LANDING - 1, y + 1); up++) {
        lands &= (chunk)(load_chunk(&row[lane - up * grid->stride]) == load_chunk(&row[lane]));
    }
    for (int i = 0; i < (int)sizeof lands && has_any(lands); i++) {
        if (lands[i] != 0) {
            note_landing(it, lane + i, y);
        }
    }
}

/* Most cells are open air, the inside of a pool, or the ground. */
static bool may_change_state(chunk cells, chunk states, uint8_t first_powder)
{
    const chunk air = (chunk)(cells == EMPTY) & (chunk)(states <= OVER_LIQUID);
    const chunk ground = (chunk)(cells >= first_powder) & (chunk)(states == ON_GROUND);
    return has_any(~(air | ground | ((chunk)(cells == states) & (chunk)(cells > OVER_LIQUID))));
}

/* A mouth ends beside a wall or a column, or over a rim, or goes on into the next strip. */
static chunk may_end_mouth(const struct scan *it, const uint8_t *row, int lane, int y)
{
    const struct grid *grid = &it->world->grid;
    const uint8_t first_solid = it->world->rules.first_solid;
    uint8_t states[1 + REGION_WIDTH + 1];
    memcpy(&states[1], it->states, REGION_WIDTH);
    states[0] = row[0];
    states[1 + REGION_WIDTH] = row[REGION_WIDTH - 1];
    const chunk cells = load_chunk(&row[lane]);
    chunk ends = (chunk)(load_chunk(&states[lane]) == cells) |
                 (chunk)(load_chunk(&states[lane + 2]) == cells);
    for (int down = 0; down <= min_int(DEEPEST_RIM, grid->height - 1 - y); down++) {
        const uint8_t *walls = &row[lane + down * grid->stride];
        ends |= (chunk)(load_chunk(walls - 1) >= first_solid) |
                (chunk)(load_chunk(walls + 1) >= first_solid);
    }
    return ends;
}

static void scan_chunk(struct scan *it, const uint8_t *row, int lane, int y)
{
    const struct rules *rules = &it->world->rules;
    const uint8_t first_liquid = rules->first_liquid;
    const uint8_t first_solid = rules->first_solid;
    const uint8_t liquids = rules->first_powder - first_liquid;
    const chunk cells = load_chunk(&row[lane]);
    const chunk states = load_chunk(&it->states[lane]);
    const chunk air = (chunk)(cells < first_liquid);
    const chunk liquid = (chunk)((chunk)(cells - first_liquid) < liquids);
    const chunk solid = (chunk)(cells >= first_solid);
    const chunk grounded = (chunk)(states == ON_GROUND);
    const chunk open = (chunk)(states <= OVER_LIQUID);
    const chunk falling = liquid & open;
    const chunk mouths = has_any(falling) ? falling & may_end_mouth(it, row, lane, y) : falling;
    const chunk empty = (chunk)(cells == EMPTY);
    const chunk events = (grounded & air & ~empty) |
                         (~(grounded | open) & (chunk)(cells != states) & (air | liquid | solid)) |
                         (liquid & grounded) | mouths | (solid & (chunk)(states == OVER_LIQUID));
    const chunk next = (states & ~(grounded & empty)) | (solid & ~events);
    memcpy(&it->states[lane], &next, sizeof next);
    if (has_any(falling)) {
        look_for_landings(it, row, lane, y, falling);
    }
    for (int i = 0; i < (int)sizeof events && has_any(events); i++) {
        if (events[i] != 0) {
            look_closer(it, lane + i, y);
        }
    }
}

bool find_columns(const struct world *world, int strip, size_t most, struct strip *found)
{
    const struct grid *grid = &world->grid;
    struct scan it = {.world = world,
                      .found = &found->columns,
                      .landings = &found->landings,
                      .first_x = strip * REGION_WIDTH};
    memset(it.states, ON_GROUND, sizeof it.states);
    found->columns.count = found->landings.count = 0;
    for (int y = grid->height - 1; y >= -1 && found->columns.count <= most; y--) {
        const uint8_t *row = &grid->materials[grid_index(grid, it.first_x, y)];
        for (int lane = 0; lane < REGION_WIDTH; lane += (int)sizeof(chunk)) {
            if (may_change_state(load_chunk(&row[lane]), load_chunk(&it.states[lane]),
                                 world->rules.first_powder)) {
                scan_chunk(&it, row, lane, y);
            }
        }
    }
    found->has_layers = it.has_layers;
    return found->columns.count <= most;
}
