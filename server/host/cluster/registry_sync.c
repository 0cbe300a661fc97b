#include "host/cluster/registry_sync.h"

#include "base/memory.h"
#include "base/search.h"
#include "host/cluster/packets.h"
#include "host/support/threads.h"
#include "net/log.h"

/* Even a quiet room writes sooner than this, and its owner then puts back what the store lacks. */
static const uint64_t owner_patience_ns = 15000000000;

struct registry_sync {
    struct registry *registry;

    uv_mutex_t lock; /* guards the rest; it is taken before the registry's */
    int64_t mark;
    bool is_complete; /* the present refresh has taken in every change so far */
    int reconnections;
    uint64_t reconnected_ns;

    /* While a refresh lists every room: those that this node knew before, by id. */
    struct room_listing *known;
    bool *is_stored;
    size_t known_count;
};

struct registry_sync *registry_sync_create(struct registry *registry)
{
    struct registry_sync *sync = allocate(1, sizeof *sync);
    sync->registry = registry;
    must_succeed(uv_mutex_init(&sync->lock));
    return sync;
}

void registry_sync_destroy(struct registry_sync *sync)
{
    uv_mutex_destroy(&sync->lock);
    free(sync);
}

static bool is_listed_before(const void *listing, const void *id)
{
    return ((const struct room_listing *)listing)->id < *(const int64_t *)id;
}

/* A store that has lost a claim or a release would otherwise leave the room to the wrong node, and
   honour keys that were revoked under that ownership. */
static bool compare_with_known(struct registry_sync *sync, const struct stored_room *stored,
                               struct error *error)
{
    const size_t place = count_before(&stored->id, sync->known, sync->known_count,
                                      sizeof *sync->known, is_listed_before);
    if (place == sync->known_count || sync->known[place].id != stored->id) {
        return true;
    }
    sync->is_stored[place] = true;
    const struct room_listing *known = &sync->known[place];
    if (known->ownership.epoch <= stored->ownership.epoch) {
        return true;
    }
    struct store *store = registry_resources(sync->registry)->store;
    struct buffer record = {0};
    room_record_write(&record, &known->record);
    const bool is_restored =
        store->leases->restore(store, known->id, known->ownership, buffer_bytes(&record), error);
    buffer_free(&record);
    return is_restored;
}

/* Only a node that runs a room has the world with which to store it again. */
static void forget_lost_rooms(struct registry_sync *sync, uint64_t node)
{
    const bool is_late = uv_hrtime() - sync->reconnected_ns > owner_patience_ns;
    for (size_t i = 0; i < sync->known_count; i++) {
        const struct room_listing *room = &sync->known[i];
        if (sync->is_stored[i]) {
            continue;
        }
        if (room->status.is_loaded && (room->ownership.owner == node || !is_late)) {
            sync->is_complete = false;
        } else {
            log_line(LOG_LEVEL_WARNING,
                     "the store has lost all of room \"%s\", as after a failover",
                     room->record.name);
            registry_forget(sync->registry, room->id);
        }
    }
}

static bool take_change(void *context, const struct stored_room *stored, struct error *error)
{
    struct registry_sync *sync = context;
    struct room_record record;
    sync->is_complete &= compare_with_known(sync, stored, error);
    if (stored->name == NULL) {
        registry_forget(sync->registry, stored->id);
    } else if (room_record_read(stored->record, &record, error)) {
        sync->is_complete &= registry_take_stored(sync->registry, stored, &record);
    } else {
        log_line(LOG_LEVEL_ERROR, "the stored record of room \"%s\": %s", stored->name,
                 error->message);
    }
    return true;
}

int registry_sync_refresh(struct registry_sync *sync)
{
    struct store *store = registry_resources(sync->registry)->store;
    struct error ignored; /* the lease's renewal reports a store that is away */
    uv_mutex_lock(&sync->lock);
    const int reconnections = store->leases->count_reconnections(store);
    if (reconnections != sync->reconnections) {
        sync->reconnections = reconnections;
        sync->reconnected_ns = uv_hrtime();
        sync->mark = 0;
    }
    sync->known_count = 0;
    sync->known = sync->mark == 0 ? registry_list(sync->registry, &sync->known_count) : NULL;
    sync->is_stored = allocate(sync->known_count + 1, sizeof *sync->is_stored);
    sync->is_complete = true;
    struct store_news news = {.mark = sync->mark};
    if (store->leases->list_changes(store, &news, take_change, sync, &ignored)) {
        forget_lost_rooms(sync, store->leases->node);
        sync->mark = sync->is_complete ? news.mark : sync->mark;
    }
    free(sync->known);
    free(sync->is_stored);
    uv_mutex_unlock(&sync->lock);
    return news.peer_count;
}

static void put_report(void *packet, const char *name, const struct room_report *report)
{
    put_string(packet, name);
    put_varint(packet, report->epoch);
    put_varint(packet, report->tick);
    put_varint(packet, (uint64_t)report->players);
}

void registry_sync_send_reports(struct registry_sync *sync, struct relay *relay)
{
    struct buffer packet = {0};
    put_u8(&packet, PACKET_REPORT);
    registry_make_reports(sync->registry, put_report, &packet);
    if (packet.size > 1) {
        relay_send(relay, ALL_OTHER_NODES, buffer_bytes(&packet));
    }
    buffer_free(&packet);
}

void registry_sync_take_reports(struct registry_sync *sync, uint64_t sender, struct bytes reports)
{
    for (struct reader reader = {.rest = reports}; reader.rest.size > 0 && !reader.failed;) {
        char name[ROOM_NAME_SIZE];
        get_string(&reader, name, sizeof name);
        struct room_report it = {.epoch = get_varint(&reader)};
        it.tick = get_varint(&reader);
        it.players = get_at_most(&reader, MAX_PLAYERS + HOST_SEATS);
        if (!reader.failed) {
            registry_take_report(sync->registry, name, sender, &it);
        }
    }
}
