/* A column knows only how fast its surface rises, and so liquid that wells up and spills over a rim
   would seem to stand still. Where pressure drives it out of a pipe, it is made to leave upwards.
 */
#include "sim/waves/network.h"

enum {
    LEAST_HEAD = 6,    /* cells */
    HIGHEST_MOUND = 8, /* under more than this of its own liquid, a nozzle is drowned */
    DEEPEST_MOAT = 12, /* and so it is if the liquid round it stands this far over its rim */
    LEAST_FLOW = 50,   /* a thicker liquid only oozes */
};

/* A great head drives a jet through a higher mound. */
static void look_for_rim(const struct world *world, struct column *column, float head)
{
    const int mound = clamp_int((int)head / 4, HIGHEST_MOUND, 2 * HIGHEST_MOUND);
    const int deepest = min_int(column->top + mound, column->bottom - 1);
    int rim = min_int(column->top + HIGHEST_MOUND, deepest);
    while (!is_in_a_pipe(world, column->x, rim)) {
        if (++rim > deepest) {
            return;
        }
    }
    while (rim >= column->top && is_in_a_pipe(world, column->x, rim - 1)) {
        rim--;
    }
    column->is_nozzle = rim >= column->top;
    column->rim = (int16_t)rim;
}

static bool would_spill(const struct column *column, const struct channel *channel)
{
    return column->is_nozzle && channel->side != 0 && channel->sill <= column->rim + 1;
}

/* A nozzle lies next to a full column or to another nozzle, well below the pool's highest surface.
 */
static void try_beside(const struct world *world, const struct column *feeder, struct column *it,
                       float highest)
{
    if ((is_full(feeder) || feeder->is_nozzle) && !it->is_nozzle && cells_in(it) > 1 &&
        !is_full(it) && it->load == 0 && surface_of(it) < highest - LEAST_HEAD) {
        look_for_rim(world, it, highest - surface_of(it));
        it->is_nozzle &= feeder->is_nozzle || feeder->roof > it->rim;
    }
}

/* A drowned nozzle drowns the next column of the same pipe. */
static void drown_beside(const struct column *outside, struct column *it,
                         const struct channel *channel)
{
    if (outside->is_drowned ||
        (would_spill(it, channel) && !outside->is_nozzle && cells_in(outside) > 0 &&
         outside->top < it->rim - DEEPEST_MOAT && channel->lintel < it->rim)) {
        it->is_drowned |= it->is_nozzle;
        it->is_nozzle = false;
    }
}

static void drown_nozzles(struct pool *pool)
{
    struct column *all = pool->columns.items;
    const size_t count = pool->channels.count;
    for (size_t i = 0; i < count; i++) {
        const struct channel *eastward = &pool->channels.items[i];
        const struct channel *westward = &pool->channels.items[count - 1 - i];
        if (eastward->to != NONE) {
            drown_beside(&all[eastward->from], &all[eastward->to], eastward);
        }
        if (westward->to != NONE) {
            drown_beside(&all[westward->to], &all[westward->from], westward);
        }
    }
    for (struct column *it = all; it < all + pool->columns.count; it++) {
        it->downward_push = it->is_nozzle ? 0 : it->downward_push;
    }
}

void pool_find_nozzles(const struct world *world, struct pool *pool)
{
    struct column *all = pool->columns.items;
    struct channel *channels = pool->channels.items;
    const float highest = highest_level(pool);
    bool has_pipe = false;
    for (const struct column *it = all; it < all + pool->columns.count; it++) {
        has_pipe |= is_full(it);
    }
    if (!has_pipe || world->rules.behaviours[all->liquid].flow < LEAST_FLOW) {
        return;
    }
    const size_t count = pool->channels.count;
    for (size_t i = 0; i < count; i++) {
        const struct channel *eastward = &channels[i];
        const struct channel *westward = &channels[count - 1 - i];
        if (eastward->to != NONE) {
            try_beside(world, &all[eastward->from], &all[eastward->to], highest);
        }
        if (westward->to != NONE) {
            try_beside(world, &all[westward->to], &all[westward->from], highest);
        }
    }
    drown_nozzles(pool);
    pool->channels.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct channel it = channels[i];
        if (!would_spill(&all[it.from], &it) && (it.to == NONE || !would_spill(&all[it.to], &it))) {
            channels[pool->channels.count++] = it;
        }
    }
}
