/* In a shared store, a node owns a room for as long as it has it loaded. With a store of its own, a
   server may always load. The room's thread calls these. */
#pragma once

#include "host/rooms/room_parts.h"

/* Before loading. Fails with "room_moved" if the clients can be passed on to another owner. */
bool claim_take(struct room_parts *parts, struct error *error);

/* After unloading. */
void claim_release(struct room_parts *parts);
