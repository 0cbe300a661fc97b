/* One room's batches on their way through the saver. How each fares goes to the room's inbox. */
#pragma once

#include "host/rooms/resources.h"
#include "host/rooms/room_tracker.h"

struct pending_saves;

struct pending_saves *pending_saves_create(const struct resources *resources, int64_t room_id,
                                           const struct room_record *record,
                                           struct room_inbox *inbox, struct room_tracker *tracker);

/* Drops those that still wait. */
void pending_saves_destroy(struct pending_saves *saves);

/* Stands for all the batches that had been added by some moment. */
struct save_mark {
    uint64_t batches;
    uint64_t drops;
};

enum save_outcome { SAVE_DONE, SAVE_LATE, SAVE_DROPPED };

/* Waits a few seconds for the disk. Any thread may call it. */
enum save_outcome pending_saves_wait(struct pending_saves *saves, struct save_mark mark);

/* The rest is for the room's thread. */

/* Takes the batch. */
void pending_saves_add(struct pending_saves *saves, struct batch *batch);
struct save_mark pending_saves_mark(const struct pending_saves *saves);
void pending_saves_drop(struct pending_saves *saves);

/* Drops them too, but they count as saved once the next batch is, which must be a fresh start. */
void pending_saves_replace(struct pending_saves *saves);

/* Of the ownership under which batches are written. It may change only while none waits. */
uint64_t pending_saves_epoch(const struct pending_saves *saves);
void pending_saves_set_epoch(struct pending_saves *saves, uint64_t epoch);
