/* Snapshots that a room keeps in memory, so that an undo has less to step. Unlike stored ones, they
   hold nothing that has since been taken back. */
#pragma once

#include "codec/log/history.h"
#include "sim/world.h"

enum { RECENT_CHECKPOINTS = 6 };

/* A snapshot in run-length form. All zeroes is none. */
struct checkpoint {
    uint64_t tick;
    struct buffer encoded;
};

void checkpoint_take(struct checkpoint *checkpoint, const struct world *world);

/* Replaces the contents of `snapshot`. */
void checkpoint_expand(const struct checkpoint *checkpoint, struct stored_snapshot *snapshot);

/* All zeroes is none. */
struct checkpoints {
    struct checkpoint recent[RECENT_CHECKPOINTS];
    int next;
    uint64_t next_tick;

    /* Undos that overlap in time spoil every stored snapshot among them, so a room full of them
       would step from further back each time. This one is from just beyond an undo's reach. */
    struct checkpoint old;
};

void checkpoints_free(struct checkpoints *checkpoints);

/* Offers a world that is about to be given commands. Every few seconds, one is kept. */
void checkpoints_offer(struct checkpoints *checkpoints, struct world *world);

/* The latest from before `tick`, or NULL. */
const struct checkpoint *checkpoints_before(const struct checkpoints *checkpoints, uint64_t tick);

/* For when the past has changed from `tick` on. */
void checkpoints_drop_from(struct checkpoints *checkpoints, uint64_t tick);
