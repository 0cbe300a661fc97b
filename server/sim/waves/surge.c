/* Takes a pool's depths and speeds one step on. */
#include "sim/waves/surge.h"

enum { MOST_SUBSTEPS = 8, USUAL_SPREAD = 3 };

static const float viscous_drag = 0.6F; /* a second, at a `flow` of 50 */

/* Gives the highest speed of any channel. */
static float take_pushes(struct surge *it)
{
    float fastest = 0;
    for (struct channel *c = it->channels; c < it->channels + it->channel_count; c++) {
        const struct column *from = &it->columns[c->from];
        if (c->to != NONE) {
            const struct column *to = &it->columns[c->to];
            c->speed += (from->eastward_push + to->eastward_push) / (from->depth + to->depth + 2);
            c->speed = bounded(c->speed, -MAX_WAVE_SPEED, MAX_WAVE_SPEED);
        }
        fastest = larger(fastest, __builtin_fabsf(c->speed));
    }
    for (struct column *c = it->columns; c < it->columns + it->column_count; c++) {
        c->rise -= c->downward_push / (smaller(c->depth, DEEPEST_INERTIA) + 1);
    }
    return fastest;
}

void pool_surge(const struct world *world, struct pool *pool, struct scratch *scratch)
{
    const size_t columns = pool->columns.count;
    const float flow_share =
        (float)world->rules.behaviours[pool->columns.items[0].liquid].flow / 100;
    const float thickness = 1 / flow_share - 1;
    const float runniness = (float)world->settings[SETTING_SPREAD] / USUAL_SPREAD;
    struct surge it = {
        .world = world,
        .columns = pool->columns.items,
        .channels = pool->channels.items,
        .column_count = (int)columns,
        .channel_count = (int)pool->channels.count,
        .gravity = (float)world->settings[SETTING_GRAVITY],
        .flow_share = flow_share,
        .runniness = runniness,
        .drag = viscous_drag * thickness * thickness,
        .stickiness = 1 / (runniness * __builtin_sqrtf(runniness)),
    };
    it.equations = scratch_of(scratch, columns * (sizeof *it.equations + sizeof *it.inflows) +
                                           pool->channels.count * sizeof *it.passages);
    it.inflows = (struct inflow *)(it.equations + columns);
    it.passages = (struct passage *)(it.inflows + columns);

    /* Liquid must not cross more than a column in a sub-step. */
    it.highest = highest_level(pool);
    it.fastest = take_pushes(&it);
    const int substeps = min_int(1 + (int)(it.fastest / TICKS_PER_SECOND), MOST_SUBSTEPS);
    it.seconds = 1 / (float)(TICKS_PER_SECOND * substeps);
    for (int i = 0; i < substeps; i++) {
        surge_flow(&it);
        surge_let_in_air(&it);
    }
    surge_calm(&it);
}
