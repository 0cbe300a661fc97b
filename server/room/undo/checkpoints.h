/* Snapshots that a room keeps in memory, so that an undo has less to step. Undos that overlap in
   time spoil every stored snapshot among them. These hold nothing that has since been taken back,
   as each rebuild replaces those that it spoils. */
#pragma once

#include "codec/log/history.h"
#include "sim/world.h"

enum { MAX_CHECKPOINTS = 48 };
enum { CHECKPOINT_GAP_TICKS = 2 * TICKS_PER_SECOND }; /* less in a costly world */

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
    int extra;          /* how many a costly world gets for each that a cheap one does, less one */
    uint64_t cost_ns;   /* of the ticks since `cost_tick` */
    uint64_t cost_tick;
};

void checkpoints_free(struct checkpoints *checkpoints);

/* Tells what the world's latest ticks took. Checkpoints are spaced by the work that they save. */
void checkpoints_note_cost(struct checkpoints *checkpoints, const struct world *world,
                           uint64_t cost_ns);

/* Offers a world that is about to be given commands. Now and then, one is kept. */
void checkpoints_offer(struct checkpoints *checkpoints, const struct world *world);

/* The latest from before `tick`, or NULL. */
const struct checkpoint *checkpoints_before(const struct checkpoints *checkpoints, uint64_t tick);

/* Takes no offer until a gap after `tick`. */
void checkpoints_wait_from(struct checkpoints *checkpoints, uint64_t tick);

/* For when the past has changed from `tick` on. Empties `corrected`, whose checkpoints must be
   later than all that stay. */
void checkpoints_replace_from(struct checkpoints *checkpoints, uint64_t tick,
                              struct checkpoints *corrected);
