/* A runner's life: loading its room when it is wanted, and passing things to and from its thread.
 */
#include <inttypes.h>
#include <malloc.h>
#include <pthread.h>
#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "codec/log/cadence.h"
#include "host/rooms/room_state.h"
#include "net/log.h"

enum { INBOX_LIMIT_BYTES = 1 << 20 };

#define RUNNER_OF(member) ((struct runner *)((char *)(member)-offsetof(struct runner, member)))

static void on_saved(struct saver_client *client, uint64_t first_tick)
{
    struct runner *runner = RUNNER_OF(client);
    if (first_tick != 0) {
        runner->first_tick = first_tick;
        log_line(LOG_LEVEL_INFO,
                 "room \"%s\" has dropped its history before tick %" PRIu64
                 ", by --max-room-data or --keep-history",
                 runner_listing(runner).record.name, first_tick);
    }
    uv_mutex_lock(&runner->lock);
    runner->saved_batches++;
    uv_cond_broadcast(&runner->has_saved);
    runner->chores.saved_count++;
    runner->chores.has_failed_to_save = false;
    if (runner->listing.status.players == 0 || runner->is_stopping) {
        uv_cond_signal(&runner->wake); /* or else the next tick is soon enough */
    }
    uv_mutex_unlock(&runner->lock);
}

static void on_failed(struct saver_client *client, uint64_t start_ns)
{
    struct runner *runner = RUNNER_OF(client);
    uv_mutex_lock(&runner->lock);
    runner->chores.has_failed_to_save = true;
    runner->chores.has_had_last_try = runner->is_stopping && start_ns >= runner->stop_ns;
    uv_cond_signal(&runner->wake);
    uv_mutex_unlock(&runner->lock);
}

static void on_refused(struct saver_client *client)
{
    struct runner *runner = RUNNER_OF(client);
    uv_mutex_lock(&runner->lock);
    runner_depose(runner);
    uv_mutex_unlock(&runner->lock);
}

static struct history *open_archive(struct archive *archive, uint64_t last_tick)
{
    struct runner *runner = RUNNER_OF(archive);
    return services_open_history(runner->services, runner->client.room_id, runner->first_tick,
                                 last_tick);
}

struct runner *runner_create(struct services *services, const struct stored_room *stored,
                             const struct room_record *record)
{
    struct runner *runner = allocate(1, sizeof *runner);
    runner->services = services;
    runner->client =
        (struct saver_client){.room_id = stored->id,
                              .is_huge = record->width * record->height >= HUGE_WORLD_CELLS,
                              .on_saved = on_saved,
                              .on_failed = on_failed,
                              .on_refused = on_refused};
    runner->archive.open = open_archive;
    runner->first_tick = stored->first_tick;
    runner->listing = (struct room_listing){
        .record = *record, .status.tick = stored->last_tick, .ownership = stored->ownership};
    must_succeed(uv_mutex_init(&runner->lock));
    must_succeed(uv_cond_init(&runner->wake));
    must_succeed(uv_cond_init(&runner->has_ended));
    must_succeed(uv_cond_init(&runner->has_saved));
    return runner;
}

struct chores runner_take_chores(struct runner *runner)
{
    const struct chores chores = runner->chores;
    runner->chores = (struct chores){0};
    return chores;
}

static struct room *load(struct runner *runner, const struct room_listing *listing,
                         struct error *error)
{
    struct store *store = runner->services->store;
    struct secret secret;
    randombytes_buf(&secret, sizeof secret);
    struct saved_room saved = {.history = open_archive(&runner->archive, listing->status.tick)};
    struct room *room = NULL;
    if (store->read_players(store, runner->client.room_id, &saved.players, &saved.player_count,
                            error)) {
        room = room_load(&listing->record, &runner->services->policy, &secret, &saved, error);
    }
    saved.history->close(saved.history);
    free(saved.players);
    if (room == NULL) {
        error->code = "store_failed";
        error_prefix(error, "room \"%s\" cannot be loaded", listing->record.name);
        log_line(LOG_LEVEL_ERROR, "%s", error->message);
    }
    return room;
}

/* Answers all who were waiting for a room that cannot be loaded. The caller holds the lock. */
static void turn_away(struct runner *runner, const struct error *failure)
{
    struct chores chores = runner_take_chores(runner);
    for (struct message *it = NULL; (it = message_list_take(&chores.messages)) != NULL; free(it)) {
        if (it->kind == MESSAGE_OPEN && runner_is_elsewhere(runner)) {
            runner_answer_open(runner, it, runner->listing.ownership);
        } else {
            services_refuse(runner->services, it, CLOSE_TRY_LATER, failure);
        }
    }
    while (chores.calls != NULL) {
        struct call *call = chores.calls;
        chores.calls = call->next;
        call->function(runner, call, failure);
    }
}

static bool is_arrival(const struct message *message)
{
    return message->kind == MESSAGE_HELLO || message->kind == MESSAGE_OPEN;
}

/* The address of the first who waits to join, or NULL if the room is only wanted for a visit. */
static const char *find_waker(struct runner *runner, char address[ADDRESS_SIZE])
{
    uv_mutex_lock(&runner->lock);
    const struct message *it = runner->chores.messages.first;
    while (it != NULL && !is_arrival(it)) {
        it = it->next;
    }
    const char *waker = it != NULL ? memcpy(address, it->address, ADDRESS_SIZE) : NULL;
    uv_mutex_unlock(&runner->lock);
    return waker;
}

/* glibc would keep what a room has freed, and a server would stay as large as in its busiest hour.
   A sanitizer has an allocator of its own, and leaves glibc's unready for threads. */
static void release_free_memory(void)
{
#if defined(__GLIBC__) && !defined(SANITIZED)
    malloc_trim(0);
#endif
}

static bool load_and_run(struct runner *runner, struct error *error)
{
    struct services *services = runner->services;
    const struct room_listing listing = runner_listing(runner);
    const int64_t cells = (int64_t)listing.record.width * listing.record.height;
    const int all_rooms = atomic_fetch_add(&services->loaded_rooms, 1) + 1;
    const int64_t all_cells = atomic_fetch_add(&services->loaded_cells, cells) + cells;
    const struct capacity *most = &services->capacity;
    struct quotas *quotas = net_quotas(services->net);
    char address[ADDRESS_SIZE];
    const char *waker = find_waker(runner, address);
    const bool fits =
        ((all_rooms <= most->running_rooms && all_cells <= most->running_cells) ||
         FAIL(error, "server_full", "the server runs at most %d rooms at once, of %d cells in all",
              most->running_rooms, most->running_cells)) &&
        quota_take(quotas, QUOTA_CELLS, waker, cells, error);
    runner->room = fits ? load(runner, &listing, error) : NULL;
    const bool is_loaded = runner->room != NULL;
    if (is_loaded) {
        journal_lend_archive(runner->room, &runner->archive);
        log_line(LOG_LEVEL_DEBUG, "room \"%s\" is loaded", listing.record.name);
        runner->has_lost_history = !run_room(runner);
        log_line(LOG_LEVEL_DEBUG, "room \"%s\" is unloaded", listing.record.name);
        room_destroy(runner->room);
        release_free_memory();
    }
    if (fits) {
        quota_add(quotas, QUOTA_CELLS, waker, -cells);
    }
    services->loaded_rooms--;
    services->loaded_cells -= cells;
    return is_loaded;
}

static void run_thread(void *context)
{
    struct runner *runner = context;
    for (bool is_wanted = true; is_wanted;) {
        struct error error;
        const bool is_claimed = runner_claim(runner, &error);
        const bool has_run = is_claimed && load_and_run(runner, &error);
        if (is_claimed) {
            runner_release(runner);
        }
        uv_mutex_lock(&runner->lock);
        if (!has_run) {
            turn_away(runner, &error);
        }
        /* Someone may have come while it was unloading. */
        is_wanted = !runner->is_stopping &&
                    (runner->chores.messages.first != NULL || runner->chores.calls != NULL);
        runner->listing.status.is_loaded = is_wanted;
        uv_cond_signal(&runner->has_ended);
        uv_mutex_unlock(&runner->lock);
    }
}

/* The caller holds the lock. The thread is detached, so that its stack goes when it ends. */
static void wake_up(struct runner *runner)
{
    uv_thread_t thread;
    if (runner->listing.status.is_loaded) {
        uv_cond_signal(&runner->wake);
    } else if (uv_thread_create(&thread, run_thread, runner) == 0) {
        pthread_detach(thread);
        runner->listing.status.is_loaded = true;
    } else {
        turn_away(runner, &(struct error){"server_full", "the system allows no more threads"});
    }
}

void runner_post_call(struct runner *runner, struct call *call)
{
    uv_mutex_lock(&runner->lock);
    call->next = runner->chores.calls;
    runner->chores.calls = call;
    wake_up(runner);
    uv_mutex_unlock(&runner->lock);
}

bool runner_post(struct runner *runner, struct message *message)
{
    uv_mutex_lock(&runner->lock);
    const struct room_status status = runner->listing.status;
    const enum message_kind kind = message->kind;
    if (status.is_loaded || is_arrival(message)) {
        message_list_add(&runner->chores.messages, message);
        /* A player's input waits for the next tick in any case, so it is not worth a wake-up. */
        if (kind != MESSAGE_INPUT || status.players == 0) {
            wake_up(runner);
        }
    } else {
        free(message);
    }
    const bool has_room = runner->chores.messages.size_bytes < INBOX_LIMIT_BYTES;
    uv_mutex_unlock(&runner->lock);
    return has_room;
}

void runner_stop(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    runner->stop_ns = runner->is_stopping ? runner->stop_ns : uv_hrtime();
    runner->is_stopping = true;
    uv_cond_signal(&runner->wake);
    uv_mutex_unlock(&runner->lock);
}

bool runner_destroy(struct runner *runner)
{
    runner_stop(runner);
    uv_mutex_lock(&runner->lock);
    while (runner->listing.status.is_loaded) {
        uv_cond_wait(&runner->has_ended, &runner->lock);
    }
    uv_mutex_unlock(&runner->lock);
    saver_forget(runner->services->saver, &runner->client);
    const bool is_saved = !runner->has_lost_history;
    message_list_free(&runner->chores.messages);
    uv_cond_destroy(&runner->has_saved);
    uv_cond_destroy(&runner->has_ended);
    uv_cond_destroy(&runner->wake);
    uv_mutex_destroy(&runner->lock);
    free(runner);
    return is_saved;
}

struct room_listing runner_listing(struct runner *runner)
{
    uv_mutex_lock(&runner->lock);
    struct room_listing listing = runner->listing;
    listing.status.is_loaded |= runner_is_elsewhere(runner);
    uv_mutex_unlock(&runner->lock);
    return listing;
}
