/* The inside of a runner, for its own files. */
#pragma once

#include "host/rooms/hosted_room.h"
#include "host/rooms/tick_schedule.h"
#include "host/support/threads.h"
#include "room/journal.h"

/* Something for the room's thread to call: a visit, or the end of a job. */
struct call {
    struct call *next;
    /* `failure` is NULL, unless the room could not be loaded. */
    void (*function)(struct runner *runner, struct call *call, const struct error *failure);
};

/* What has come for the room's thread. */
struct chores {
    struct message_list messages;
    struct call *calls;
    int saved_count;
    bool has_failed_to_save; /* after those that were saved */
    bool has_had_last_try;   /* that write began after the stop: an earlier one proves nothing */
};

struct runner {
    struct services *services;
    struct saver_client client;
    struct archive archive;
    atomic_ullong first_tick;

    /* The room's thread alone uses these. */
    struct room *room;
    struct pacer pacer;
    int running_jobs;
    uint64_t submitted_batches;
    uint64_t rest_ns; /* when it is to unload, if nothing happens until then */

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t wake;
    uv_cond_t has_ended;
    uv_cond_t has_saved;
    uint64_t saved_batches;
    struct chores chores;
    struct room_listing listing; /* `is_loaded` says that there is a thread */
    bool is_held;                /* this node has claimed the room, and not yet let go */
    bool is_deposed;             /* but that ownership is over */
    uint64_t depositions;
    uint64_t stop_ns;
    bool is_stopping;
    bool has_lost_history;
};

void runner_post_call(struct runner *runner, struct call *call);

/* Takes the chores. The caller holds the lock. */
struct chores runner_take_chores(struct runner *runner);

/* room_loop.c: runs the loaded room until it has been left alone or stopped, and is saved, or
   until it is deposed. False if it had to stop unsaved. */
bool run_room(struct runner *runner);

/* room_loop.c: hands the room's batches to the saver, and its messages to the network. */
void runner_send_out(struct runner *runner);

/* tenancy.c: the room's thread calls these before it loads the room, and after it unloads it. */
bool runner_claim(struct runner *runner, struct error *error);
void runner_release(struct runner *runner);

/* tenancy.c: the caller of these two holds the lock. */
void runner_depose(struct runner *runner);
bool runner_is_elsewhere(const struct runner *runner);

void runner_answer_open(struct runner *runner, const struct message *open,
                        struct ownership ownership);

/* As runner_open_history(), for a room that this node does not run. */
struct history *runner_open_shared_history(struct runner *runner, struct error *error);
