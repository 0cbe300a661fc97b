/* The server's rooms, by name, loaded or not. Any thread may call these. */
#pragma once

#include "host/rooms/hosted_room.h"

struct registry;

/* Knows the rooms that the store has, and loads none. The store must outlive it. */
struct registry *registry_open(const struct room_policy *policy, const struct capacity *capacity,
                               struct store *store, struct error *error);

/* Rooms speak through `net`. Call it once, before anyone joins. */
void registry_connect(struct registry *registry, struct net *net);

/* Likewise, in a cluster. */
void registry_set_peers(struct registry *registry, struct peers *peers);

/* Ends all loading and seeking, now and later, so that no request outlasts a stop. */
void registry_interrupt(struct registry *registry);

/* Saves and stops every room. Nobody else may be adding, deleting or using one. Fails if some of
   their history could not be saved. */
bool registry_stop(struct registry *registry, struct error *error);

/* It must have been stopped. */
void registry_destroy(struct registry *registry);

const struct room_policy *registry_policy(const struct registry *registry);
const struct capacity *registry_capacity(const struct registry *registry);
const struct resources *registry_resources(const struct registry *registry);
size_t registry_count(struct registry *registry);

/* Takes the message. False if its sender should hold off. */
bool registry_post(struct registry *registry, struct message *message);

bool registry_find(struct registry *registry, const char *name, struct room_listing *listing);

/* Every room, oldest first. The caller frees them. */
struct room_listing *registry_list(struct registry *registry, size_t *count);

bool fail_unknown_room(const char *name, struct error *error);

/* The rest may wait for the disk, and are not for the network's thread. */

/* Takes the world, and stores the room, whose bytes count against the address `payer`. Fails with
 * "name_taken", "server_full" or "store_failed".
 */
bool registry_add(struct registry *registry, const struct room_record *record, struct world *world,
                  const char *payer, struct error *error);

/* Closes the room's connections, and removes it with all of its history. */
bool registry_delete(struct registry *registry, const char *name, struct error *error);

/* These are as in hosted_room.h, for the room of this name. */
bool registry_inspect(struct registry *registry, const char *name, room_action *inspect,
                      void *context, struct error *error);
bool registry_change(struct registry *registry, const char *name, room_action *change,
                     void *context, bool *is_saved, struct error *error);
void registry_save(struct registry *registry, const char *name);
struct history *registry_open_history(struct registry *registry, const char *name,
                                      struct error *error);

/* These take in what other nodes have done to a shared store. */

/* A new or changed room. False while this node is making or deleting another of that name. */
bool registry_take_stored(struct registry *registry, const struct stored_room *stored,
                          const struct room_record *record);

/* A deleted one: its connections are closed. */
void registry_forget(struct registry *registry, int64_t room_id);

/* Calls `take`, which must leave the registry alone, for each room that this node runs. */
void registry_make_reports(struct registry *registry,
                           void (*take)(void *context, const char *name,
                                        const struct room_report *report),
                           void *context);
void registry_take_report(struct registry *registry, const char *name, uint64_t sender,
                          const struct room_report *report);
