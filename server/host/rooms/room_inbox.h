/* What other threads leave for a room's thread, and where that thread sleeps. Any thread may call
   these. */
#pragma once

#include "base/error.h"
#include "base/message.h"

struct room;

/* Something for the room's thread to call, between ticks. */
struct room_callback {
    struct room_callback *next;
    /* Either `room` is NULL, since it could not be loaded, or `failure` is. */
    void (*function)(struct room_callback *callback, struct room *room,
                     const struct error *failure);
};

/* Calls each of a list. */
void room_callbacks_call(struct room_callback *first, struct room *room,
                         const struct error *failure);

/* What has come since the thread last looked. */
struct room_arrivals {
    struct message_list messages;
    struct room_callback *callbacks;
    int saved_count;
    bool has_failed_to_save; /* after those that were saved */
    bool has_had_last_try;   /* that write began after the stop: an earlier one proves nothing */
    bool is_store_behind;    /* it has lost batches, and takes no more until a fresh start */
    bool is_deleted;         /* so the store has discarded some of those counted as saved */
    bool is_stopping;
};

struct room_inbox;

struct room_inbox *room_inbox_create(void);

/* It must have no thread. */
void room_inbox_destroy(struct room_inbox *inbox);

/* These two return true if the room had no thread. It then counts as having one, which the caller
   must start. Only a HELLO or an OPEN is worth that: other messages are dropped. */
bool room_inbox_add_message(struct room_inbox *inbox, struct message *message, bool *is_full);
bool room_inbox_add_callback(struct room_inbox *inbox, struct room_callback *callback);

/* A batch has been saved; a write that began at `start_ns` has failed; the store has lost
   batches; none of these matters any more. */
void room_inbox_note_saved(struct room_inbox *inbox, bool is_deleted);
void room_inbox_note_failed_save(struct room_inbox *inbox, uint64_t start_ns);
void room_inbox_note_store_behind(struct room_inbox *inbox);
void room_inbox_forget_saves(struct room_inbox *inbox);

/* While it is suspended, room_inbox_wait() fails, and the messages stay for the next load. */
void room_inbox_suspend(struct room_inbox *inbox, bool is_suspended);

/* For good. */
void room_inbox_stop(struct room_inbox *inbox);
bool room_inbox_is_stopping(struct room_inbox *inbox);

bool room_inbox_has_thread(struct room_inbox *inbox);
void room_inbox_await_thread_end(struct room_inbox *inbox);

/* The rest is for the room's thread. */

/* When to wake unasked, by uv_hrtime(), or 0 for never. */
struct room_sleep {
    uint64_t until_ns;
    uint64_t if_stopping_until_ns;
    bool has_players; /* then input and saved batches can wait for the next tick */
};

/* Sleeps unless something has come, and then takes all that has. */
bool room_inbox_wait(struct room_inbox *inbox, struct room_sleep sleep,
                     struct room_arrivals *arrivals);

/* Likewise for callbacks alone, suspended or not. It may give none. */
struct room_callback *room_inbox_wait_for_callbacks(struct room_inbox *inbox);

/* Shows `visit`, which must leave the inbox alone, each HELLO and OPEN that waits, in order. */
void room_inbox_visit_joiners(struct room_inbox *inbox,
                              void (*visit)(void *context, const struct message *message),
                              void *context);

/* False if someone has come meanwhile, and the thread must go on. After true it may touch nothing
   of the room's, which another thread may free. */
bool room_inbox_end_thread(struct room_inbox *inbox);

/* Ends it in any case. `refuse` runs under the inbox's lock, so that whoever is refused finds the
 * room unloaded. */
void room_inbox_end_thread_refusing(struct room_inbox *inbox,
                                    void (*refuse)(void *context, struct room_arrivals *all),
                                    void *context);
