#include "room/checkpoints.h"

#include "codec/snapshot.h"

enum {
    TICKS_APART = 2 * TICKS_PER_SECOND,
    MAX_CELLS = 1 << 21, /* a larger world would cost too much memory, and too much of a tick */
};

void checkpoints_free(struct checkpoints *checkpoints)
{
    checkpoints_drop_from(checkpoints, 0);
}

void checkpoints_offer(struct checkpoints *checkpoints, struct world *world)
{
    if (world_tick(world) < checkpoints->next_tick) {
        return;
    }
    checkpoints->next_tick = world_tick(world) + TICKS_APART;
    const struct picture *picture = world_picture(world);
    if (picture->width * picture->height <= MAX_CELLS) {
        struct stored_snapshot *it = &checkpoints->recent[checkpoints->next];
        checkpoints->next = (checkpoints->next + 1) % RECENT_CHECKPOINTS;
        it->tick = world_tick(world);
        it->bytes.size = 0;
        snapshot_write(&it->bytes, world);
    }
}

const struct stored_snapshot *checkpoints_before(const struct checkpoints *checkpoints,
                                                 uint64_t tick)
{
    const struct stored_snapshot *best = NULL;
    for (int i = -1; i < RECENT_CHECKPOINTS; i++) {
        const struct stored_snapshot *it = i < 0 ? &checkpoints->old : &checkpoints->recent[i];
        if (it->bytes.size > 0 && it->tick < tick && (best == NULL || it->tick > best->tick)) {
            best = it;
        }
    }
    return best;
}

void checkpoints_drop_from(struct checkpoints *checkpoints, uint64_t tick)
{
    for (int i = -1; i < RECENT_CHECKPOINTS; i++) {
        struct stored_snapshot *it = i < 0 ? &checkpoints->old : &checkpoints->recent[i];
        if (it->tick >= tick) {
            buffer_free(&it->bytes);
        }
    }
}
