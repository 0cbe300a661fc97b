#include "host/rooms/registry.h"

#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"
#include "host/support/threads.h"
#include "net/log.h"
#include "room/journal.h"

struct entry {
    char name[ROOM_NAME_SIZE];
    int64_t id;
    struct hosted_room *hosted;
    int users;    /* threads that are using it without the lock */
    bool is_open; /* if not, it is being made or deleted: it is not found, nor is its name free */
};

struct registry {
    struct resources resources;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t entry_released;
    struct entry **entries; /* by name */
    size_t count;
    size_t capacity;
    bool is_stopping;
};

static bool is_entry_before(const void *slot, const void *name)
{
    return strcmp((*(struct entry *const *)slot)->name, name) < 0;
}

/* Where the entry of this name is, or would go. */
static size_t place_of(const struct registry *registry, const char *name)
{
    return count_before(name, registry->entries, registry->count, sizeof(struct entry *),
                        is_entry_before);
}

static struct entry *find_entry(const struct registry *registry, const char *name)
{
    const size_t place = place_of(registry, name);
    struct entry *entry = place < registry->count ? registry->entries[place] : NULL;
    return entry != NULL && strcmp(entry->name, name) == 0 ? entry : NULL;
}

static struct entry *find_open(const struct registry *registry, const char *name)
{
    struct entry *entry = find_entry(registry, name);
    return entry != NULL && entry->is_open ? entry : NULL;
}

static struct entry *insert_entry(struct registry *registry, const char *name)
{
    struct entry *entry = allocate(1, sizeof *entry);
    snprintf(entry->name, sizeof entry->name, "%s", name);
    const size_t place = place_of(registry, name);
    registry->entries = reserve(registry->entries, &registry->capacity, registry->count + 1,
                                sizeof(struct entry *));
    struct entry **slot = &registry->entries[place];
    memmove(slot + 1, slot, (registry->count++ - place) * sizeof(struct entry *));
    return *slot = entry;
}

static void remove_entry(struct registry *registry, struct entry *entry)
{
    uv_mutex_lock(&registry->lock);
    const size_t place = place_of(registry, entry->name);
    struct entry **slot = &registry->entries[place];
    memmove(slot, slot + 1, (--registry->count - place) * sizeof(struct entry *));
    uv_mutex_unlock(&registry->lock);
    free(entry);
}

static void open_entry(struct registry *registry, struct entry *entry,
                       const struct stored_room *stored, const struct room_record *record)
{
    entry->id = stored->id;
    entry->hosted = hosted_room_create(&registry->resources, stored, record);
    entry->is_open = true;
}

static bool add_stored(void *registry, const struct stored_room *stored, struct error *error)
{
    struct room_record record;
    if (!room_record_read(stored->record, &record, error)) {
        return FAIL_AT(error, "the stored record of room \"%s\"", stored->name);
    }
    open_entry(registry, insert_entry(registry, stored->name), stored, &record);
    return true;
}

struct registry *registry_open(const struct room_policy *policy, const struct capacity *capacity,
                               struct store *store, struct error *error)
{
    struct registry *registry = allocate(1, sizeof *registry);
    registry->resources.policy = *policy;
    registry->resources.capacity = *capacity;
    registry->resources.store = store;
    registry->resources.governor = governor_create(uv_hrtime());
    registry->resources.saver = saver_start(store, uv_hrtime);
    must_succeed(uv_mutex_init(&registry->lock));
    must_succeed(uv_cond_init(&registry->entry_released));
    if (!store->list_rooms(store, add_stored, registry, error)) {
        registry_stop(registry, error);
        registry_destroy(registry);
        return NULL;
    }
    return registry;
}

void registry_connect(struct registry *registry, struct net *net)
{
    struct resources *resources = &registry->resources;
    resources->net = net;
    resources->write_limits = write_limits_of(net_quotas(net), resources->store);
    resources->policy.write_meter = &resources->write_limits.meter;
}

void registry_set_peers(struct registry *registry, struct peers *peers)
{
    registry->resources.peers = peers;
}

static void publish_changes(const struct registry *registry)
{
    struct peers *peers = registry->resources.peers;
    if (peers != NULL) {
        peers->publish_changes(peers);
    }
}

void registry_interrupt(struct registry *registry)
{
    registry->resources.is_interrupted = true;
}

bool registry_stop(struct registry *registry, struct error *error)
{
    uv_mutex_lock(&registry->lock);
    registry->is_stopping = true;
    for (size_t i = 0; i < registry->count; i++) {
        registry->entries[i]->is_open = false;
        hosted_room_stop(registry->entries[i]->hosted);
    }
    uv_mutex_unlock(&registry->lock);
    int unsaved = 0;
    for (size_t i = 0; i < registry->count; i++) {
        unsaved += !hosted_room_destroy(registry->entries[i]->hosted);
    }
    return unsaved == 0 ||
           FAIL(error, "not_saving", "the latest changes to %d room%s could not be saved", unsaved,
                unsaved == 1 ? "" : "s");
}

void registry_destroy(struct registry *registry)
{
    saver_stop(registry->resources.saver);
    governor_destroy(registry->resources.governor);
    for (size_t i = 0; i < registry->count; i++) {
        free(registry->entries[i]);
    }
    free(registry->entries);
    uv_cond_destroy(&registry->entry_released);
    uv_mutex_destroy(&registry->lock);
    free(registry);
}

const struct room_policy *registry_policy(const struct registry *registry)
{
    return &registry->resources.policy;
}

const struct capacity *registry_capacity(const struct registry *registry)
{
    return &registry->resources.capacity;
}

const struct resources *registry_resources(const struct registry *registry)
{
    return &registry->resources;
}

size_t registry_count(struct registry *registry)
{
    uv_mutex_lock(&registry->lock);
    const size_t count = registry->count;
    uv_mutex_unlock(&registry->lock);
    return count;
}

static struct entry *reserve_name(struct registry *registry, const char *name, struct error *error)
{
    const int most = registry->resources.capacity.rooms;
    uv_mutex_lock(&registry->lock);
    const bool fits = (find_entry(registry, name) == NULL ||
                       FAIL(error, "name_taken", "there is a room \"%s\" already", name)) &&
                      (registry->count < (size_t)most ||
                       FAIL(error, "server_full", "the server holds at most %d rooms", most));
    struct entry *entry = fits ? insert_entry(registry, name) : NULL;
    uv_mutex_unlock(&registry->lock);
    return entry;
}

bool registry_add(struct registry *registry, const struct room_record *record, struct world *world,
                  const char *payer, struct error *error)
{
    struct entry *entry = reserve_name(registry, record->name, error);
    if (entry == NULL) {
        world_destroy(world);
        return false;
    }
    /* Nobody joins this one: it only makes the first batch, from which the room is later loaded. */
    struct room *room = room_create(record, registry_policy(registry), &(struct secret){0}, world);
    struct batch *first = journal_take_batch(room);
    room_destroy(room);
    struct buffer text = {0};
    room_record_write(&text, record);
    struct stored_room stored = {.name = record->name, .record = buffer_bytes(&text)};
    struct store *store = registry->resources.store;
    const bool is_added = store->add_room(store, &stored, first, error);
    if (is_added) {
        const struct write_meter *meter = registry_policy(registry)->write_meter;
        if (meter != NULL) {
            meter->charge(meter, snapshot_kind_of(record), payer, (int64_t)stored.snapshot_bytes);
        }
        uv_mutex_lock(&registry->lock);
        open_entry(registry, entry, &stored, record);
        uv_mutex_unlock(&registry->lock);
        publish_changes(registry);
        log_line(LOG_LEVEL_INFO, "room \"%s\" was made, of %dx%d cells", record->name,
                 record->width, record->height);
    } else {
        error_prefix(error, "room \"%s\" could not be saved", record->name);
        remove_entry(registry, entry);
    }
    batch_release(first);
    buffer_free(&text);
    return is_added;
}

bool fail_unknown_room(const char *name, struct error *error)
{
    /* A name from a URL can hold any bytes, and JSON takes only UTF-8. */
    if (!room_name_is_valid(name)) {
        return FAIL(error, "unknown_room", "a room's name is 1 to %d of a-z, 0-9 and -",
                    ROOM_NAME_SIZE - 1);
    }
    return FAIL(error, "unknown_room", "there is no room \"%s\"", name);
}

/* The entry lasts until release_entry(). */
static struct entry *acquire_entry(struct registry *registry, const char *name, struct error *error)
{
    uv_mutex_lock(&registry->lock);
    struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        entry->users++;
    } else {
        fail_unknown_room(name, error);
    }
    uv_mutex_unlock(&registry->lock);
    return entry;
}

static void release_entry(struct registry *registry, struct entry *entry)
{
    uv_mutex_lock(&registry->lock);
    entry->users--;
    uv_cond_broadcast(&registry->entry_released);
    uv_mutex_unlock(&registry->lock);
}

/* Releases it, and waits for the other users to. False if one of them has closed it first. */
static bool close_entry(struct registry *registry, struct entry *entry)
{
    uv_mutex_lock(&registry->lock);
    const bool is_first = entry->is_open;
    entry->is_open = false;
    entry->users--;
    uv_cond_broadcast(&registry->entry_released);
    while (is_first && entry->users > 0) {
        uv_cond_wait(&registry->entry_released, &registry->lock);
    }
    uv_mutex_unlock(&registry->lock);
    return is_first;
}

/* For a user of a room that the store has deleted: releases the entry, closes the room's
 * connections and removes it, unless another is doing so. */
static void remove_deleted(struct registry *registry, struct entry *entry)
{
    if (close_entry(registry, entry)) {
        const struct error error = {"room_deleted", "a host deleted this room"};
        hosted_room_destroy(entry->hosted);
        resources_send_one(&registry->resources,
                           closing_message(entry->name, 0, CLOSE_GONE, &error));
        log_line(LOG_LEVEL_INFO, "room \"%s\" was deleted", entry->name);
        remove_entry(registry, entry);
    }
}

/* The store goes first: if it fails, the room plays on. */
bool registry_delete(struct registry *registry, const char *name, struct error *error)
{
    struct store *store = registry->resources.store;
    struct entry *entry = acquire_entry(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    if (!store->delete_room(store, entry->id, error)) {
        release_entry(registry, entry);
        return FAIL_AT(error, "room \"%s\" could not be deleted", name);
    }
    remove_deleted(registry, entry);
    publish_changes(registry);
    return true;
}

bool registry_post(struct registry *registry, struct message *message)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, message->room);
    const bool is_open = entry != NULL;
    /* A stopping server closes every connection itself, with a code that invites it back. */
    const bool is_gone = !is_open && !registry->is_stopping;
    const bool keeps_up = !is_open || hosted_room_post(entry->hosted, message);
    uv_mutex_unlock(&registry->lock);
    if (is_gone) {
        struct error error;
        fail_unknown_room(message->room, &error);
        resources_refuse(&registry->resources, message, CLOSE_GONE, &error);
    }
    if (!is_open) {
        free(message);
    }
    return keeps_up;
}

bool registry_inspect(struct registry *registry, const char *name, room_action *inspect,
                      void *context, struct error *error)
{
    struct entry *entry = acquire_entry(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    const bool is_inspected = hosted_room_inspect(entry->hosted, inspect, context, error);
    release_entry(registry, entry);
    return is_inspected;
}

bool registry_change(struct registry *registry, const char *name, room_action *change,
                     void *context, bool *is_saved, struct error *error)
{
    struct entry *entry = acquire_entry(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    const bool is_changed = hosted_room_change(entry->hosted, change, context, is_saved, error);
    release_entry(registry, entry);
    if (is_changed && *is_saved) {
        publish_changes(registry);
    }
    return is_changed;
}

struct history *registry_open_history(struct registry *registry, const char *name,
                                      struct error *error)
{
    struct entry *entry = acquire_entry(registry, name, error);
    if (entry == NULL) {
        return NULL;
    }
    struct history *history = hosted_room_open_history(entry->hosted, error);
    release_entry(registry, entry);
    return history;
}

void registry_save(struct registry *registry, const char *name)
{
    struct error ignored;
    struct entry *entry = acquire_entry(registry, name, &ignored);
    if (entry != NULL) {
        hosted_room_save(entry->hosted);
        release_entry(registry, entry);
    }
}

bool registry_find(struct registry *registry, const char *name, struct room_listing *listing)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        *listing = room_tracker_listing(hosted_room_tracker(entry->hosted));
    }
    uv_mutex_unlock(&registry->lock);
    return entry != NULL;
}

static int compare_ids(const void *a, const void *b)
{
    const int64_t first = (*(struct entry *const *)a)->id;
    const int64_t second = (*(struct entry *const *)b)->id;
    return (first > second) - (first < second);
}

struct room_listing *registry_list(struct registry *registry, size_t *count)
{
    *count = 0;
    uv_mutex_lock(&registry->lock);
    struct entry **open = allocate(registry->count + 1, sizeof(struct entry *));
    for (size_t i = 0; i < registry->count; i++) {
        if (registry->entries[i]->is_open) {
            open[(*count)++] = registry->entries[i];
        }
    }
    qsort(open, *count, sizeof(struct entry *), compare_ids);
    struct room_listing *listings = allocate(*count + 1, sizeof *listings);
    for (size_t i = 0; i < *count; i++) {
        listings[i] = room_tracker_listing(hosted_room_tracker(open[i]->hosted));
    }
    uv_mutex_unlock(&registry->lock);
    free(open);
    return listings;
}

bool registry_take_stored(struct registry *registry, const struct stored_room *stored,
                          const struct room_record *record)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_entry(registry, stored->name);
    const bool is_known = entry != NULL && entry->is_open && entry->id == stored->id;
    if (is_known) {
        room_tracker_take_stored(hosted_room_tracker(entry->hosted), stored, record);
    } else if (entry == NULL) {
        open_entry(registry, insert_entry(registry, stored->name), stored, record);
    }
    uv_mutex_unlock(&registry->lock);
    resources_tell_ownership(&registry->resources, stored->name, stored->ownership);
    return is_known || entry == NULL;
}

void registry_forget(struct registry *registry, int64_t room_id)
{
    struct entry *entry = NULL;
    uv_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->count && entry == NULL; i++) {
        if (registry->entries[i]->is_open && registry->entries[i]->id == room_id) {
            entry = registry->entries[i];
            entry->users++;
        }
    }
    uv_mutex_unlock(&registry->lock);
    if (entry != NULL) {
        remove_deleted(registry, entry);
    }
}

void registry_make_reports(struct registry *registry,
                           void (*take)(void *context, const char *name,
                                        const struct room_report *report),
                           void *context)
{
    uv_mutex_lock(&registry->lock);
    for (size_t i = 0; i < registry->count; i++) {
        const struct entry *entry = registry->entries[i];
        struct room_report report;
        if (entry->is_open &&
            room_tracker_make_report(hosted_room_tracker(entry->hosted), &report)) {
            take(context, entry->name, &report);
        }
    }
    uv_mutex_unlock(&registry->lock);
}

void registry_take_report(struct registry *registry, const char *name, uint64_t sender,
                          const struct room_report *report)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, name);
    const bool has_moved = entry != NULL && room_tracker_take_report(
                                                hosted_room_tracker(entry->hosted), sender, report);
    uv_mutex_unlock(&registry->lock);
    if (has_moved) {
        resources_tell_ownership(&registry->resources, name,
                                 (struct ownership){sender, report->epoch});
    }
}
