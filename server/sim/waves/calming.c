/* Brings a pool to a smooth and level rest. */
#include "sim/waves/surge.h"

static const float smoothing = 0.2F; /* the share of a step in the surface that a step evens out */
static const float shear = 0.35F;    /* the same, of a step in its speed */
static const float steepest_smoothed = 1.5F;

/* Columns of one cell cannot carry ripples of a few cells, which would stand like a comb. */
static void smooth_surfaces(struct surge *it, float share)
{
    for (int i = 0; i < it->channel_count; i++) {
        const struct channel *channel = &it->channels[i];
        it->passages[i].height = 0;
        if (channel->to != NONE) {
            const struct column *west = &it->columns[channel->from];
            const struct column *east = &it->columns[channel->to];
            const float opening = (float)(channel->sill - channel->lintel) - 0.25F;
            const float west_height = surface_of(west) + (float)channel->sill;
            const float east_height = surface_of(east) + (float)channel->sill;
            if (smaller(west_height, east_height) > thinnest_flow &&
                larger(west_height, east_height) < opening) {
                it->passages[i].height =
                    share * bounded(west_height + west->load - east_height - east->load,
                                    -steepest_smoothed, steepest_smoothed);
            }
        }
    }
    for (int i = 0; i < it->channel_count; i++) {
        if (it->passages[i].height != 0) {
            it->columns[it->channels[i].from].depth -= it->passages[i].height;
            it->columns[it->channels[i].to].depth += it->passages[i].height;
        }
    }
}

static bool is_sheared(const struct column *column)
{
    return !is_full(column) && !column->is_nozzle;
}

/* Columns drag their neighbours up and down with them, or one would shoot up alone as a spike. */
static void share_rises(struct surge *it)
{
    for (int i = 0; i < it->column_count; i++) {
        it->inflows[i].rise = it->columns[i].rise;
    }
    for (int nth = 0; nth < it->channel_count; nth++) {
        const struct channel *c = &it->channels[nth];
        if (c->to != NONE && is_sheared(&it->columns[c->from]) && is_sheared(&it->columns[c->to])) {
            struct column *west = &it->columns[c->from];
            struct column *east = &it->columns[c->to];
            const float contact = smaller(surface_of(west), surface_of(east)) + (float)c->sill;
            const float momentum =
                shear * larger(contact, 0) * (it->inflows[c->from].rise - it->inflows[c->to].rise);
            west->rise -= momentum / (west->depth + 1);
            east->rise += momentum / (east->depth + 1);
        }
    }
}

/* Thin sheets and thick liquids would take for ever to find their level by flowing. */
static void ease_to_level(struct surge *it, float most)
{
    float sum = 0;
    float count = 0;
    for (int nth = 0; nth < it->column_count; nth++) {
        const struct column *c = &it->columns[nth];
        if (cells_in(c) > 0 && !is_full(c)) {
            sum += surface_of(c) + c->load;
            count++;
        }
    }
    for (struct column *c = it->columns; c < it->columns + it->column_count && count > 0; c++) {
        const float change = sum / count - c->load - surface_of(c);
        if (is_full(c) ? cells_in(c) < c->bottom - c->roof
                       : cells_in(c) > 0 || c->depth + change > 0.9F) {
            c->depth = larger(c->depth + bounded(change, -most, most), 0);
        }
    }
}

void surge_calm(struct surge *it)
{
    smooth_surfaces(it, smoothing * it->flow_share);
    share_rises(it);
    if (it->fastest < creeping_speed) {
        ease_to_level(it, (0.004F + 0.012F * it->flow_share) * it->runniness);
    }
}
