#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "base/search.h"
#include "host/cluster/registry_sync.h"
#include "host/rooms/registry_state.h"
#include "net/log.h"
#include "room/journal.h"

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

struct entry *registry_entry(const struct registry *registry, const char *name)
{
    const size_t place = place_of(registry, name);
    struct entry *entry = place < registry->count ? registry->entries[place] : NULL;
    return entry != NULL && strcmp(entry->name, name) == 0 ? entry : NULL;
}

static struct entry *find_open(const struct registry *registry, const char *name)
{
    struct entry *entry = registry_entry(registry, name);
    return entry != NULL && entry->is_open ? entry : NULL;
}

struct entry *registry_insert(struct registry *registry, const char *name)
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

void registry_open_entry(struct registry *registry, struct entry *entry,
                         const struct stored_room *stored, const struct room_record *record)
{
    entry->id = stored->id;
    entry->runner = runner_create(&registry->services, stored, record);
    entry->is_open = true;
}

static bool add_stored(void *registry, const struct stored_room *stored, struct error *error)
{
    struct room_record record;
    if (!room_record_read(stored->record, &record, error)) {
        return FAIL_AT(error, "the stored record of room \"%s\"", stored->name);
    }
    registry_open_entry(registry, registry_insert(registry, stored->name), stored, &record);
    return true;
}

struct registry *registry_open(const struct room_policy *policy, const struct capacity *capacity,
                               struct store *store, struct error *error)
{
    struct registry *registry = allocate(1, sizeof *registry);
    registry->services.policy = *policy;
    registry->services.capacity = *capacity;
    registry->services.store = store;
    registry->services.saver = saver_start(store);
    must_succeed(uv_mutex_init(&registry->refreshing));
    must_succeed(uv_mutex_init(&registry->lock));
    must_succeed(uv_cond_init(&registry->visitor_left));
    if (!store->list_rooms(store, add_stored, registry, error)) {
        registry_stop(registry, error);
        registry_destroy(registry);
        return NULL;
    }
    return registry;
}

void registry_connect(struct registry *registry, struct net *net)
{
    registry->services.net = net;
}

void registry_appoint(struct registry *registry, struct steward *steward)
{
    registry->services.steward = steward;
}

void registry_join(struct registry *registry, struct cluster *cluster)
{
    registry->services.cluster = cluster;
}

bool registry_stop(struct registry *registry, struct error *error)
{
    uv_mutex_lock(&registry->lock);
    registry->is_stopping = true;
    for (size_t i = 0; i < registry->count; i++) {
        registry->entries[i]->is_open = false;
        runner_stop(registry->entries[i]->runner);
    }
    uv_mutex_unlock(&registry->lock);
    int unsaved = 0;
    for (size_t i = 0; i < registry->count; i++) {
        unsaved += !runner_destroy(registry->entries[i]->runner);
    }
    return unsaved == 0 ||
           FAIL(error, "not_saving", "the latest changes to %d room%s could not be saved", unsaved,
                unsaved == 1 ? "" : "s");
}

void registry_destroy(struct registry *registry)
{
    saver_stop(registry->services.saver);
    for (size_t i = 0; i < registry->count; i++) {
        free(registry->entries[i]);
    }
    free(registry->entries);
    uv_cond_destroy(&registry->visitor_left);
    uv_mutex_destroy(&registry->lock);
    uv_mutex_destroy(&registry->refreshing);
    free(registry);
}

const struct room_policy *registry_policy(const struct registry *registry)
{
    return &registry->services.policy;
}

const struct capacity *registry_capacity(const struct registry *registry)
{
    return &registry->services.capacity;
}

const struct services *registry_services(const struct registry *registry)
{
    return &registry->services;
}

size_t registry_count(struct registry *registry)
{
    uv_mutex_lock(&registry->lock);
    const size_t count = registry->count;
    uv_mutex_unlock(&registry->lock);
    return count;
}

static struct entry *claim_name(struct registry *registry, const char *name, struct error *error)
{
    const int most = registry->services.capacity.rooms;
    uv_mutex_lock(&registry->lock);
    const bool fits = (registry_entry(registry, name) == NULL ||
                       FAIL(error, "name_taken", "there is a room \"%s\" already", name)) &&
                      (registry->count < (size_t)most ||
                       FAIL(error, "server_full", "the server holds at most %d rooms", most));
    struct entry *entry = fits ? registry_insert(registry, name) : NULL;
    uv_mutex_unlock(&registry->lock);
    return entry;
}

bool registry_add(struct registry *registry, const struct room_record *record, struct world *world,
                  struct error *error)
{
    struct entry *entry = claim_name(registry, record->name, error);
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
    struct store *store = registry->services.store;
    const bool is_added = store->add_room(store, &stored, first, error);
    if (is_added) {
        uv_mutex_lock(&registry->lock);
        registry_open_entry(registry, entry, &stored, record);
        uv_mutex_unlock(&registry->lock);
        mirror_announce(registry);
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

/* The entry lasts until depart(). */
static struct entry *arrive(struct registry *registry, const char *name, struct error *error)
{
    uv_mutex_lock(&registry->lock);
    struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        entry->visitors++;
    } else {
        fail_unknown_room(name, error);
    }
    uv_mutex_unlock(&registry->lock);
    return entry;
}

static void depart(struct registry *registry, struct entry *entry)
{
    uv_mutex_lock(&registry->lock);
    entry->visitors--;
    uv_cond_broadcast(&registry->visitor_left);
    uv_mutex_unlock(&registry->lock);
}

/* Departs, and waits for the other visitors to. False if one of them has closed it first. */
static bool close_entry(struct registry *registry, struct entry *entry)
{
    uv_mutex_lock(&registry->lock);
    const bool is_first = entry->is_open;
    entry->is_open = false;
    entry->visitors--;
    uv_cond_broadcast(&registry->visitor_left);
    while (is_first && entry->visitors > 0) {
        uv_cond_wait(&registry->visitor_left, &registry->lock);
    }
    uv_mutex_unlock(&registry->lock);
    return is_first;
}

void registry_dismantle(struct registry *registry, struct entry *entry)
{
    if (close_entry(registry, entry)) {
        const struct error error = {"room_deleted", "a host deleted this room"};
        runner_destroy(entry->runner);
        services_send_one(&registry->services, closing_message(entry->name, 0, CLOSE_GONE, &error));
        log_line(LOG_LEVEL_INFO, "room \"%s\" was deleted", entry->name);
        remove_entry(registry, entry);
    }
}

/* The store goes first: if it fails, the room plays on. */
bool registry_delete(struct registry *registry, const char *name, struct error *error)
{
    struct store *store = registry->services.store;
    struct entry *entry = arrive(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    if (!store->delete_room(store, entry->id, error)) {
        depart(registry, entry);
        return FAIL_AT(error, "room \"%s\" could not be deleted", name);
    }
    registry_dismantle(registry, entry);
    mirror_announce(registry);
    return true;
}

bool registry_post(struct registry *registry, struct message *message)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, message->room);
    const bool is_open = entry != NULL;
    /* A stopping server closes every connection itself, with a code that invites it back. */
    const bool is_gone = !is_open && !registry->is_stopping;
    const bool has_room = !is_open || runner_post(entry->runner, message);
    uv_mutex_unlock(&registry->lock);
    if (is_gone) {
        struct error error;
        fail_unknown_room(message->room, &error);
        services_refuse(&registry->services, message, CLOSE_GONE, &error);
    }
    if (!is_open) {
        free(message);
    }
    return has_room;
}

bool registry_visit(struct registry *registry, const char *name,
                    void (*visit)(struct room *room, void *context), void *context,
                    struct error *error)
{
    struct entry *entry = arrive(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    const bool is_visited = runner_visit(entry->runner, visit, context, error);
    depart(registry, entry);
    return is_visited;
}

bool registry_amend(struct registry *registry, const char *name,
                    void (*amend)(struct room *room, void *context), void *context, bool *is_saved,
                    struct error *error)
{
    struct entry *entry = arrive(registry, name, error);
    if (entry == NULL) {
        return false;
    }
    const bool is_amended = runner_amend(entry->runner, amend, context, is_saved, error);
    depart(registry, entry);
    if (is_amended && *is_saved) {
        mirror_announce(registry);
    }
    return is_amended;
}

struct history *registry_open_history(struct registry *registry, const char *name,
                                      struct error *error)
{
    struct entry *entry = arrive(registry, name, error);
    if (entry == NULL) {
        return NULL;
    }
    struct history *history = runner_open_history(entry->runner, error);
    depart(registry, entry);
    return history;
}

void registry_settle(struct registry *registry, const char *name)
{
    struct error ignored;
    struct entry *entry = arrive(registry, name, &ignored);
    if (entry != NULL) {
        runner_settle(entry->runner);
        depart(registry, entry);
    }
}

bool registry_find(struct registry *registry, const char *name, struct room_listing *listing)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        *listing = runner_listing(entry->runner);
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
        listings[i] = runner_listing(open[i]->runner);
    }
    uv_mutex_unlock(&registry->lock);
    free(open);
    return listings;
}
