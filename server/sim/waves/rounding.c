/* Turns the depths that were calculated into whole cells to move. */
#include "sim/waves/transfer.h"

enum { FRACTIONS = 64 }; /* how finely what columns want is told apart */

static const float slack = 0.2F; /* cells: without it a level surface would shimmer */

/* What the calculation lost or made, by its limits or by what else moved cells, is shared out. */
static void restore_volume(struct pool *pool)
{
    float excess = 0;
    float surfaces = 0;
    struct column *end = pool->columns.items + pool->columns.count;
    for (struct column *it = pool->columns.items; it < end; it++) {
        excess += it->depth - (float)cells_in(it);
        surfaces += (float)(cells_in(it) > 0 && !is_full(it));
    }
    for (size_t i = 0; i < pool->channels.count; i++) {
        excess += pool->channels.items[i].spilt;
    }
    for (struct column *it = pool->columns.items; it < end; it++) {
        if (cells_in(it) > 0 && !is_full(it)) {
            it->depth = bounded(it->depth - excess / surfaces, 0, room_in(it));
        }
    }
}

static void list_sites(struct transfer *it, struct pool *pool)
{
    struct site *sites = it->sites;
    for (size_t i = 0; i < pool->columns.count; i++) {
        struct column *column = &pool->columns.items[i];
        /* A little is left of what lies within the slack, to tell who should give to an outlet. */
        const float wanted = bounded(column->depth, 0, room_in(column)) - (float)cells_in(column);
        sites[i] = (struct site){.column = column,
                                 .wanted = wanted - 0.9F * bounded(wanted, -slack, slack),
                                 .top_before = column->top};
    }
    it->count = (int)pool->columns.count;
    for (size_t i = 0; i < pool->channels.count; i++) {
        struct channel *channel = &pool->channels.items[i];
        if (channel->to == NONE) {
            sites[it->count++] = (struct site){
                .column = sites[channel->from].column, .outlet = channel, .wanted = channel->spilt};
        } else {
            sites[channel->from].eastward += channel->speed / 2;
            sites[channel->to].eastward += channel->speed / 2;
        }
    }
}

static int rounded_down(float value)
{
    const int whole = (int)value;
    return whole - ((float)whole > value);
}

/* It is 0 only for a site that wants no more at all: a wide pool wants little in each column. */
static int fraction_of(const struct site *site)
{
    const float rest = site->wanted - (float)site->cells;
    return rest <= 0 ? 0 : clamp_int((int)(rest * FRACTIONS), 1, FRACTIONS - 1);
}

/* Rounds what each site wants so that the gains match the losses: the largest fractions go up. */
static void round_to_cells(struct transfer *it)
{
    int counts[FRACTIONS] = {0};
    int total = 0;
    for (struct site *site = it->sites; site < it->sites + it->count; site++) {
        site->cells = rounded_down(site->wanted);
        site->cells += site->outlet != NULL && site->cells < 0;
        counts[fraction_of(site)]++;
        total += site->cells;
    }
    int least = FRACTIONS;
    while (least > 1 && total + counts[least - 1] <= 0) {
        total += counts[--least];
    }
    /* Those on the line take turns. */
    const int start = dice_below(it->key, it->count);
    for (int n = 0; n < it->count; n++) {
        struct site *site = &it->sites[start + n - (start + n >= it->count ? it->count : 0)];
        const int fraction = fraction_of(site);
        const bool is_chosen = least > 1 && fraction == least - 1 && total < 0;
        site->cells += fraction >= least || is_chosen;
        total += is_chosen;
    }
}

void plan_transfer(struct transfer *it, struct pool *pool)
{
    restore_volume(pool);
    list_sites(it, pool);
    round_to_cells(it);
}
