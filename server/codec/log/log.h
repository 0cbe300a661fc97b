/* A room's log: all that happened to its world, in order. It is kept in pages, each of which covers
   a run of ticks and can be read alone. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sim/commands/command.h"

enum { PLAYER_NAME_SIZE = 65, NO_STROKE = -1 };

/* Ticks, and a command's seq and stroke, are from 0 to this. */
#define MAX_LOGGED_NUMBER ((INT64_C(1) << 53) - 1)

/* Logs store these numbers: add to the end only. Within a tick, commands come before the step, and
   a restore and then a check after it. */
enum event_kind { EVENT_COMMAND, EVENT_RESTORE, EVENT_CHECK, EVENT_NAME, EVENT_CURSOR };

enum restore_cause {
    RESTORE_UNDO,
    RESTORE_REVERT,
    RESTORE_REWIND,
    RESTORE_SCENE,
    RESTORE_MATERIALS
};

/* The world at the end of this tick is the snapshot of this tick, whatever stepping would give. */
struct restore {
    enum restore_cause cause;
    uint64_t from_tick; /* the first tick that it changed; for a rewind, the one returned to */

    /* An undo or revert left out this player's commands from `from_tick` up to `last_seq`. */
    int player;
    int64_t first_seq;
    int64_t last_seq;
    int64_t stroke; /* only those of this stroke, unless it is NO_STROKE */
};

struct event {
    enum event_kind kind;
    uint64_t tick;
    int player; /* 0 for a script or the room itself */
    union {
        struct {
            int64_t seq;
            int64_t stroke;
            struct command command;
        };
        struct restore restore;
        uint64_t state_checksum;
        char name[PLAYER_NAME_SIZE]; /* the player is here, by this name; empty when they leave */
        struct point cursor;
    };
};

/* The events of the ticks from `first_tick` to `last_tick`. Pages follow each other with no gap. */
struct page {
    uint64_t first_tick;
    uint64_t last_tick;
    struct buffer events;
};

struct page_writer;

struct page_writer *page_writer_create(uint64_t first_tick);
void page_writer_destroy(struct page_writer *writer);

/* Events come in order of tick. */
void page_writer_add(struct page_writer *writer, const struct event *event);

/* The bytes of the page so far. */
size_t page_writer_size(const struct page_writer *writer);

/* Ends the page, whose events the caller then owns, and starts the one after it. */
struct page page_writer_finish(struct page_writer *writer, uint64_t last_tick);

struct page_reader;

/* The page must outlive the reader. */
struct page_reader *page_reader_create(const struct page *page);
void page_reader_destroy(struct page_reader *reader);

enum reading { READ_OK, READ_END, READ_FAILED };

/* Checks all that applying the event relies on. Fails with "bad_log" or "too_new". */
enum reading page_reader_next(struct page_reader *reader, struct event *event, struct error *error);
