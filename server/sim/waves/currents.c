/* Carries the motion of columns and channels from one step to the next, and into snapshots. */
#include <string.h>

#include "sim/waves/network.h"

void currents_begin_step(struct waves *waves, int width)
{
    struct network *it = waves->network;
    const struct currents spare = it->before;
    it->before = waves->currents;
    waves->currents = spare;
    waves->currents.count = 0;

    it->next_current = reserve(it->next_current, &it->next_current_capacity, it->before.count + 1,
                               sizeof *it->next_current);
    memset(it->first_current_at_x, NONE, (size_t)width * sizeof *it->first_current_at_x);
    for (int i = 0; i < (int)it->before.count; i++) {
        int *first = &it->first_current_at_x[it->before.items[i].x];
        it->next_current[i] = *first;
        *first = i;
    }
}

/* A bed of sand shifts, so a current may be a row or two lower than its place is now. */
static const struct current *find(const struct network *network, struct current like, int top,
                                  int bottom)
{
    for (int i = network->first_current_at_x[like.x]; i != NONE; i = network->next_current[i]) {
        const struct current *it = &network->before.items[i];
        if (it->kind == like.kind && it->liquid == like.liquid && it->y >= top && it->y <= bottom) {
            return it;
        }
    }
    return NULL;
}

static struct current place_of_column(const struct column *it)
{
    return (struct current){.x = it->x,
                            .y = (int16_t)min_int(it->top, it->bottom - 1),
                            .kind = CURRENT_RISING,
                            .liquid = it->liquid};
}

static struct current place_of_channel(const struct column *from, const struct channel *it)
{
    return (struct current){.x = (int16_t)(from->x - (it->side < 0)),
                            .y = (int16_t)(it->sill - 1),
                            .kind = it->side == 0 ? CURRENT_DOWNWARD : CURRENT_EASTWARD,
                            .liquid = from->liquid};
}

bool column_resume(const struct network *network, struct column *column)
{
    const struct current *it = find(network, place_of_column(column), column->roof, column->bottom);
    if (it != NULL) {
        column->rise = (float)it->speed / CURRENT_SPEED_UNITS;
        /* What has joined it from above shares its upward momentum. */
        if (column->rise > 0 && it->y > column->top + 2) {
            column->rise *= (float)(column->bottom - it->y) / (float)cells_in(column);
        }
        column->depth = bounded(column->depth + (float)it->volume / CURRENT_VOLUME_UNITS, 0,
                                room_in(column) + 1);
        column->is_aired = it->speed < 0;
    }
    struct current like = place_of_column(column);
    like.kind = CURRENT_LANDING;
    const struct current *landed = find(network, like, column->top, column->bottom - 1);
    if (landed != NULL) {
        column->downward_push += (float)landed->volume * (float)landed->speed / CURRENT_SPEED_UNITS;
    }
    return it != NULL;
}

void channel_resume(const struct network *network, const struct column *from,
                    struct channel *channel)
{
    const struct current *it =
        find(network, place_of_channel(from, channel), channel->lintel, channel->sill);
    if (it != NULL) {
        channel->speed = (float)(channel->side < 0 ? -it->speed : it->speed) / CURRENT_SPEED_UNITS;
        channel->spilt = channel->to == NONE ? (float)it->volume / CURRENT_VOLUME_UNITS : 0;
    }
}

void currents_add(struct currents *currents, struct current current)
{
    if (currents->count == currents->capacity) {
        currents->items =
            reserve(currents->items, &currents->capacity, currents->count + 1, sizeof current);
    }
    currents->items[currents->count++] = current;
}

/* It gains its speed over the last cells of its drop, or the gap under water that was drawn into a
   tank would raise great waves. */
void currents_keep_landing(struct waves *waves, struct current landing)
{
    const int most_fall = setting_specs[SETTING_FALL].max;
    const struct current *before = find(waves->network, landing, landing.y - most_fall, landing.y);
    const int speed = before == NULL ? 0
                                     : before->speed + landing.speed * (landing.y - before->y) /
                                                           (FULL_DROP - most_fall);
    landing.speed = (int16_t)clamp_int(speed, 0, landing.speed);
    currents_add(&waves->currents, landing);
}

static void keep(struct currents *currents, struct current it, float speed, float volume)
{
    volume = bounded(volume, -MAX_CURRENT_VOLUME, MAX_CURRENT_VOLUME) * CURRENT_VOLUME_UNITS;
    it.speed = (int16_t)(bounded(speed, -MAX_WAVE_SPEED, MAX_WAVE_SPEED) * CURRENT_SPEED_UNITS);
    it.volume = (int16_t)(volume + (volume < 0 ? -0.5F : 0.5F));
    currents_add(currents, it);
}

void currents_keep(struct currents *currents, const struct pool *pool)
{
    for (size_t i = 0; i < pool->columns.count; i++) {
        const struct column *it = &pool->columns.items[i];
        keep(currents, place_of_column(it), it->rise, it->depth - (float)cells_in(it));
    }
    for (size_t i = 0; i < pool->channels.count; i++) {
        const struct channel *it = &pool->channels.items[i];
        keep(currents, place_of_channel(&pool->columns.items[it->from], it),
             it->side < 0 ? -it->speed : it->speed, it->spilt);
    }
}
