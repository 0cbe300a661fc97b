/* Follows the lockstep stream: loads its snapshots, and steps through its turns a tick at a time,
   so that they can be shown at an even pace however many ticks each holds. */
#pragma once

#include "codec/frame/frame_commands.h"
#include "codec/frame/frame_cursors.h"
#include "sim/world.h"

/* All zeroes is a replica that waits for a snapshot. */
struct lockstep_replica {
    struct world *world; /* a snapshot replaces it */
    struct cursors cursors;
    bool is_lost;             /* a step failed, so only a snapshot leads on */
    struct frame_header last; /* of the frame that was taken last */
    struct buffer body;
    struct turn_reader commands;
};

void replica_free(struct lockstep_replica *replica);

/* Takes a snapshot at any time, or a turn once the one before has been stepped through. The body
   is inflated. On failure the replica is unchanged, and the error's code is "bad_frame", "gap",
   "checksum_mismatch" or one of snapshot_read()'s. */
bool replica_take(struct lockstep_replica *replica, const struct frame_header *header,
                  struct bytes body, struct error *error);

/* Whether the turn has ticks left. */
bool replica_can_step(const struct lockstep_replica *replica);

/* Plays one tick. At the turn's last, fails with "checksum_mismatch" unless the world is the
   server's. */
bool replica_step(struct lockstep_replica *replica, struct error *error);
