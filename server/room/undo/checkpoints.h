/* Snapshots that a room keeps in memory, so that an undo has less to step. Undos that overlap in
   time spoil every stored snapshot among them. These hold nothing that has since been taken back,
   as each rebuild replaces those that it spoils. */
#pragma once

#include "codec/log/history.h"
#include "sim/world.h"

enum { MAX_CHECKPOINTS = 16, CHECKPOINT_GAP_TICKS = 2 * TICKS_PER_SECOND };

/* A snapshot in run-length form. */
struct checkpoint {
    uint64_t tick;
    struct buffer encoded;
};

/* Replaces the contents of `snapshot`. */
void checkpoint_expand(const struct checkpoint *checkpoint, struct stored_snapshot *snapshot);

/* All zeroes is none. They lie further apart the older they are, so that the way from one to a
   command is short beside the way from that command to the present. */
struct checkpoints {
    struct checkpoint kept[MAX_CHECKPOINTS + 1]; /* oldest first; the last place is for a moment */
    int count;
    uint64_t next_tick; /* before which no offer is taken */
};

void checkpoints_free(struct checkpoints *checkpoints);

/* Offers a world that is about to be given commands. Every few seconds, one is kept. */
void checkpoints_offer(struct checkpoints *checkpoints, const struct world *world);

/* The latest from before `tick`, or NULL. */
const struct checkpoint *checkpoints_before(const struct checkpoints *checkpoints, uint64_t tick);

/* For when the past has changed from `tick` on. Empties `corrected`, whose checkpoints must be
   later than all that stay. */
void checkpoints_replace_from(struct checkpoints *checkpoints, uint64_t tick,
                              struct checkpoints *corrected);
