/* Where air gets over a full column. Until it does, suction holds the liquid up. */
#include "sim/waves/surge.h"

static const float least_outflow = 0.05F; /* cells a second: below it, air gets into a pipe */

static void give_surface(struct column *column)
{
    column->is_aired = true;
    column->rise = smaller(column->rise, -0.1F); /* by which the next step knows it */
    column->depth = smaller(column->depth, room_in(column));
}

static bool is_narrow(const struct surge *it, const struct column *column,
                      const struct channel *channel)
{
    const int height = channel->sill - channel->lintel;
    return height <= TALLEST_PIPE ||
           is_in_a_pipe(it->world, column->x, channel->lintel + height / 2);
}

/* A narrow opening through which liquid leaves a full column is plugged by it. Any other lets in
   the air, and the column has a surface again. */
static void face_the_air(const struct surge *it, struct column *column, struct channel *channel,
                         float outflow)
{
    channel->is_plugged = outflow > least_outflow && is_narrow(it, column, channel);
    /* The dip that a fast inflow makes beside it does not break a siphon. */
    const bool is_only_a_dip =
        outflow < -creeping_speed && it->highest > 2 - (float)channel->lintel;
    if (!channel->is_plugged && channel->side != 0 && !is_only_a_dip) {
        give_surface(column);
    }
}

static bool has_air_at(const struct column *column, const struct channel *channel)
{
    return !is_full(column) && surface_of(column) < (float)-channel->lintel - 0.5F;
}

static void let_in_air(struct surge *it, struct channel *channel)
{
    struct column *from = &it->columns[channel->from];
    channel->is_plugged = false;
    if (channel->to == NONE) {
        if (is_full(from) || channel->side == 0) {
            face_the_air(it, from, channel, channel->speed);
        }
    } else if (is_full(from) && has_air_at(&it->columns[channel->to], channel)) {
        face_the_air(it, from, channel, channel->speed);
    } else if (is_full(&it->columns[channel->to]) && has_air_at(from, channel)) {
        face_the_air(it, &it->columns[channel->to], channel, -channel->speed);
    }
}

/* Liquid does not hang from the lid of a wide vessel: the air runs along the lid at once. */
static void peel_from_roof(struct surge *it, const struct channel *channel, int aired, int next)
{
    struct column *column = &it->columns[next];
    if (is_full(column) && !is_full(&it->columns[aired]) &&
        surface_of(&it->columns[aired]) <= (float)-channel->lintel &&
        it->equations[next].head < (float)-column->roof - 1 && !is_narrow(it, column, channel)) {
        give_surface(column);
    }
}

void surge_let_in_air(struct surge *it)
{
    for (int i = 0; i < it->channel_count; i++) {
        let_in_air(it, &it->channels[i]);
    }
    for (int i = 0; i < it->channel_count && it->has_full_column; i++) {
        const struct channel *eastward = &it->channels[i];
        const struct channel *westward = &it->channels[it->channel_count - 1 - i];
        if (eastward->to != NONE) {
            peel_from_roof(it, eastward, eastward->from, eastward->to);
        }
        if (westward->to != NONE) {
            peel_from_roof(it, westward, westward->to, westward->from);
        }
    }
}
