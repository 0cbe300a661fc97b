/* Moves whole cells from the columns that have sunk to those that have risen, and out through the
   outlets. Each move is an exchange with empty space, so no matter is made or lost, whatever the
   calculation has said. */
#include "sim/waves/transfer.h"

enum { HIGHEST_GAS = 32 }; /* a rising column lifts no more gas than this */

static const float most_error = 3; /* cells that a column may be out by */

static bool is_in_flight(const struct world *world, int x, int y)
{
    return flight_at(&world->thrown, x, y) != NULL;
}

/* The row of a column's highest cell of liquid, or NONE. Another pool may have moved it a little.
 */
static int highest_cell(const struct world *world, const struct column *column)
{
    for (int y = column->top; y < column->bottom; y++) {
        if (grid_material(&world->grid, column->x, y) == column->liquid &&
            !is_in_flight(world, column->x, y)) {
            return y;
        }
    }
    return NONE;
}

static bool can_shift(const struct world *world, int x, int y)
{
    const uint8_t material = grid_material(&world->grid, x, y);
    return material != EMPTY && !is_solid(&world->rules, material) && !is_in_flight(world, x, y);
}

/* Takes the empty cell in row `hole` to row `end`, and so shifts all between by one. Only the ends
   of each layer need to move for that. */
static void move_hole(struct world *world, int x, int hole, int end)
{
    struct grid *grid = &world->grid;
    const int way = end > hole ? 1 : -1;
    for (int y = hole + way; hole != end; y += way) {
        if (y == end || grid_material(grid, x, y) != grid_material(grid, x, y + way)) {
            grid_exchange(grid, x, hole, x, y);
            hole = y;
        }
    }
}

/* Lifts what lies on a column, and tells whether the cell over its liquid is then empty. */
static bool make_room(struct world *world, const struct column *column)
{
    int y = column->top - 1;
    const bool was_in_flight = is_in_flight(world, column->x, y);
    thrown_forget(&world->thrown, column->x, y); /* the surface has come up to meet it */
    if (!was_in_flight && grid_material(&world->grid, column->x, y) == column->liquid) {
        return false; /* more is falling onto it, and would shoot up as a spike */
    }
    for (int gas = 0; gas < HIGHEST_GAS && can_shift(world, column->x, y); y--) {
        gas += is_air(&world->rules, grid_material(&world->grid, column->x, y));
    }
    if (grid_material(&world->grid, column->x, y) != EMPTY) {
        return false;
    }
    move_hole(world, column->x, y, column->top - 1);
    return true;
}

/* Lowers what lay on a cell that has gone. */
static void close_gap(struct world *world, int x, int hole)
{
    int end = hole;
    while (can_shift(world, x, end - 1) &&
           !is_air(&world->rules, grid_material(&world->grid, x, end - 1))) {
        end--;
    }
    move_hole(world, x, hole, end);
}

/* Moves the cell in row `y` of `giver` to a site, if there is room for it. */
static bool deliver(const struct transfer *it, struct column *giver, int y, struct site *site)
{
    struct column *column = site->column;
    struct channel *outlet = site->outlet;
    struct point place = {column->x, (int16_t)(column->top - 1)};
    if (outlet == NULL && column->top <= column->roof) {
        return false;
    }
    const bool spouts = outlet == NULL && is_spouting(it->world, column);
    if (!(outlet != NULL ? find_spurt(it, site, &place)
          : spouts       ? find_gap_in_jet(it, site, &place)
                         : make_room(it->world, column))) {
        return false;
    }
    thrown_forget(&it->world->thrown, place.x, place.y);
    grid_exchange(&it->world->grid, giver->x, y, place.x, place.y);
    close_gap(it->world, giver->x, y);
    giver->top++;
    if (outlet != NULL) {
        outlet->spilt--;
        launch_from_site(it, site, place);
    } else if (spouts) {
        column->depth--;
        launch_from_site(it, site, place);
    } else {
        column->top--;
    }
    return true;
}

/* Both go the same way, so a cell does not travel much further than its liquid has. The last may
   go without, so the way is chosen by lot. */
static void move_cells(const struct transfer *it)
{
    const bool is_eastward = (it->key & 2U) != 0;
    for (int gives = 0, takes = 0; gives < it->count && takes < it->count;) {
        struct site *giver = &it->sites[is_eastward ? gives : it->count - 1 - gives];
        struct site *taker = &it->sites[is_eastward ? takes : it->count - 1 - takes];
        const int y = giver->cells < 0 ? highest_cell(it->world, giver->column) : NONE;
        if (y == NONE) {
            gives++;
        } else if (taker->cells > 0 && deliver(it, giver->column, y, taker)) {
            taker->cells--;
            giver->cells++;
        } else {
            takes++;
        }
    }
}

static void plug(struct world *world, const struct pool *pool, const struct channel *channel)
{
    const struct column *column = &pool->columns.items[channel->from];
    if (channel->to != NONE && !is_full(column)) {
        column = &pool->columns.items[channel->to];
    }
    for (int y = channel->lintel; y < channel->sill; y++) {
        if (grid_material(&world->grid, column->x, y) == column->liquid) {
            held_add(&world->held, &world->grid, column->x, y);
        }
    }
}

void pool_transfer(struct world *world, struct pool *pool, struct scratch *scratch)
{
    const struct column *first = pool->columns.items;
    struct transfer it = {
        .world = world,
        .sites =
            scratch_of(scratch, (pool->columns.count + pool->channels.count) * sizeof *it.sites),
        .key = dice_at(dice_key(world->seed, world->age, PURPOSE_WAVE), first->x, first->bottom),
    };
    plan_transfer(&it, pool);
    move_cells(&it);
    for (size_t i = 0; i < pool->columns.count; i++) {
        struct column *column = &pool->columns.items[i];
        const float cells = (float)cells_in(column);
        column->depth = bounded(column->depth, cells - most_error, cells + most_error);
        if (column->load == 0) {
            spray(&it, &it.sites[i]);
        }
    }
    for (size_t i = 0; i < pool->channels.count; i++) {
        struct channel *channel = &pool->channels.items[i];
        channel->spilt = bounded(channel->spilt, -1, most_error);
        if (channel->is_plugged) {
            plug(world, pool, channel);
        }
    }
}
