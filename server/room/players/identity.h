/* Players who came with the same `identity` are one person, as a browser's tabs are. Each has its
   own connection, commands and undo. They share a role, a budget and a ban. */
#pragma once

#include "room/players/players.h"

enum { MIN_IDENTITY_BYTES = 16, MAX_IDENTITY_BYTES = 128 };

/* 0 for the empty text. It differs from room to room, so a database does not link a person's
   visits. */
uint64_t identity_hash(const char *room_name, const char *identity);

static inline bool is_same_person(const struct player *a, const struct player *b)
{
    return a == b || (a->profile.identity != 0 && a->profile.identity == b->profile.identity);
}
