/* The inside of the registry, for registry.c and cluster/mirror.c. */
#pragma once

#include "host/rooms/registry.h"
#include "host/support/threads.h"

struct entry {
    char name[ROOM_NAME_SIZE];
    int64_t id;
    struct runner *runner;
    int visitors;
    bool is_open; /* if not, it is being made or deleted: it is not found, nor is its name free */
};

struct registry {
    struct services services;

    uv_mutex_t refreshing; /* guards the mark; it is taken before the lock */
    int64_t mark;

    uv_mutex_t lock; /* guards the rest */
    uv_cond_t visitor_left;
    struct entry **entries; /* by name */
    size_t count;
    size_t capacity;
    bool is_stopping;
};

/* The caller of these three holds the lock. */
struct entry *registry_entry(const struct registry *registry, const char *name);
struct entry *registry_insert(struct registry *registry, const char *name);
void registry_open_entry(struct registry *registry, struct entry *entry,
                         const struct stored_room *stored, const struct room_record *record);

/* For a visitor of a room that the store has deleted: departs, closes the room's connections and
   removes it, unless another is doing so. */
void registry_dismantle(struct registry *registry, struct entry *entry);
