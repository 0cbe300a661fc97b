#include "room/undo/checkpoints.h"

#include "codec/snapshot/snapshot.h"
#include "room/undo/run_length.h"

enum {
    TICKS_APART = 2 * TICKS_PER_SECOND,
    MAX_CELLS = 1 << 21, /* a larger world would cost too much memory, and too much of a tick */
};

void checkpoint_take(struct checkpoint *checkpoint, const struct world *world)
{
    struct buffer snapshot = {0};
    snapshot_write(&snapshot, world);
    checkpoint->tick = world_tick(world);
    checkpoint->encoded.size = 0;
    run_length_encode(&checkpoint->encoded, buffer_bytes(&snapshot));
    buffer_free(&snapshot);
}

void checkpoint_expand(const struct checkpoint *checkpoint, struct stored_snapshot *snapshot)
{
    snapshot->tick = checkpoint->tick;
    snapshot->bytes.size = 0;
    run_length_decode(&snapshot->bytes, buffer_bytes(&checkpoint->encoded));
}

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
        checkpoint_take(&checkpoints->recent[checkpoints->next], world);
        checkpoints->next = (checkpoints->next + 1) % RECENT_CHECKPOINTS;
    }
}

const struct checkpoint *checkpoints_before(const struct checkpoints *checkpoints, uint64_t tick)
{
    const struct checkpoint *best = NULL;
    for (int i = -1; i < RECENT_CHECKPOINTS; i++) {
        const struct checkpoint *it = i < 0 ? &checkpoints->old : &checkpoints->recent[i];
        if (it->encoded.size > 0 && it->tick < tick && (best == NULL || it->tick > best->tick)) {
            best = it;
        }
    }
    return best;
}

void checkpoints_drop_from(struct checkpoints *checkpoints, uint64_t tick)
{
    for (int i = -1; i < RECENT_CHECKPOINTS; i++) {
        struct checkpoint *it = i < 0 ? &checkpoints->old : &checkpoints->recent[i];
        if (it->tick >= tick) {
            buffer_free(&it->encoded);
        }
    }
}
