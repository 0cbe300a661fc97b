/* The inside of a journal, for room/ itself. */
#pragma once

#include "room/journal.h"

enum saving { SAVING_OK, SAVING_STOPPED, SAVING_REFUSING };

/* The batches that are not yet on disk, oldest first. */
struct backlog {
    struct batch **batches;
    size_t count;
    size_t capacity;
    size_t taken_count;
    size_t size_bytes;
    bool has_saved; /* there is history before them */
    bool has_failed;
    enum saving saving; /* as the players were last told */
    struct archive *archive;
};

struct journal {
    struct page_writer *writer;
    uint64_t page_tick; /* the first of the page being written */
    uint64_t due_tick;  /* when that page is to end */
    uint64_t check_tick;

    uint64_t snapshot_tick;
    uint64_t look_tick;        /* when it last considered taking a snapshot */
    uint64_t picture_checksum; /* at the snapshot */
    bool has_commands;         /* since the snapshot */
    bool has_restore;          /* in this tick */

    bool has_new_record;

    uint64_t tick; /* the one being completed, or 0 between ticks */
    struct event *early_events;
    size_t early_count;
    size_t early_capacity;

    struct backlog backlog;
};

/* journal.c */

/* Starts the log after the world's tick. */
void journal_resume(struct room *room, uint64_t snapshot_tick);

/* Starts a new history, at the world's tick. */
void journal_start(struct room *room);
void journal_free(struct journal *journal);

void journal_begin_tick(struct room *room);
void journal_end_tick(struct room *room);

/* backlog.c */

/* Takes the batch. */
void backlog_add(struct backlog *backlog, struct batch *batch);
void backlog_free(struct backlog *backlog);

/* Tells everyone if saving has stopped or resumed. */
void backlog_review(struct room *room);
