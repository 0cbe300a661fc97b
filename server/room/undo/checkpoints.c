#include "room/undo/checkpoints.h"

#include <string.h>

#include "base/numbers.h"
#include "codec/snapshot/snapshot.h"
#include "room/players/restore_request.h"
#include "room/undo/run_length.h"

enum {
    USUAL_CHECKPOINTS = 16, /* of a world that is cheap to step */

    /* The work from one to the next, for each cell: some fifty times that of taking one. */
    GAP_NS_A_CELL = 100,
    MIN_GAP_NS = 20000000,
    MAX_EXTRA = 7,
    METERED_TICKS = TICKS_PER_SECOND / 2,

    MAX_BYTES = 24 << 20,
    MIN_CHECKPOINTS = 3, /* whatever they weigh: an old one, its successor, and the latest */

    /* The margin is for a stroke that began before an undo's reach and ended within it. */
    STROKE_REACH_TICKS = UNDO_REACH_TICKS + 5 * TICKS_PER_SECOND,
};

void checkpoint_expand(const struct checkpoint *checkpoint, struct stored_snapshot *snapshot)
{
    snapshot->tick = checkpoint->tick;
    snapshot->bytes.size = 0;
    run_length_decode(&snapshot->bytes, buffer_bytes(&checkpoint->encoded));
}

static void drop(struct checkpoints *checkpoints, int place)
{
    struct checkpoint *it = &checkpoints->kept[place];
    buffer_free(&it->encoded);
    memmove(it, it + 1, (size_t)(--checkpoints->count - place) * sizeof *it);
}

void checkpoints_free(struct checkpoints *checkpoints)
{
    while (checkpoints->count > 0) {
        drop(checkpoints, checkpoints->count - 1);
    }
}

static bool is_too_heavy(const struct checkpoints *checkpoints)
{
    size_t bytes = 0;
    for (int i = 0; i < checkpoints->count; i++) {
        bytes += checkpoints->kept[i].encoded.size;
    }
    return bytes > MAX_BYTES && checkpoints->count > MIN_CHECKPOINTS;
}

static uint64_t age_ticks(const struct checkpoints *checkpoints, int place)
{
    return checkpoints->kept[checkpoints->count - 1].tick - checkpoints->kept[place].tick;
}

/* Without this one, the most ticks that a rebuild steps for each that it must. */
static double detour_without(const struct checkpoints *checkpoints, int place)
{
    return (double)(age_ticks(checkpoints, place - 1) + CHECKPOINT_GAP_TICKS) /
           (double)(age_ticks(checkpoints, place + 1) + CHECKPOINT_GAP_TICKS);
}

/* The oldest, if the next is old enough for anything within reach. */
static int least_missed(const struct checkpoints *checkpoints, uint64_t reach_ticks)
{
    if (age_ticks(checkpoints, 1) >= reach_ticks) {
        return 0;
    }
    int best = 1;
    for (int i = 2; i < checkpoints->count - 1; i++) {
        if (detour_without(checkpoints, i) < detour_without(checkpoints, best)) {
            best = i;
        }
    }
    return best;
}

/* Where memory is short, undos come before reverts. */
static void add(struct checkpoints *checkpoints, struct checkpoint checkpoint)
{
    checkpoints->kept[checkpoints->count++] = checkpoint;
    checkpoints_wait_from(checkpoints, checkpoint.tick);
    while (is_too_heavy(checkpoints)) {
        drop(checkpoints, least_missed(checkpoints, STROKE_REACH_TICKS));
    }
    const int most = min_int(USUAL_CHECKPOINTS * (1 + checkpoints->extra), MAX_CHECKPOINTS);
    while (checkpoints->count > most) {
        drop(checkpoints, least_missed(checkpoints, REVERT_REACH_TICKS));
    }
}

void checkpoints_wait_from(struct checkpoints *checkpoints, uint64_t tick)
{
    checkpoints->next_tick = tick + (uint64_t)(CHECKPOINT_GAP_TICKS / (1 + checkpoints->extra));
}

void checkpoints_note_cost(struct checkpoints *checkpoints, const struct world *world,
                           uint64_t cost_ns)
{
    const uint64_t ticks = world_tick(world) - checkpoints->cost_tick;
    checkpoints->cost_ns += cost_ns;
    if (ticks >= METERED_TICKS) {
        const int gap_ns = max_int(GAP_NS_A_CELL * world_cell_count(world), MIN_GAP_NS);
        const uint64_t gaps =
            checkpoints->cost_ns / ticks * CHECKPOINT_GAP_TICKS / (uint64_t)gap_ns;
        checkpoints->extra = gaps > MAX_EXTRA ? MAX_EXTRA : max_int((int)gaps - 1, 0);
        checkpoints->cost_ns = 0;
        checkpoints->cost_tick = world_tick(world);
    }
}

void checkpoints_offer(struct checkpoints *checkpoints, const struct world *world)
{
    if (world_tick(world) >= checkpoints->next_tick) {
        struct checkpoint checkpoint = {.tick = world_tick(world)};
        struct buffer snapshot = {0};
        snapshot_write(&snapshot, world);
        run_length_encode(&checkpoint.encoded, buffer_bytes(&snapshot));
        buffer_free(&snapshot);
        add(checkpoints, checkpoint);
    }
}

const struct checkpoint *checkpoints_before(const struct checkpoints *checkpoints, uint64_t tick)
{
    for (int i = checkpoints->count; i-- > 0;) {
        if (checkpoints->kept[i].tick < tick) {
            return &checkpoints->kept[i];
        }
    }
    return NULL;
}

void checkpoints_replace_from(struct checkpoints *checkpoints, uint64_t tick,
                              struct checkpoints *corrected)
{
    while (checkpoints->count > 0 && checkpoints->kept[checkpoints->count - 1].tick >= tick) {
        drop(checkpoints, checkpoints->count - 1);
    }
    checkpoints->next_tick = corrected->next_tick;
    for (int i = 0; i < corrected->count; i++) {
        add(checkpoints, corrected->kept[i]);
    }
    corrected->count = 0;
}
