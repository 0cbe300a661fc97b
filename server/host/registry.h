/* The server's rooms, by name. Any thread may call these. */
#pragma once

#include "host/runner.h"

struct registry;

struct registry *registry_create(const struct room_policy *policy);

/* Rooms speak through `net`. Call it once, before adding any. */
void registry_connect(struct registry *registry, struct net *net);

/* Stops every room. Nobody else may be adding, deleting or visiting. */
void registry_stop(struct registry *registry);
void registry_destroy(struct registry *registry);

const struct room_policy *registry_policy(const struct registry *registry);

/* Takes the world. Fails with "name_taken" or "server_full". */
bool registry_add(struct registry *registry, const struct room_record *record, struct world *world,
                  struct error *error);

/* Closes the room's connections and removes it. False if there is no such room. */
bool registry_delete(struct registry *registry, const char *name);

/* Takes the message. False if its sender should hold off. */
bool registry_post(struct registry *registry, struct message *message);

/* runner_visit() for the room of this name. False if there is none. */
bool registry_visit(struct registry *registry, const char *name,
                    void (*visit)(struct room *room, void *context), void *context);

struct room_listing {
    struct room_record record;
    struct room_status status;
};

bool registry_find(struct registry *registry, const char *name, struct room_listing *listing);

/* Every room, oldest first. The caller frees them. */
struct room_listing *registry_list(struct registry *registry, size_t *count);

bool fail_unknown_room(const char *name, struct error *error);
