/* The limits on running rooms, and on their cells: the server's, and those of the address that
   wakes a room. Ordinary rooms have spare cells that large ones cannot use. */
#pragma once

#include "host/rooms/room_parts.h"

/* What one running room has taken. */
struct room_space {
    int64_t cells;
    bool is_large;
    enum quota quota;
    char address[ADDRESS_SIZE]; /* "" if only the server counts it */
};

/* For a room that is about to be loaded. Fails with "server_full" or "too_many_connections", but
   never while someone with the admin's key waits to join. */
bool room_space_take(struct room_space *space, const struct room_parts *parts,
                     const struct room_record *record, struct error *error);

void room_space_give_back(const struct room_space *space, struct resources *resources);
