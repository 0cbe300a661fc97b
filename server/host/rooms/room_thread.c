#include "host/rooms/room_thread.h"

#include <malloc.h>
#include <sodium.h>

#include "base/memory.h"
#include "host/rooms/claims.h"
#include "host/rooms/room_loop.h"
#include "host/rooms/room_space.h"
#include "host/support/threads.h"
#include "net/cpu_clock.h"
#include "net/log.h"

static struct history *open_archive(struct archive *archive, uint64_t last_tick)
{
    const struct room_parts *parts = ((struct room_thread *)archive)->parts;
    return resources_open_history(parts->resources, parts->id,
                                  room_tracker_first_tick(parts->tracker), last_tick);
}

static struct room *load(struct room_thread *thread, const struct room_listing *listing,
                         struct error *error)
{
    const struct room_parts *parts = thread->parts;
    struct store *store = parts->resources->store;
    const uint64_t start_cpu_ns = thread_cpu_ns();
    struct secret secret;
    randombytes_buf(&secret, sizeof secret);
    struct saved_room saved = {.history = open_archive(&thread->archive, listing->status.tick)};
    struct room *room = NULL;
    if (store->read_players(store, parts->id, &saved.players, &saved.player_count, error)) {
        room = room_load(&listing->record, &parts->resources->policy, &secret, &saved, error);
    }
    saved.history->close(saved.history);
    free(saved.players);
    if (room != NULL) {
        journal_note_cost(room, thread_cpu_ns() - start_cpu_ns);
    } else if (!parts->resources->is_interrupted) {
        error->code = "store_failed";
        error_prefix(error, "room \"%s\" cannot be loaded", listing->record.name);
        log_line(LOG_LEVEL_ERROR, "%s", error->message);
    }
    return room;
}

/* glibc would keep what a room has freed, and a server would stay as large as in its busiest hour.
   A sanitizer has an allocator of its own, and leaves glibc's unready for threads. */
static void release_free_memory(void)
{
#if defined(__GLIBC__) && !defined(SANITIZED)
    malloc_trim(0);
#endif
}

static bool load_and_run(struct room_thread *thread, struct error *error)
{
    const struct room_parts *parts = thread->parts;
    struct resources *resources = parts->resources;
    const struct room_listing listing = room_tracker_listing(parts->tracker);
    struct room_space space;
    if (!room_space_take(&space, parts, &listing.record, error)) {
        return false;
    }
    struct room *room = load(thread, &listing, error);
    const bool is_loaded = room != NULL;
    if (is_loaded) {
        thread->archive.open = open_archive;
        journal_lend_archive(room, &thread->archive);
        log_line(LOG_LEVEL_DEBUG, "room \"%s\" is loaded", listing.record.name);
        room_tracker_set_running(parts->tracker, true);
        thread->has_lost_history = !room_loop_run(parts, room);
        room_tracker_set_running(parts->tracker, false);
        log_line(LOG_LEVEL_DEBUG, "room \"%s\" is unloaded", listing.record.name);
        room_destroy(room);
        release_free_memory();
    }
    room_space_give_back(&space, resources);
    return is_loaded;
}

struct refusal {
    const struct resources *resources;
    struct claim_status claim;
    const struct error *failure;
};

static void refuse_all(void *context, struct room_arrivals *all)
{
    const struct refusal *refusal = context;
    const enum close_code code =
        refusal->resources->is_interrupted ? CLOSE_RESTARTING : CLOSE_TRY_LATER;
    for (struct message *it = NULL; (it = message_list_take(&all->messages)) != NULL; free(it)) {
        if (it->kind == MESSAGE_OPEN && refusal->claim.is_elsewhere) {
            resources_answer_open(refusal->resources, it, refusal->claim.ownership);
        } else {
            resources_refuse(refusal->resources, it, code, refusal->failure);
        }
    }
    room_callbacks_call(all->callbacks, NULL, refusal->failure);
}

static void end_in_failure(const struct room_parts *parts, const struct error *failure)
{
    struct refusal refusal = {parts->resources, room_tracker_claim_status(parts->tracker), failure};
    room_inbox_end_thread_refusing(parts->inbox, refuse_all, &refusal);
}

static void run(void *context)
{
    struct room_thread *thread = context;
    struct room_parts *parts = thread->parts;
    do {
        struct error error;
        const bool is_claimed = claim_take(parts, &error);
        const bool has_run = is_claimed && load_and_run(thread, &error);
        if (is_claimed) {
            claim_release(parts);
        }
        if (!has_run) {
            end_in_failure(parts, &error);
            return;
        }
    } while (!room_inbox_end_thread(parts->inbox));
}

void room_thread_start(struct room_thread *thread)
{
    if (!start_detached_thread(run, thread)) {
        end_in_failure(thread->parts,
                       &(struct error){"server_full", "the system allows no more threads"});
    }
}
