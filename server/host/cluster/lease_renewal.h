/* A node's two threads for a shared store. One renews its lease, and does nothing that could keep
   it waiting. After each renewal the other takes in the store's changes. */
#pragma once

#include "host/rooms/registry.h"

struct steward;

/* Does both once before it returns, and fails if the lease cannot be had. */
struct steward *steward_start(struct registry *registry, struct error *error);

/* Leaves the registry alone from now on, but goes on renewing, while the rooms are saved. */
void steward_stand_back(struct steward *steward);
void steward_stop(struct steward *steward);

/* Fails with "not_saving" while the lease is not being renewed. Any thread may call it. */
bool steward_check(struct steward *steward, struct error *error);

/* How many nodes hold a lease, with this one. */
int steward_node_count(const struct steward *steward);
