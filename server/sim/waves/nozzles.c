/* A column knows only how fast its surface rises, and so liquid that wells up and spills over a rim
   would seem to stand still. Where pressure drives it out of a pipe, it is made to leave upwards.
 */
#include "sim/waves/network.h"

enum {
    LEAST_HEAD = 6,    /* cells */
    HIGHEST_MOUND = 8, /* under more than this of its own liquid, a nozzle is drowned */
    LEAST_FLOW = 50,   /* a thicker liquid only oozes */
};

static void look_for_rim(const struct world *world, struct column *column)
{
    int rim = min_int(column->top + HIGHEST_MOUND, column->bottom - 1);
    if (!is_in_a_pipe(world, column->x, rim)) {
        return;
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
        look_for_rim(world, it);
        it->downward_push = it->is_nozzle ? 0 : it->downward_push;
    }
}

void pool_find_nozzles(const struct world *world, struct pool *pool)
{
    struct column *all = pool->columns.items;
    struct channel *channels = pool->channels.items;
    float highest = -MAX_SIDE;
    bool has_pipe = false;
    for (const struct column *it = all; it < all + pool->columns.count; it++) {
        const float level = surface_of(it) + it->load;
        highest = cells_in(it) > 0 && !is_full(it) && level > highest ? level : highest;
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
    pool->channels.count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct channel it = channels[i];
        if (!would_spill(&all[it.from], &it) && (it.to == NONE || !would_spill(&all[it.to], &it))) {
            channels[pool->channels.count++] = it;
        }
    }
}
