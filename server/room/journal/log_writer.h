/* Writes a room's log and takes its snapshots, and decides when they make a batch. */
#pragma once

#include "room/journal/unsaved_batches.h"

/* It starts with these two and the context of `unsaved` set, and the rest zeroes. */
struct log_writer {
    struct room_context *context;
    struct players *players;

    struct page_writer *page;
    uint64_t page_tick; /* the first of the page being written */
    uint64_t due_tick;  /* when that page is to end */
    uint64_t check_tick;

    uint64_t snapshot_tick;  /* the latest, which is an interim one if it is not the lasting one */
    uint64_t replay_cost_ns; /* of the ticks since */

    uint64_t lasting_tick;     /* of the latest snapshot that stays in the history */
    uint64_t look_tick;        /* when it last considered taking such a one */
    uint64_t picture_checksum; /* at that snapshot */
    bool has_commands;         /* since that snapshot */
    bool has_restore;          /* in this tick */

    bool has_new_record;
    int64_t batch_count;

    /* The addresses that snapshots count against. */
    char payer[ADDRESS_SIZE];    /* of whoever has been here longest, or was here last */
    char restorer[ADDRESS_SIZE]; /* of whoever asked for this tick's restore */

    uint64_t tick; /* the one being completed, or 0 between ticks */
    struct event *early_events;
    size_t early_count;
    size_t early_capacity;

    struct unsaved_batches unsaved;
};

/* Starts a new history, at the world's tick. */
void log_writer_start(struct log_writer *log);

/* Carries a history on, after the world's tick. */
void log_writer_resume(struct log_writer *log, uint64_t snapshot_tick);
void log_writer_free(struct log_writer *log);

void log_writer_begin_tick(struct log_writer *log);

/* `is_last` says that the room wants no more ticks for now, so nothing may wait for one. */
void log_writer_end_tick(struct log_writer *log, bool is_last);

/* Logs an event of the tick that is being completed, or between ticks, of the next. It sets the
   event's tick. A restore brings a snapshot of the world that the tick ends with. */
void log_writer_add(struct log_writer *log, const struct event *event);

/* Has the room's record, which has changed, saved with the next batch. */
void log_writer_note_record(struct log_writer *log);

/* Between ticks, makes a batch of what has happened since the last, if anything has. */
void log_writer_flush(struct log_writer *log);

/* Likewise, with a snapshot, so that loading will have nothing to step. */
void log_writer_flush_with_snapshot(struct log_writer *log);

/* Between ticks, replaces the unsaved batches with a fresh start, which stands for them all. */
void log_writer_start_afresh(struct log_writer *log);
