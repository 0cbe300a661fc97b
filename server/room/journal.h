/* A room's side of saving: it writes the log and takes snapshots, hands them to the host in
   batches, and keeps each batch until it hears that it is on disk. */
#pragma once

#include "codec/history.h"

struct room;

/* Logs an event of the tick that is being completed, or between ticks, of the next. */
void journal_add(struct room *room, const struct event *event);

/* Call it within a tick, after the step. Takes `world`, of the same size and rules, gives it the
   present tick and puts it in the place of the room's; logs the restore with its snapshot, and
   tells the streams. */
void journal_restore(struct room *room, int player, const struct restore *restore,
                     struct world *world);

/* Call it between ticks. The whole history up to now, saved or not, for one job or request to read
   on any thread, and to close. It stays valid whatever becomes of the room. */
struct history *journal_open_history(struct room *room);
