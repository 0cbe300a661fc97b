#include "host/cluster/registry_sync.h"

#include "base/memory.h"
#include "host/cluster/packets.h"
#include "host/support/threads.h"
#include "net/log.h"

struct registry_sync {
    struct registry *registry;

    uv_mutex_t lock; /* guards the rest; it is taken before the registry's */
    int64_t mark;
    bool is_complete; /* the present refresh has taken in every change so far */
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

static bool take_change(void *context, const struct stored_room *stored, struct error *error)
{
    struct registry_sync *sync = context;
    struct room_record record;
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
    struct store_news news = {.mark = sync->mark};
    sync->is_complete = true;
    if (store->leases->list_changes(store, &news, take_change, sync, &ignored) &&
        sync->is_complete) {
        sync->mark = news.mark;
    }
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
