#include "host/cluster/registry_sync.h"

#include "host/cluster/cluster.h"
#include "host/rooms/registry_state.h"
#include "net/log.h"

struct refresh {
    struct registry *registry;
    bool is_complete;
};

static void forget_room(struct registry *registry, int64_t id)
{
    struct entry *entry = NULL;
    uv_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->count && entry == NULL; i++) {
        if (registry->entries[i]->is_open && registry->entries[i]->id == id) {
            entry = registry->entries[i];
            entry->visitors++;
        }
    }
    uv_mutex_unlock(&registry->lock);
    if (entry != NULL) {
        registry_dismantle(registry, entry);
    }
}

static bool take_change(void *context, const struct stored_room *stored, struct error *error)
{
    struct refresh *refresh = context;
    struct registry *registry = refresh->registry;
    struct room_record record;
    if (stored->name == NULL) {
        forget_room(registry, stored->id);
        return true;
    }
    if (!room_record_read(stored->record, &record, error)) {
        log_line(LOG_LEVEL_ERROR, "the stored record of room \"%s\": %s", stored->name,
                 error->message);
        return true;
    }
    uv_mutex_lock(&registry->lock);
    struct entry *entry = registry_entry(registry, stored->name);
    if (entry == NULL) {
        registry_open_entry(registry, registry_insert(registry, stored->name), stored, &record);
    } else if (entry->is_open && entry->id == stored->id) {
        runner_adopt(entry->runner, stored, &record);
    } else {
        refresh->is_complete = false; /* this node is making or deleting a room of that name */
    }
    uv_mutex_unlock(&registry->lock);
    services_tell_ownership(&registry->services, stored->name, stored->ownership);
    return true;
}

int mirror_refresh(struct registry *registry)
{
    struct store *store = registry->services.store;
    struct refresh refresh = {registry, true};
    struct error ignored; /* the steward reports a store that is away */
    uv_mutex_lock(&registry->refreshing);
    struct store_news news = {.mark = registry->mark};
    if (store->leases->list_changes(store, &news, take_change, &refresh, &ignored) &&
        refresh.is_complete) {
        registry->mark = news.mark;
    }
    uv_mutex_unlock(&registry->refreshing);
    return news.peer_count;
}

void mirror_announce(struct registry *registry)
{
    if (registry->services.cluster != NULL) {
        errands_announce(cluster_errands(registry->services.cluster), mirror_refresh(registry));
    }
}

void mirror_send_report(struct registry *registry)
{
    struct buffer packet = {0};
    put_u8(&packet, PACKET_REPORT);
    uv_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->count; i++) {
        const struct entry *entry = registry->entries[i];
        struct room_report report;
        if (entry->is_open && runner_make_report(entry->runner, &report)) {
            put_string(&packet, entry->name);
            put_varint(&packet, report.epoch);
            put_varint(&packet, report.tick);
            put_varint(&packet, (uint64_t)report.players);
        }
    }
    uv_mutex_unlock(&registry->lock);
    if (packet.size > 1) {
        relay_send(cluster_relay(registry->services.cluster), ALL_OTHER_NODES,
                   buffer_bytes(&packet));
    }
    buffer_free(&packet);
}

void mirror_hear_report(struct registry *registry, uint64_t sender, struct bytes report)
{
    for (struct reader reader = {.rest = report}; reader.rest.size > 0 && !reader.failed;) {
        char name[ROOM_NAME_SIZE];
        get_string(&reader, name, sizeof name);
        struct room_report it = {.epoch = get_varint(&reader)};
        it.tick = get_varint(&reader);
        it.players = get_at_most(&reader, MAX_PLAYERS + HOST_SEATS);
        uv_mutex_lock(&registry->lock);
        const struct entry *entry = reader.failed ? NULL : registry_entry(registry, name);
        const bool has_moved =
            entry != NULL && entry->is_open && runner_hear_report(entry->runner, sender, &it);
        uv_mutex_unlock(&registry->lock);
        if (has_moved) {
            services_tell_ownership(&registry->services, name,
                                    (struct ownership){sender, it.epoch});
        }
    }
}
