/* A runner whose store is shared: it holds its room for as long as that is loaded, and otherwise
   only mirrors it. With a store of its own, a runner always may load. */
#include <string.h>

#include "host/cluster/cluster.h"
#include "host/rooms/room_state.h"
#include "net/log.h"

enum { CLAIM_PAUSE_MS = 100, CLAIM_TRIES = (LEASE_MS + 3 * RENEWAL_MS) / CLAIM_PAUSE_MS };

static const struct leases *leases_of(const struct runner *runner)
{
    return runner->services->store->leases;
}

bool runner_is_elsewhere(const struct runner *runner)
{
    const uint64_t owner = runner->listing.ownership.owner;
    return owner != 0 && owner != leases_of(runner)->node;
}

void runner_depose(struct runner *runner)
{
    runner->is_deposed |= runner->is_held;
    uv_cond_signal(&runner->wake);
}

/* The caller holds the lock, for this and the next. */
static void take_ownership(struct runner *runner, struct ownership ownership)
{
    struct room_listing *listing = &runner->listing;
    if (ownership.epoch > listing->ownership.epoch) {
        runner_depose(runner);
        listing->status.players = 0;
        listing->status.tick = 0;
    }
    listing->ownership = ownership;
}

static void take_stored(struct runner *runner, const struct stored_room *stored,
                        const struct room_record *record)
{
    struct room_listing *listing = &runner->listing;
    take_ownership(runner, stored->ownership);
    if (stored->last_tick > listing->status.tick) {
        listing->status.tick = stored->last_tick;
    }
    listing->record = *record;
    runner->first_tick = stored->first_tick;
}

/* Of its own ownership, a runner knows more than the store. */
void runner_adopt(struct runner *runner, const struct stored_room *stored,
                  const struct room_record *record)
{
    uv_mutex_lock(&runner->lock);
    const uint64_t epoch = runner->listing.ownership.epoch;
    if (stored->ownership.epoch > epoch ||
        (stored->ownership.epoch == epoch && runner_is_elsewhere(runner))) {
        take_stored(runner, stored, record);
    }
    uv_mutex_unlock(&runner->lock);
}

static bool take_claimed(void *context, const struct stored_room *stored, struct error *error)
{
    struct runner *runner = context;
    struct room_record record;
    if (!room_record_read(stored->record, &record, error)) {
        return false;
    }
    uv_mutex_lock(&runner->lock);
    if (stored->ownership.epoch >= runner->listing.ownership.epoch) {
        take_stored(runner, stored, &record);
        runner->is_held = stored->ownership.owner == leases_of(runner)->node;
    }
    if (runner->is_held) {
        runner->listing.status.tick = stored->last_tick;
        runner->client.epoch = stored->ownership.epoch;
    }
    uv_mutex_unlock(&runner->lock);
    return true;
}

/* Without NATS, the only other owner to expect is this server before a crash, so it is outwaited.
 */
bool runner_claim(struct runner *runner, struct error *error)
{
    struct store *store = runner->services->store;
    for (int tries = 0; store->leases != NULL; tries++, uv_sleep(CLAIM_PAUSE_MS)) {
        if (!store->leases->claim(store, runner->client.room_id, take_claimed, runner, error)) {
            return FAIL_AT(error, "the room cannot be loaded");
        }
        uv_mutex_lock(&runner->lock);
        const bool is_held = runner->is_held;
        const bool is_elsewhere = runner_is_elsewhere(runner);
        const bool is_last = tries == CLAIM_TRIES || runner->is_stopping;
        uv_mutex_unlock(&runner->lock);
        if (is_held) {
            break;
        }
        if (is_elsewhere && runner->services->cluster != NULL) {
            return FAIL(error, "room_moved", "the room is moving to another server");
        }
        if (is_last) {
            return FAIL(error, "busy", "%s",
                        is_elsewhere ? "another server runs this room: to share rooms, servers "
                                       "need --nats as well as --store"
                                     : "this server has lost its lease: try again shortly");
        }
    }
    return true;
}

/* The room's unsaved play is dropped. Its players' pages send it again to the next owner. */
static void abdicate(struct runner *runner, const char *name)
{
    log_line(LOG_LEVEL_WARNING, "room \"%s\" was taken over, as this node's lease had run out",
             name);
    saver_forget(runner->services->saver, &runner->client);
    const struct error error = {"room_moved", "the room is moving to another server"};
    services_send_one(runner->services, closing_message(name, 0, CLOSE_RESTARTING, &error));
    uv_mutex_lock(&runner->lock);
    runner->chores.saved_count = 0;
    runner->chores.has_failed_to_save = false;
    runner->saved_batches = runner->submitted_batches;
    runner->depositions++;
    uv_cond_broadcast(&runner->has_saved);
    uv_mutex_unlock(&runner->lock);
}

void runner_release(struct runner *runner)
{
    struct store *store = runner->services->store;
    if (store->leases == NULL) {
        return;
    }
    char name[ROOM_NAME_SIZE];
    uv_mutex_lock(&runner->lock);
    memcpy(name, runner->listing.record.name, sizeof name);
    const bool was_deposed = runner->is_deposed;
    const bool is_stopping = runner->is_stopping;
    runner->is_held = runner->is_deposed = false;
    uv_mutex_unlock(&runner->lock);
    struct error ignored; /* the room then stays this node's, which will load it for any other */
    if (was_deposed) {
        abdicate(runner, name);
    } else {
        store->leases->release(store, runner->client.room_id, runner->client.epoch, &ignored);
    }
    /* Whoever stops a runner has the last word with its clients. */
    if (!is_stopping) {
        services_tell_ownership(runner->services, name,
                                (struct ownership){0, runner->client.epoch + 1});
    }
}

void runner_answer_open(struct runner *runner, const struct message *open,
                        struct ownership ownership)
{
    const struct message fields = {.kind = MESSAGE_OPENED, .ownership = ownership};
    services_send_one(runner->services, message_create(open->room, &fields, (struct bytes){0}));
}

bool runner_make_report(struct runner *runner, struct room_report *report)
{
    uv_mutex_lock(&runner->lock);
    const struct room_listing *it = &runner->listing;
    *report = (struct room_report){it->ownership.epoch, it->status.tick, it->status.players};
    const bool is_held = runner->is_held && !runner->is_deposed;
    uv_mutex_unlock(&runner->lock);
    return is_held;
}

bool runner_hear_report(struct runner *runner, uint64_t sender, const struct room_report *report)
{
    uv_mutex_lock(&runner->lock);
    const bool is_new_ownership = report->epoch > runner->listing.ownership.epoch;
    if (is_new_ownership) {
        take_ownership(runner, (struct ownership){sender, report->epoch});
    }
    if (report->epoch == runner->listing.ownership.epoch && runner_is_elsewhere(runner)) {
        runner->listing.status.tick = report->tick;
        runner->listing.status.players = report->players;
    }
    uv_mutex_unlock(&runner->lock);
    return is_new_ownership;
}

static bool note_extent(void *extent, const struct stored_room *stored, struct error *error)
{
    (void)error;
    *(struct stored_room *)extent = *stored;
    return true;
}

struct history *runner_open_shared_history(struct runner *runner, struct error *error)
{
    struct store *store = runner->services->store;
    struct cluster *cluster = runner->services->cluster;
    const int64_t id = runner->client.room_id;
    struct stored_room extent;
    bool is_found = store->leases->find_room(store, id, note_extent, &extent, error);
    if (is_found && cluster != NULL && extent.ownership.owner != 0 &&
        extent.ownership.owner != store->leases->node) {
        errands_settle(cluster_errands(cluster), extent.ownership.owner,
                       runner_listing(runner).record.name);
        is_found = store->leases->find_room(store, id, note_extent, &extent, error);
    }
    return is_found
               ? services_open_history(runner->services, id, extent.first_tick, extent.last_tick)
               : NULL;
}
