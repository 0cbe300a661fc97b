/* A room's side of saving: it writes the log and takes snapshots, hands them to the host in
   batches, and keeps each batch until it hears that it is on disk. */
#pragma once

#include "codec/log/batch.h"

struct room;
struct world;

/* Logs an event of the tick that is being completed, or between ticks, of the next. It sets the
   event's tick. */
void journal_add(struct room *room, const struct event *event);

/* Call it within a tick, after the step. Takes `world`, of the same size and rules, gives it the
   present tick and puts it in the place of the room's; logs the restore with its snapshot, and
   tells the streams. */
void journal_restore(struct room *room, int player, const struct restore *restore,
                     struct world *world);

/* Call it between ticks. The whole history up to now, saved or not, for one job or request to read
   on any thread, and to close. It stays valid whatever becomes of the room. */
struct history *journal_open_history(struct room *room);

/* Has the room's record, which has changed, saved with the next batch. */
void journal_note_record(struct room *room);

/* Fails with "not_saving" while the room holds as much unsaved history as it may. */
bool journal_check_space(const struct room *room, struct error *error);

/* The rest is for the host, between ticks. */

/* Where the saved part of a room's history lies. */
struct archive {
    /* Called on the room's thread, so it leaves all reading for later. */
    struct history *(*open)(struct archive *archive, uint64_t last_tick);
};

/* The archive must outlive the room. */
void journal_lend_archive(struct room *room, struct archive *archive);

/* The next batch to save, which the caller releases, or NULL. A new room has one at once. */
struct batch *journal_take_batch(struct room *room);

/* The oldest batch that was taken, and is not yet reported, is now on disk. */
void journal_saved(struct room *room);

/* Writing that batch has failed. The host keeps trying. */
void journal_failed(struct room *room);

/* Makes a batch of what has happened since the last, if anything has. */
void journal_flush(struct room *room);

/* Likewise, with a snapshot, so that loading will have nothing to step. */
void journal_rest(struct room *room);

/* Whether every batch so far is on disk. */
bool journal_is_saved(const struct room *room);
