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
        int *first = &it->first_current_at_x[it->before.items[i].x][it->before.items[i].kind];
        it->next_current[i] = *first;
        *first = i;
    }
}

/* A bed of sand shifts, so a current may be a row or two lower than its place is now. */
static inline const struct current *find(const struct network *network, enum current_kind kind,
                                         uint8_t liquid, int x, int top, int bottom)
{
    for (int i = network->first_current_at_x[x][kind]; i != NONE; i = network->next_current[i]) {
        const struct current *it = &network->before.items[i];
        if (it->liquid == liquid && it->y >= top && it->y <= bottom) {
            return it;
        }
    }
    return NULL;
}

static enum current_kind kind_of(const struct channel *channel)
{
    return channel->side == 0 ? CURRENT_DOWNWARD : CURRENT_EASTWARD;
}

static int x_of(const struct column *from, const struct channel *channel)
{
    return from->x - (channel->side < 0);
}

bool column_resume(const struct network *network, struct column *column)
{
    const struct current *it =
        find(network, CURRENT_RISING, column->liquid, column->x, column->roof, column->bottom);
    if (it != NULL) {
        column->rise = (float)it->speed / CURRENT_SPEED_UNITS;
        /* What has joined it from above shares its upward momentum. */
        if (it->y > column->top + 2 && column->rise > 0) {
            column->rise *= (float)(column->bottom - it->y) / (float)cells_in(column);
        }
        column->depth = bounded(column->depth + (float)it->volume / CURRENT_VOLUME_UNITS, 0,
                                room_in(column) + 1);
        column->is_aired = it->speed < 0;
    }
    const struct current *landed =
        find(network, CURRENT_LANDING, column->liquid, column->x, column->top, column->bottom - 1);
    if (landed != NULL) {
        column->downward_push += (float)landed->volume * (float)landed->speed / CURRENT_SPEED_UNITS;
    }
    return it != NULL;
}

void channel_resume(const struct network *network, const struct column *from,
                    struct channel *channel)
{
    const struct current *it = find(network, kind_of(channel), from->liquid, x_of(from, channel),
                                    channel->lintel, channel->sill);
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
    const struct current *before = find(waves->network, CURRENT_LANDING, landing.liquid, landing.x,
                                        landing.y - most_fall, landing.y);
    const int speed = before == NULL ? 0
                                     : before->speed + landing.speed * (landing.y - before->y) /
                                                           (FULL_DROP - most_fall);
    landing.speed = (int16_t)clamp_int(speed, 0, landing.speed);
    currents_add(&waves->currents, landing);
}

static inline void set_motion(struct current *it, float speed, float volume)
{
    volume = bounded(volume, -MAX_CURRENT_VOLUME, MAX_CURRENT_VOLUME) * CURRENT_VOLUME_UNITS;
    it->speed = (int16_t)(bounded(speed, -MAX_WAVE_SPEED, MAX_WAVE_SPEED) * CURRENT_SPEED_UNITS);
    it->volume = (int16_t)(volume + __builtin_copysignf(0.5F, volume));
}

void currents_keep(struct currents *currents, const struct pool *pool)
{
    const size_t first = currents->count;
    currents->count += pool->columns.count + pool->channels.count;
    currents->items =
        reserve(currents->items, &currents->capacity, currents->count, sizeof *currents->items);
    struct current *kept = &currents->items[first];
    for (size_t i = 0; i < pool->columns.count; i++, kept++) {
        const struct column *it = &pool->columns.items[i];
        kept->x = it->x;
        kept->y = (int16_t)min_int(it->top, it->bottom - 1);
        kept->kind = CURRENT_RISING;
        kept->liquid = it->liquid;
        set_motion(kept, it->rise, it->depth - (float)cells_in(it));
    }
    for (size_t i = 0; i < pool->channels.count; i++, kept++) {
        const struct channel *it = &pool->channels.items[i];
        const struct column *from = &pool->columns.items[it->from];
        kept->x = (int16_t)x_of(from, it);
        kept->y = (int16_t)(it->sill - 1);
        kept->kind = (uint8_t)kind_of(it);
        kept->liquid = from->liquid;
        set_motion(kept, it->side < 0 ? -it->speed : it->speed, it->spilt);
    }
}
