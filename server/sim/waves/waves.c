#include "sim/rules/material_map.h"
#include "sim/waves/network.h"

/* Liquid soaked through a sponge makes countless columns, which cost much and move little. Liquids
   that are stirred into many layers make countless channels. A world with more of either than its
   width warrants has no waves, and is looked at only now and then. */
enum { FEWEST_TOO_MANY = 2048, COLUMNS_PER_X = 6, TOO_FINE_PERIOD = 32 };

/* Nor does a slurry slosh. The same goes for a world while so many grains sink through its liquids,
   if they are a large share of them. */
enum { FEWEST_SLURRY_GRAINS = 1024, SLURRY_GRAINS_PER_X = 2, CELLS_PER_SLURRY_GRAIN = 3 };

enum { DEEPEST_COVER = 10 };

static const float uneven_by = 1.5F;    /* cells: surfaces that differ less are level */
static const float moving_speed = 2.5F; /* cells a second: a level pool that is slower is still */
static const float pushing_speed =
    10; /* a still pool takes no notice of a push that gives it less */

void waves_push(struct waves *waves, int x, int y, float vx, float vy)
{
    waves->pushes =
        reserve(waves->pushes, &waves->push_capacity, waves->push_count + 1, sizeof *waves->pushes);
    waves->pushes[waves->push_count++] = (struct wave_push){(int16_t)x, (int16_t)y, vx, vy};
}

static struct network *create_network(const struct grid *grid)
{
    struct network *it = allocate(1, sizeof *it);
    it->stale_strips = grid->all_regions;
    for (size_t i = 0; i < COUNT_OF(it->strips); i++) {
        it->strips[i].rows = (struct row_range){0, grid->height};
    }
    it->first_at_x = allocate((size_t)grid->width, sizeof *it->first_at_x);
    it->first_current_at_x = allocate((size_t)grid->width, sizeof *it->first_current_at_x);
    return it;
}

static void destroy_waves(struct world *world)
{
    struct network *it = world->waves.network;
    free(world->waves.currents.items);
    free(world->waves.pushes);
    if (it == NULL) {
        return;
    }
    for (size_t i = 0; i < COUNT_OF(it->strips); i++) {
        free(it->strips[i].columns.items);
        free(it->strips[i].landings.items);
    }
    void *lists[] = {
        it->columns.items,  it->channels.items, it->first_at_x,         it->first_current_at_x,
        it->next_current,   it->before.items,   it->pool.columns.items, it->pool.channels.items,
        it->scratch.memory, it->lifted};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free(lists[i]);
    }
    free(it);
}

static void note_changes(struct network *network, const struct grid *grid)
{
    const struct row_range rows = grid_restless_rows(grid);
    uint64_t strips = 0;
    for (int y = rows.first; y < rows.end; y++) {
        strips |= grid->restless[y];
    }
    strips = grid_with_neighbours(grid, strips);
    network->stale_strips |= strips;
    for (; strips != 0; strips &= strips - 1) {
        struct strip *it = &network->strips[__builtin_ctzll(strips)];
        it->rows = rows_joined(it->rows, rows);
    }
}

/* Whether liquid that is not in flight covers a thrown cell, or the few that lie on it. */
static bool is_submerged(const struct world *world, int x, int y)
{
    int cover = 0;
    for (int row = y - 1; row >= max_int(y - DEEPEST_COVER, 0) && cover < 2; row--) {
        if (flight_at(&world->thrown, x, row) == NULL) {
            if (!is_liquid(&world->rules, grid_material(&world->grid, x, row))) {
                break;
            }
            cover++;
        }
    }
    return cover == 2;
}

/* Thrown cells are no part of a pool that does not cover them. The first call takes them out of the
   grid, and the second puts them back. */
static void lift_thrown(struct world *world, bool is_first)
{
    struct network *network = world->waves.network;
    const struct thrown *thrown = &world->thrown;
    network->lifted =
        reserve(network->lifted, &network->lifted_capacity, (size_t)thrown->count + 1, 1);
    for (int i = 0; i < thrown->count; i++) {
        const int16_t *at = thrown->flights[i].cell;
        uint8_t *cell = &world->grid.materials[grid_index(&world->grid, at[0], at[1])];
        const uint8_t material = *cell;
        *cell = !is_first                           ? network->lifted[i]
                : is_submerged(world, at[0], at[1]) ? material
                                                    : EMPTY;
        network->lifted[i] = material;
    }
}

static size_t most_columns(const struct world *world)
{
    return FEWEST_TOO_MANY + (size_t)world->grid.width * COLUMNS_PER_X;
}

/* Looks again at the strips in which something has changed. False if there are too many columns,
   or they are a slurry. */
static bool find_all_columns(struct world *world)
{
    struct network *it = world->waves.network;
    size_t left = most_columns(world);
    int cells = 0;
    int grains = 0;
    world->waves.levelled = LEVELS_NOTHING;
    for (int strip = 0; strip * REGION_WIDTH < world->grid.width; strip++) {
        const uint64_t bit = UINT64_C(1) << strip;
        if (((it->stale_strips & bit) != 0 &&
             !find_columns(world, strip, left, &it->strips[strip])) ||
            it->strips[strip].columns.count > left) {
            return false;
        }
        it->stale_strips &= ~bit;
        left -= it->strips[strip].columns.count;
        cells += it->strips[strip].cells;
        grains += it->strips[strip].grains;
        if (it->strips[strip].has_layers) {
            world->waves.levelled = LEVELS_LAYERS;
        }
    }
    return grains < FEWEST_SLURRY_GRAINS + world->grid.width * SLURRY_GRAINS_PER_X ||
           grains < cells / CELLS_PER_SLURRY_GRAIN;
}

/* Whether whole cells could go from a higher surface of the pool to a lower one. */
static bool is_uneven(const struct column *all, int first)
{
    float highest = -MAX_SIDE;
    float lowest = MAX_SIDE;
    for (int i = first; i != NONE; i = all[i].next_in_pool) {
        const float level = all[i].load - (float)all[i].top;
        const bool has_room = all[i].top > all[i].roof;
        highest = has_room && cells_in(&all[i]) > 0 && level > highest ? level : highest;
        lowest = has_room && level < lowest ? level : lowest;
    }
    return highest - lowest > uneven_by;
}

static bool is_flowing(struct network *network, int first)
{
    const struct column *all = network->columns.items;
    bool flows = false;
    for (int i = all[first].first_channel; i != NONE; i = network->channels.items[i].next_in_pool) {
        struct channel *it = &network->channels.items[i];
        const struct column *from = &all[it->from];
        const struct column *to = it->to == NONE ? NULL : &all[it->to];
        const int top = to == NULL ? from->top : min_int(from->top, to->top);
        const int other_top = to == NULL ? it->sill : max_int(from->top, to->top);
        const bool is_full_there = (top == from->top ? from : to)->roof == top;
        channel_resume(network, from, it);
        flows |= __builtin_fabsf(it->speed) > moving_speed ||
                 longer_axis(from->eastward_push, from->downward_push) >
                     pushing_speed * (from->depth + 1) ||
                 (to == NULL && top < it->sill) ||
                 (is_full_there && other_top > max_int(it->lintel, top + 1));
    }
    return flows;
}

static void copy_pool(struct network *network, int first)
{
    const struct column *all = network->columns.items;
    struct pool *pool = &network->pool;
    pool->columns.count = pool->channels.count = 0;
    for (int i = first; i != NONE; i = all[i].next_in_pool) {
        add_column(&pool->columns, &all[i]);
    }
    for (int i = all[first].first_channel; i != NONE; i = network->channels.items[i].next_in_pool) {
        struct channel it = network->channels.items[i];
        it.from = all[it.from].rank;
        it.to = it.to == NONE ? NONE : all[it.to].rank;
        if (it.to - it.from <= MOST_BAND) {
            add_channel(&pool->channels, it);
        }
    }
}

static void move_pools(struct world *world)
{
    struct waves *waves = &world->waves;
    struct network *network = waves->network;
    for (size_t i = 0; i < waves->push_count; i++) {
        struct column *column = network_column_at(network, waves->pushes[i].x, waves->pushes[i].y);
        if (column != NULL) {
            column->eastward_push += waves->pushes[i].vx;
            column->downward_push += waves->pushes[i].vy;
        }
    }
    const struct column *all = network->columns.items;
    for (int i = 0; i < (int)network->columns.count; i++) {
        if (all[i].pool == i && world->rules.behaviours[all[i].liquid].flow > 0 &&
            (is_flowing(network, i) || is_uneven(all, i))) {
            copy_pool(network, i);
            pool_find_nozzles(world, &network->pool);
            pool_surge(world, &network->pool, &network->scratch);
            pool_transfer(world, &network->pool, &network->scratch);
            currents_keep(&waves->currents, &network->pool);
        }
    }
}

static void keep_landings(struct waves *waves, int width)
{
    for (int strip = 0; strip * REGION_WIDTH < width; strip++) {
        const struct currents *landings = &waves->network->strips[strip].landings;
        for (size_t i = 0; i < landings->count; i++) {
            currents_keep_landing(waves, landings->items[i]);
        }
    }
}

static void follow_liquids(struct world *world)
{
    struct waves *waves = &world->waves;
    currents_begin_step(waves, world->grid.width);
    lift_thrown(world, true);
    waves->is_too_fine = !find_all_columns(world);
    if (!waves->is_too_fine) {
        network_join(world, waves->network);
        waves->is_too_fine = waves->network->channels.count > most_columns(world);
    }
    lift_thrown(world, false);
    if (waves->is_too_fine) {
        waves->levelled = LEVELS_ALL;
    } else {
        pressure_load_columns(world, waves->network);
        move_pools(world);
        keep_landings(waves, world->grid.width);
    }
}

/* If no cell has changed and nothing was moving, a second look would find what the last one did. */
static void step_waves(struct world *world)
{
    struct waves *waves = &world->waves;
    if (waves->network == NULL) {
        waves->network = create_network(&world->grid);
    }
    const enum levelled before = waves->levelled;
    note_changes(waves->network, &world->grid);
    const bool is_stale = waves->network->stale_strips != 0;
    if (world->settings[SETTING_GRAVITY] == 0 || world->settings[SETTING_SPREAD] == 0) {
        waves->currents.count = 0;
        waves->levelled = LEVELS_ALL;
    } else if (waves->is_too_fine ? world->age % TOO_FINE_PERIOD == 0 && is_stale
                                  : is_stale || waves->currents.count + waves->push_count > 0) {
        follow_liquids(world);
    }
    waves->push_count = 0;
    if (waves->levelled != before) {
        grid_stir_all(&world->grid); /* what was at rest may not be under the other rules */
    }
    note_changes(waves->network, &world->grid);
}

static void convert_waves(struct world *world, const struct world *old,
                          const struct material_map *map)
{
    world->waves.is_too_fine = old->waves.is_too_fine;
    for (size_t i = 0; i < old->waves.currents.count; i++) {
        struct current it = old->waves.currents.items[i];
        it.liquid = map->ids[it.liquid];
        if (is_liquid(&world->rules, it.liquid)) {
            currents_add(&world->waves.currents, it);
        }
    }
}

const struct system waves_system = {
    .since_version = RULES_STANDARD,
    .step = step_waves,
    .destroy = destroy_waves,
    .section = &waves_section,
    .convert = convert_waves,
};
