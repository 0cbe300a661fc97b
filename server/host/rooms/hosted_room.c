#include "host/rooms/hosted_room.h"

#include "base/memory.h"
#include "host/rooms/room_loop.h"
#include "host/rooms/room_thread.h"
#include "host/support/threads.h"
#include "room/journal.h"

struct hosted_room {
    struct room_parts parts;
    struct room_thread thread;
};

struct hosted_room *hosted_room_create(struct resources *resources,
                                       const struct stored_room *stored,
                                       const struct room_record *record)
{
    const struct leases *leases = resources->store->leases;
    struct hosted_room *hosted = allocate(1, sizeof *hosted);
    struct room_parts *it = &hosted->parts;
    it->id = stored->id;
    it->resources = resources;
    it->inbox = room_inbox_create();
    it->tracker = room_tracker_create(leases != NULL ? leases->node : 0, it->inbox, stored, record);
    it->saves = pending_saves_create(resources, it->id, record, it->inbox, it->tracker);
    hosted->thread.parts = it;
    return hosted;
}

void hosted_room_stop(struct hosted_room *hosted)
{
    room_inbox_stop(hosted->parts.inbox);
}

bool hosted_room_destroy(struct hosted_room *hosted)
{
    hosted_room_stop(hosted);
    room_inbox_await_thread_end(hosted->parts.inbox);
    const bool is_saved = !hosted->thread.has_lost_history;
    pending_saves_destroy(hosted->parts.saves);
    room_tracker_destroy(hosted->parts.tracker);
    room_inbox_destroy(hosted->parts.inbox);
    free(hosted);
    return is_saved;
}

struct room_tracker *hosted_room_tracker(const struct hosted_room *hosted)
{
    return hosted->parts.tracker;
}

bool hosted_room_post(struct hosted_room *hosted, struct message *message)
{
    bool is_full = false;
    if (room_inbox_add_message(hosted->parts.inbox, message, &is_full)) {
        room_thread_start(&hosted->thread);
    }
    return !is_full;
}

struct awaited_action {
    struct room_callback callback;
    room_action *action;
    void *context;
    struct error *error;
    bool has_run;
    uv_sem_t done;
};

static void run_action(struct room_callback *callback, struct room *room,
                       const struct error *failure)
{
    struct awaited_action *it = (struct awaited_action *)callback;
    it->has_run = failure == NULL;
    if (failure == NULL) {
        it->action(room, it->context);
    } else {
        *it->error = *failure;
    }
    uv_sem_post(&it->done);
}

bool hosted_room_inspect(struct hosted_room *hosted, room_action *inspect, void *context,
                         struct error *error)
{
    struct awaited_action it = {
        .callback.function = run_action, .action = inspect, .context = context, .error = error};
    must_succeed(uv_sem_init(&it.done, 0));
    if (room_inbox_add_callback(hosted->parts.inbox, &it.callback)) {
        room_thread_start(&hosted->thread);
    }
    uv_sem_wait(&it.done);
    uv_sem_destroy(&it.done);
    return it.has_run;
}

struct saved_action {
    const struct room_parts *parts;
    room_action *action;
    void *context;
    struct save_mark mark;
};

static void change_and_submit(struct room *room, void *context)
{
    struct saved_action *it = context;
    it->action(room, it->context);
    room_loop_send_out(it->parts, room);
    it->mark = pending_saves_mark(it->parts->saves);
}

bool hosted_room_change(struct hosted_room *hosted, room_action *change, void *context,
                        bool *is_saved, struct error *error)
{
    struct saved_action it = {.parts = &hosted->parts, .action = change, .context = context};
    if (!hosted_room_inspect(hosted, change_and_submit, &it, error)) {
        return false;
    }
    const enum save_outcome outcome = pending_saves_wait(hosted->parts.saves, it.mark);
    *is_saved = outcome == SAVE_DONE;
    return outcome != SAVE_DROPPED ||
           FAIL(error, "busy", "the room has just moved to another server: try again");
}

/* A thread that does not hold its room is only trying to. */
static bool is_running(const struct room_parts *parts)
{
    return (parts->resources->store->leases == NULL ||
            room_tracker_claim_status(parts->tracker).is_held) &&
           room_inbox_has_thread(parts->inbox);
}

static void flush(struct room *room, void *context)
{
    (void)context;
    journal_flush(room);
}

void hosted_room_save(struct hosted_room *hosted)
{
    bool is_saved = false;
    struct error ignored;
    if (is_running(&hosted->parts)) {
        hosted_room_change(hosted, flush, NULL, &is_saved, &ignored);
    }
}

static void open_live_history(struct room *room, void *history)
{
    *(struct history **)history = journal_open_history(room);
}

static bool note_extent(void *extent, const struct stored_room *stored, struct error *error)
{
    (void)error;
    *(struct stored_room *)extent = *stored;
    return true;
}

/* Of a room that another node may be running. */
static struct history *open_shared_history(const struct room_parts *parts, struct error *error)
{
    struct store *store = parts->resources->store;
    struct peers *peers = parts->resources->peers;
    struct stored_room extent;
    bool is_found = store->leases->find_room(store, parts->id, note_extent, &extent, error);
    if (is_found && peers != NULL && extent.ownership.owner != 0 &&
        extent.ownership.owner != store->leases->node) {
        peers->ask_to_save(peers, extent.ownership.owner,
                           room_tracker_listing(parts->tracker).record.name);
        is_found = store->leases->find_room(store, parts->id, note_extent, &extent, error);
    }
    return is_found ? resources_open_history(parts->resources, parts->id, extent.first_tick,
                                             extent.last_tick)
                    : NULL;
}

struct history *hosted_room_open_history(struct hosted_room *hosted, struct error *error)
{
    const struct room_parts *parts = &hosted->parts;
    const struct room_status status = room_tracker_listing(parts->tracker).status;
    struct history *history = NULL;
    if (!status.is_loading && is_running(parts) &&
        hosted_room_inspect(hosted, open_live_history, &history, error)) {
        return history;
    }
    if (parts->resources->store->leases != NULL) {
        return open_shared_history(parts, error);
    }
    return resources_open_history(parts->resources, parts->id,
                                  room_tracker_first_tick(parts->tracker), status.tick);
}
