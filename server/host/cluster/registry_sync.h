/* Keeps a node's registry like the store that it shares, so that any node answers for any room from
   memory. Any thread may call these. */
#pragma once

#include "host/rooms/registry.h"

/* Takes in what has changed in the store, and gives how many other nodes there are. If the store
   does not answer, a later call catches up. */
int mirror_refresh(struct registry *registry);

/* After a change to the store: returns once the other nodes know of it too. */
void mirror_announce(struct registry *registry);

/* Ticks and head counts change too often for the store. For each room that it runs, an owner tells
   the others its name, epoch, tick and players. */
void mirror_send_report(struct registry *registry);
void mirror_hear_report(struct registry *registry, uint64_t sender, struct bytes report);
