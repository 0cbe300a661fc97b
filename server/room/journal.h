/* A room's side of saving, as the host sees it between ticks. The room hands over its log and
   snapshots in batches, and keeps each batch until it hears that it is on disk. */
#pragma once

#include "codec/log/batch.h"
#include "room/journal/archive.h"
#include "room/room.h"

/* The archive must outlive the room. */
void journal_lend_archive(struct room *room, struct archive *archive);

/* Tells the processor time that a tick took, or loading. The room takes a snapshot before a crash
   would cost too much of it again, and spaces its checkpoints for undo by it. */
void journal_note_cost(struct room *room, uint64_t cost_ns);

/* The next batch to save, which the caller releases, or NULL. A new room has one at once. */
struct batch *journal_take_batch(struct room *room);

/* The oldest batch that was taken, and is not yet reported, is now on disk. */
void journal_saved(struct room *room);

/* In place of that: the room has been deleted, so nobody is told `saved`. */
void journal_discarded(struct room *room);

/* Writing that batch has failed. The host keeps trying. */
void journal_failed(struct room *room);

/* The store has lost batches that it had saved, and the host has dropped those that it had taken.
   The next is a fresh start. */
void journal_start_afresh(struct room *room);

/* Makes a batch of what has happened since the last, if anything has. */
void journal_flush(struct room *room);

/* Likewise, with a snapshot, so that loading will have nothing to step. */
void journal_rest(struct room *room);

/* Whether every batch so far is on disk. */
bool journal_is_saved(const struct room *room);

/* The whole history up to now, saved or not, for one job or request to read
   on any thread, and to close. It stays valid whatever becomes of the room. */
struct history *journal_open_history(struct room *room);
