/* Joins columns to their neighbours. */
#include <string.h>

#include "sim/waves/network.h"

enum {
    DEEPEST_STEP = 3,   /* liquid runs down a step of so many cells, and leaps from a higher one */
    DRY_HEADROOM = 8,   /* how far above the liquid beside it a dry column looks for its roof */
    FALLING_GRAINS = 3, /* so few grains with air under them are no ground */
    LONGEST_AIR_GAP = 512,
};

struct column *network_column_at(const struct network *network, int x, int y)
{
    for (int i = network->first_at_x[x]; i != NONE; i = network->columns.items[i].next_at_x) {
        struct column *it = &network->columns.items[i];
        if (y >= it->top && y < it->bottom) {
            return it;
        }
    }
    return NULL;
}

static struct column *list_column(struct network *network, const struct column *column)
{
    const int index = (int)network->columns.count;
    struct column *it = add_column(&network->columns, column);
    it->next_at_x = network->first_at_x[column->x];
    it->pool = index;
    it->next_in_pool = it->first_channel = it->last_in_pool = NONE;
    it->depth = (float)cells_in(column);
    network->first_at_x[column->x] = index;
    return it;
}

/* Whether a cell holds air, or something that falls through it. */
static bool is_open(const struct world *world, const struct network *network, int x, int y)
{
    const struct rules *rules = &world->rules;
    const uint8_t material = grid_material(&world->grid, x, y);
    if (is_air(rules, material) || is_solid(rules, material)) {
        return is_air(rules, material);
    }
    if (network_column_at(network, x, y) != NULL) {
        return false;
    }
    for (int below = 1; below <= FALLING_GRAINS && !is_liquid(rules, material); below++) {
        const uint8_t under = grid_material(&world->grid, x, y + below);
        if (is_air(rules, under) || is_solid(rules, under)) {
            return is_air(rules, under);
        }
    }
    return is_liquid(rules, material);
}

/* The column of a liquid that holds a cell, or could rise to it, or NONE. */
static int column_reaching(const struct network *network, uint8_t liquid, int x, int y)
{
    int i = network->first_at_x[x];
    for (const struct column *all = network->columns.items; i != NONE; i = all[i].next_at_x) {
        if (all[i].liquid == liquid && y >= all[i].roof && y < all[i].bottom) {
            break;
        }
    }
    return i;
}

static void add_outlet(struct network *network, int from, int side, int lintel, int sill)
{
    add_channel(&network->channels, (struct channel){.from = from,
                                                     .to = NONE,
                                                     .side = (int8_t)side,
                                                     .lintel = (int16_t)lintel,
                                                     .sill = (int16_t)sill});
}

/* Deals with the air beside a column, from row `y` up, and gives the first row that is left. */
static int open_side(const struct world *world, struct network *network, int index, int side, int y)
{
    const struct column it = network->columns.items[index];
    const int x = it.x + side;
    int roof = y;
    while (roof > it.wetted_top - DRY_HEADROOM && is_open(world, network, x, roof - 1)) {
        roof--;
    }
    int floor = y + 1;
    while (floor <= it.bottom + DEEPEST_STEP && is_open(world, network, x, floor)) {
        floor++;
    }
    if (floor > it.bottom + DEEPEST_STEP) {
        add_outlet(network, index, side, max_int(roof, it.roof), it.bottom);
    } else if (it.reach > 0) {
        struct column dry = {.x = (int16_t)x,
                             .roof = (int16_t)roof,
                             .top = (int16_t)floor,
                             .bottom = (int16_t)floor,
                             .liquid = it.liquid,
                             .is_layered = network_column_at(network, x, floor) != NULL,
                             .reach = (uint8_t)(it.reach - 1),
                             .wetted_top = (int16_t)max_int(it.wetted_top, roof)};
        column_resume(network, list_column(network, &dry));
    }
    return roof - 1;
}

/* Goes up the side of a column, past the neighbours that it has. */
static void explore_side(const struct world *world, struct network *network, int index, int side)
{
    const struct column it = network->columns.items[index];
    const int x = it.x + side;
    for (int y = it.bottom - 1; y >= it.wetted_top && x >= 0 && x < world->grid.width;) {
        if (is_solid(&world->rules, grid_material(&world->grid, x, y))) {
            y--;
            continue;
        }
        const int neighbour = column_reaching(network, it.liquid, x, y);
        if (neighbour != NONE) {
            y = network->columns.items[neighbour].roof - 1;
        } else if (is_open(world, network, x, y)) {
            y = open_side(world, network, index, side, y);
        } else {
            y--;
        }
    }
}

static int pool_of(struct column *all, int index)
{
    while (all[index].pool != index) {
        index = all[index].pool = all[all[index].pool].pool;
    }
    return index;
}

static void join_pair(struct network *network, int west, int east)
{
    struct column *all = network->columns.items;
    const int lintel = max_int(all[west].roof, all[east].roof);
    const int sill = min_int(all[west].bottom, all[east].bottom);
    if (all[west].liquid != all[east].liquid || all[west].is_topped_up != all[east].is_topped_up ||
        max_int(lintel, min_int(all[west].wetted_top, all[east].wetted_top)) >= sill) {
        return;
    }
    if (all[east].top > sill + DEEPEST_STEP) {
        add_outlet(network, west, 1, lintel, sill);
    } else if (all[west].top > sill + DEEPEST_STEP) {
        add_outlet(network, east, -1, lintel, sill);
    } else {
        add_channel(&network->channels, (struct channel){.from = west,
                                                         .to = east,
                                                         .side = 1,
                                                         .lintel = (int16_t)lintel,
                                                         .sill = (int16_t)sill});
        all[pool_of(all, east)].pool = pool_of(all, west);
    }
}

/* Marks the columns that fill a pipe at a cell, if they do so from wall to wall. */
static bool top_up_row(const struct world *world, struct network *network, int x, int y)
{
    while (!is_solid(&world->rules, grid_material(&world->grid, x - 1, y))) {
        x--;
    }
    int end = x;
    for (; !is_solid(&world->rules, grid_material(&world->grid, end, y)); end++) {
        const struct column *it = network_column_at(network, end, y);
        if (it == NULL || it->is_over_mouth) {
            return false;
        }
    }
    for (; x < end; x++) {
        network_column_at(network, x, y)->is_topped_up = true;
    }
    return true;
}

/* The liquid further down a pipe waits for what a mouth pours onto it. Otherwise it would run on as
   fast as it was fed, and a pipe that began empty would never fill. */
static void top_up_pipe(const struct world *world, struct network *network,
                        const struct column *mouth)
{
    const struct grid *grid = &world->grid;
    int x = mouth->x;
    for (int y = mouth->bottom; y < min_int(mouth->bottom + LONGEST_AIR_GAP, grid->height); y++) {
        if (is_solid(&world->rules, grid_material(grid, x, y))) {
            x += is_solid(&world->rules, grid_material(grid, x - 1, y)) ? 1 : -1;
        }
        if (is_solid(&world->rules, grid_material(grid, x, y)) || !is_in_a_pipe(world, x, y) ||
            top_up_row(world, network, x, y)) {
            return;
        }
    }
}

/* Liquid on a ledge inside a pipe is open to the bore along its whole height, but a covered bore
   could never take so much. Near a roof the outlet is left whole, as it may have to keep the air
   out. */
static void narrow_outlets_in_pipes(const struct world *world, struct network *network)
{
    for (size_t i = 0; i < network->channels.count; i++) {
        struct channel *it = &network->channels.items[i];
        const struct column *from = &network->columns.items[it->from];
        if (it->to == NONE && it->sill - it->lintel > 1 && from->top - from->roof > DRY_HEADROOM &&
            grid_material(&world->grid, from->x + it->side,
                          min_int(from->top + DRY_HEADROOM, it->sill - 1)) == from->liquid &&
            is_in_a_pipe(world, from->x, it->sill - 1)) {
            it->lintel = (int16_t)(it->sill - 1);
        }
    }
}

/* Threads each pool's columns and channels, from its westernmost column. */
static void thread_pools(struct network *network, int width)
{
    struct column *all = network->columns.items;
    for (int x = 0; x < width; x++) {
        for (int i = network->first_at_x[x]; i != NONE; i = all[i].next_at_x) {
            const int root = pool_of(all, i);
            if (all[root].last_in_pool == NONE) {
                all[root].pool = all[i].pool = i;
                all[i].rank = 0;
                all[i].last_in_pool = i;
                continue;
            }
            struct column *last = &all[all[root].last_in_pool];
            last->next_in_pool = all[root].last_in_pool = i;
            all[i].rank = last->rank + 1;
        }
    }
    for (int i = (int)network->channels.count - 1; i >= 0; i--) {
        struct channel *it = &network->channels.items[i];
        struct column *first = &all[pool_of(all, it->from)];
        it->next_in_pool = first->first_channel;
        first->first_channel = i;
    }
}

void network_join(const struct world *world, struct network *network)
{
    const int width = world->grid.width;
    memset(network->first_at_x, NONE, (size_t)width * sizeof *network->first_at_x);
    network->columns.count = network->channels.count = 0;
    for (int strip = 0; strip * REGION_WIDTH < width; strip++) {
        for (size_t i = 0; i < network->strips[strip].columns.count; i++) {
            struct column *it = list_column(network, &network->strips[strip].columns.items[i]);
            it->reach =
                column_resume(network, it) ? (uint8_t)(3 * world->settings[SETTING_SPREAD]) : 1;
        }
    }
    for (size_t i = 0; i < network->columns.count; i++) {
        if (network->columns.items[i].is_over_mouth) {
            top_up_pipe(world, network, &network->columns.items[i]);
        }
    }
    /* Dry columns join the list as it is gone through. */
    for (int i = 0; i < (int)network->columns.count; i++) {
        explore_side(world, network, i, -1);
        explore_side(world, network, i, 1);
    }
    const struct column *all = network->columns.items;
    for (int x = 0; x < width; x++) {
        for (int west = network->first_at_x[x]; west != NONE; west = all[west].next_at_x) {
            if (all[west].is_over_mouth) {
                add_outlet(network, west, 0, all[west].bottom - 1, all[west].bottom);
            }
            for (int east = x + 1 < width ? network->first_at_x[x + 1] : NONE; east != NONE;
                 east = all[east].next_at_x) {
                join_pair(network, west, east);
            }
        }
    }
    narrow_outlets_in_pipes(world, network);
    thread_pools(network, width);
}
