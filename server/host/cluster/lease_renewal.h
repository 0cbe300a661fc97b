/* A node's two threads for a shared store. One renews its lease, and does nothing that could keep
   it waiting. After each renewal the other takes in the store's changes. */
#pragma once

#include "host/cluster/registry_sync.h"

struct lease_renewal;

/* Does both once before it returns, and fails if the lease cannot be had. `relay` is NULL without
 * NATS. */
struct lease_renewal *lease_renewal_start(struct store *store, struct registry_sync *sync,
                                          struct relay *relay, struct error *error);

/* Leaves the registry alone from now on, but goes on renewing, while the rooms are saved. */
void lease_renewal_stop_syncing(struct lease_renewal *renewal);
void lease_renewal_stop(struct lease_renewal *renewal);

/* Fails with "not_saving" while the lease is not being renewed. Any thread may call it. */
bool lease_renewal_check(struct lease_renewal *renewal, struct error *error);

/* How many nodes hold a lease, with this one. */
int lease_renewal_node_count(const struct lease_renewal *renewal);
