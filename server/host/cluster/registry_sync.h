/* Keeps a node's registry like the store that it shares, so that any node answers for any room from
   memory. Any thread may call these. */
#pragma once

#include "host/rooms/registry.h"
#include "net/relay/relay.h"

struct registry_sync;

/* The registry's store must have leases. */
struct registry_sync *registry_sync_create(struct registry *registry);
void registry_sync_destroy(struct registry_sync *sync);

/* Takes in what has changed in the store, and gives how many other nodes there are. If the store
   does not answer, a later call catches up. */
int registry_sync_refresh(struct registry_sync *sync);

/* Ticks and head counts change too often for the store. For each room that it runs, an owner tells
   the others its name, epoch, tick and players. */
void registry_sync_send_reports(struct registry_sync *sync, struct relay *relay);
void registry_sync_take_reports(struct registry_sync *sync, uint64_t sender, struct bytes reports);
