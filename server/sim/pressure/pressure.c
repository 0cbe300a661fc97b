/* Keeps the list of pockets. A search waits in proportion to what the last one cost, which bounds
   the mean cost of a step. */
#include "sim/pressure/pocket.h"
#include "sim/waves/network.h"

enum {
    SEARCH_CELLS_PER_STEP = 64,
    SURVEY_CELLS_PER_STEP = 512, /* for each pocket */
    LEAST_WAIT = 4,
    RISE_PER_SURVEY = 2 * PRESSURE_UNITS, /* at most, which gives liquid time to yield */
};

/* The weight on a cell at a pressure of one unit: so many cells of a liquid with a density of 1. */
static const float weight_per_unit = 12000.0F / PRESSURE_UNITS;

/* A shaft that is open to the sky holds no pressure. */
static bool is_in_shaft(const struct column *column, struct shaft shaft)
{
    return shaft.top > 0 && column->bottom > shaft.top && column->bottom <= shaft.floor;
}

/* The first pool that a pocket presses on, or NONE. */
static int pool_under(const struct network *network, const struct pocket *it)
{
    const struct column *all = network->columns.items;
    for (size_t n = 0; n < it->shaft_count && it->draught_count == 0; n++) {
        for (int i = network->first_at_x[it->shafts[n].x]; i != NONE; i = all[i].next_at_x) {
            if (is_in_shaft(&all[i], it->shafts[n]) && all[i].depth > 2) {
                return all[i].pool;
            }
        }
    }
    return NONE;
}

static void load_shaft(const struct world *world, struct network *network, struct shaft shaft,
                       float weight)
{
    struct column *all = network->columns.items;
    for (int i = network->first_at_x[shaft.x]; i != NONE; i = all[i].next_at_x) {
        if (is_in_shaft(&all[i], shaft)) {
            const float head = weight / (float)mass_of(&world->rules, all[i].liquid);
            all[i].load = bounded(all[i].load + head, 0, MAX_SIDE);
        }
    }
}

/* In two dimensions a tube cuts a vessel's air in two. So pockets over one pool share their
   pressure, or they would only drive the liquid to and fro. */
void pressure_load_columns(const struct world *world, struct network *network)
{
    const struct pressure *all = &world->pressure;
    int pools[MAX_POCKETS];
    for (int i = 0; i < all->count; i++) {
        pools[i] = pool_under(network, &all->pockets[i]);
    }
    for (int i = 0; i < all->count; i++) {
        const struct pocket *it = &all->pockets[i];
        int pressure = it->pressure;
        for (int other = 0; other < all->count && pools[i] != NONE; other++) {
            if (pools[other] == pools[i]) {
                pressure = max_int(pressure, all->pockets[other].pressure);
            }
        }
        for (size_t n = 0; n < it->shaft_count && it->draught_count == 0; n++) {
            load_shaft(world, network, it->shafts[n], (float)pressure * weight_per_unit);
        }
    }
}

/* Whether a cell is in a shaft of one of the first `count` pockets. */
static bool is_known(const struct pressure *all, int count, struct point at)
{
    for (const struct pocket *it = all->pockets; it < all->pockets + count; it++) {
        for (const struct shaft *shaft = it->shafts; shaft < it->shafts + it->shaft_count;
             shaft++) {
            if (shaft->x == at.x && at.y >= shaft->top && at.y < shaft->floor) {
                return true;
            }
        }
    }
    return false;
}

/* It changes if the pocket's load on the liquids does. */
static uint32_t hash_load(const struct pocket *it)
{
    uint32_t hash = (uint32_t)it->pressure;
    for (size_t i = 0; i < it->shaft_count; i++) {
        hash = dice_at(dice_mix(hash, (uint32_t)it->shafts[i].top), it->shafts[i].x,
                       it->shafts[i].floor);
    }
    return it->draught_count == 0 ? hash : 0;
}

/* Surveys a pocket. With no pressure left afterwards, it is no more. Gives the cost. */
static int renew(struct world *world, struct pocket *it, uint32_t key)
{
    const struct survey survey = pocket_survey(world, it);
    it->pressure = min_int(survey.pressure, it->pressure + RISE_PER_SURVEY);
    const int cost = survey.cost + (it->draught_count == 0 ? pocket_strain(world, it, key) : 0);
    it->wait = max_int(cost / SURVEY_CELLS_PER_STEP, LEAST_WAIT);
    return cost;
}

/* The waves look again at the liquids once anything is restless. */
static void wake_waves(struct world *world, const struct pocket *it)
{
    grid_stir(&world->grid, it->anchor.y, region_of(it->anchor.x));
}

static void look_for_pocket(struct world *world, uint32_t key)
{
    struct pressure *all = &world->pressure;
    if (all->wait > 0) {
        all->wait--;
    } else if (all->new_gas.rank != 0 && all->count < MAX_POCKETS &&
               !is_known(all, all->count, all->new_gas.at)) {
        struct pocket *it = &all->pockets[all->count];
        it->anchor = all->new_gas.at;
        it->pressure = 0;
        const int cost = renew(world, it, key);
        if (it->pressure > 0) {
            all->count++;
            wake_waves(world, it);
        } else {
            all->wait = min_int(cost / SEARCH_CELLS_PER_STEP, MAX_SURVEY_WAIT);
        }
    }
    all->new_gas.rank = 0;
}

static void step_pressure(struct world *world)
{
    struct pressure *all = &world->pressure;
    const uint32_t key = dice_mix(dice_key(world->seed, world->age, PURPOSE_PRESSURE), 0);
    int kept = 0;
    for (int i = 0; i < all->count; i++) {
        struct pocket it = all->pockets[i];
        if (--it.wait == 0) {
            const uint32_t before = hash_load(&it);
            if (is_known(all, kept, it.anchor)) {
                it.pressure = 0; /* two have become one */
            } else {
                renew(world, &it, key);
            }
            if (it.pressure == 0 || hash_load(&it) != before) {
                wake_waves(world, &it);
            }
        }
        /* A pocket that is gone leaves its memory for the next. */
        all->pockets[i] = all->pockets[kept];
        all->pockets[kept] = it;
        if (it.pressure > 0) {
            pocket_vent(world, &it, key);
            kept++;
        }
    }
    all->count = kept;
    look_for_pocket(world, key);
}

static void destroy_pressure(struct world *world)
{
    struct pressure *all = &world->pressure;
    for (int i = 0; i < MAX_POCKETS; i++) {
        free(all->pockets[i].shafts);
        free(all->pockets[i].draughts);
    }
    free(all->cells.items);
    free(all->edge.items);
}

const struct system pressure_system = {
    .since_version = RULES_STANDARD,
    .step = step_pressure,
    .destroy = destroy_pressure,
    .section = &pressure_section,
};
