#include "host/registry.h"

#include <sodium.h>
#include <string.h>

#include "base/memory.h"
#include "host/threads.h"

enum { MAX_ROOMS = 1000, MAX_TOTAL_CELLS = 1 << 28 };

struct entry {
    struct entry *next;
    struct room_record record;
    struct runner *runner;
    int visitors;
    bool is_closing; /* it is found no more, and its name is not yet free */
};

struct registry {
    struct room_policy policy;
    struct net *net;
    uv_mutex_t lock; /* guards the entries */
    uv_cond_t visitor_left;
    struct entry *entries;
    bool is_stopping;
};

struct registry *registry_create(const struct room_policy *policy)
{
    struct registry *registry = allocate(1, sizeof *registry);
    registry->policy = *policy;
    must_succeed(uv_mutex_init(&registry->lock));
    must_succeed(uv_cond_init(&registry->visitor_left));
    return registry;
}

void registry_connect(struct registry *registry, struct net *net)
{
    registry->net = net;
}

void registry_stop(struct registry *registry)
{
    uv_mutex_lock(&registry->lock);
    registry->is_stopping = true;
    for (struct entry *it = registry->entries; it != NULL; it = it->next) {
        it->is_closing = true;
    }
    uv_mutex_unlock(&registry->lock);
    for (struct entry *it = registry->entries; it != NULL; it = it->next) {
        runner_stop(it->runner);
    }
}

void registry_destroy(struct registry *registry)
{
    while (registry->entries != NULL) {
        struct entry *entry = registry->entries;
        registry->entries = entry->next;
        free(entry);
    }
    uv_cond_destroy(&registry->visitor_left);
    uv_mutex_destroy(&registry->lock);
    free(registry);
}

const struct room_policy *registry_policy(const struct registry *registry)
{
    return &registry->policy;
}

/* The link that points to the entry of this name, or else the one at the list's end. */
static struct entry **link_to(struct registry *registry, const char *name)
{
    struct entry **link = &registry->entries;
    while (*link != NULL && strcmp((*link)->record.name, name) != 0) {
        link = &(*link)->next;
    }
    return link;
}

static struct entry *find_open(struct registry *registry, const char *name)
{
    struct entry *entry = *link_to(registry, name);
    return entry != NULL && !entry->is_closing ? entry : NULL;
}

static bool check_space(const struct registry *registry, const struct room_record *record,
                        struct error *error)
{
    int rooms = 1;
    int64_t cells = (int64_t)record->width * record->height;
    for (const struct entry *it = registry->entries; it != NULL; it = it->next) {
        rooms++;
        cells += (int64_t)it->record.width * it->record.height;
    }
    return (rooms <= MAX_ROOMS && cells <= MAX_TOTAL_CELLS) ||
           FAIL(error, "server_full", "the server holds at most %d rooms, of %d cells in all",
                MAX_ROOMS, MAX_TOTAL_CELLS);
}

static struct runner *start_room(struct registry *registry, const struct room_record *record,
                                 struct world *world, struct error *error)
{
    struct secret secret;
    randombytes_buf(&secret, sizeof secret);
    struct room *room = room_create(record, &registry->policy, &secret, world);
    return runner_start(room, registry->net, error);
}

bool registry_add(struct registry *registry, const struct room_record *record, struct world *world,
                  struct error *error)
{
    uv_mutex_lock(&registry->lock);
    struct entry **link = link_to(registry, record->name);
    const bool fits =
        *link == NULL ? check_space(registry, record, error)
                      : FAIL(error, "name_taken", "there is a room \"%s\" already", record->name);
    struct runner *runner = fits ? start_room(registry, record, world, error) : NULL;
    if (runner != NULL) {
        *link = allocate(1, sizeof **link);
        **link = (struct entry){.record = *record, .runner = runner};
    }
    uv_mutex_unlock(&registry->lock);
    if (!fits) {
        world_destroy(world);
    }
    return runner != NULL;
}

static void send_close(struct registry *registry, const char *name, uint64_t connection,
                       const struct error *error)
{
    struct message_list messages = {0};
    message_list_add(&messages, closing_message(name, connection, CLOSE_GONE, error));
    net_send(registry->net, &messages);
}

bool registry_delete(struct registry *registry, const char *name)
{
    uv_mutex_lock(&registry->lock);
    struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        entry->is_closing = true;
        while (entry->visitors > 0) {
            uv_cond_wait(&registry->visitor_left, &registry->lock);
        }
    }
    uv_mutex_unlock(&registry->lock);
    if (entry == NULL) {
        return false;
    }
    runner_stop(entry->runner);
    send_close(registry, name, 0, &(struct error){"room_deleted", "a host deleted this room"});
    uv_mutex_lock(&registry->lock);
    *link_to(registry, name) = entry->next;
    uv_mutex_unlock(&registry->lock);
    free(entry);
    return true;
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

bool registry_post(struct registry *registry, struct message *message)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, message->room);
    const bool is_open = entry != NULL;
    /* A stopping server closes every connection itself, with a code that invites it back. */
    const bool is_gone = !is_open && !registry->is_stopping;
    const bool has_room = !is_open || runner_post(entry->runner, message);
    uv_mutex_unlock(&registry->lock);
    if (is_gone && message->kind == MESSAGE_HELLO) {
        struct error error;
        fail_unknown_room(message->room, &error);
        send_close(registry, message->room, message->connection, &error);
    }
    if (!is_open) {
        free(message);
    }
    return has_room;
}

bool registry_visit(struct registry *registry, const char *name,
                    void (*visit)(struct room *room, void *context), void *context)
{
    uv_mutex_lock(&registry->lock);
    struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        entry->visitors++;
        uv_mutex_unlock(&registry->lock);
        runner_visit(entry->runner, visit, context);
        uv_mutex_lock(&registry->lock);
        entry->visitors--;
        uv_cond_broadcast(&registry->visitor_left);
    }
    uv_mutex_unlock(&registry->lock);
    return entry != NULL;
}

static struct room_listing listing_of(const struct entry *entry)
{
    return (struct room_listing){entry->record, runner_status(entry->runner)};
}

bool registry_find(struct registry *registry, const char *name, struct room_listing *listing)
{
    uv_mutex_lock(&registry->lock);
    const struct entry *entry = find_open(registry, name);
    if (entry != NULL) {
        *listing = listing_of(entry);
    }
    uv_mutex_unlock(&registry->lock);
    return entry != NULL;
}

struct room_listing *registry_list(struct registry *registry, size_t *count)
{
    struct room_listing *listings = NULL;
    size_t capacity = 0;
    *count = 0;
    uv_mutex_lock(&registry->lock);
    for (const struct entry *it = registry->entries; it != NULL; it = it->next) {
        if (!it->is_closing) {
            listings = reserve(listings, &capacity, *count + 1, sizeof *listings);
            listings[(*count)++] = listing_of(it);
        }
    }
    uv_mutex_unlock(&registry->lock);
    return listings;
}
