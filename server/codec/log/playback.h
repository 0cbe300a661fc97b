/* Steps a world through a history, as it was seen, and verifies every check on the way. */
#pragma once

#include "codec/log/history.h"
#include "sim/world.h"

struct playback_options {
    /* Hears of each event as it is played. Optional. */
    void (*on_event)(void *context, const struct event *event);

    /* Hears that a seek starts afresh from a snapshot, so names and cursors are void. Of that
       snapshot's own tick, commands and restores are not played. Optional. */
    void (*on_jump)(void *context);
    void *context;

    /* For a history that may be forged: playing fails with "too_costly" once its events, and the
       ticks that no check vouches for, have taken more work than this, in cells. 0 for no limit. */
    int64_t work_limit;
};

/* The limit for a file of this size. Real play takes far less, and what repeats compresses so well
   that without a limit a few kilobytes could ask for days. */
int64_t playback_work_limit(size_t file_bytes);

struct playback;

/* The history must outlive it. It has no world until the first seek. */
struct playback *playback_create(struct history *history, const struct playback_options *options);
void playback_destroy(struct playback *playback);

/* Goes to the end of `tick`: on from where it stands or from a snapshot, whichever is nearer. */
bool playback_seek(struct playback *playback, uint64_t tick, struct error *error);

/* A seek without its steps, for a caller who takes them a few at a time. */
bool playback_approach(struct playback *playback, uint64_t tick, struct error *error);

/* Plays the next tick. Fails with "diverged", naming the tick, or as the history does. If the
   history may yet answer, a failed step or seek can be tried again. */
bool playback_step(struct playback *playback, struct error *error);

/* At a tick that has a snapshot: fails with "diverged" unless it equals the stepped world. */
bool playback_check_snapshot(struct playback *playback, struct error *error);

/* It holds until the next seek or step, since a restore replaces the world. */
struct world *playback_world(struct playback *playback);

/* The caller then owns it, and the playback has none. */
struct world *playback_take_world(struct playback *playback);
