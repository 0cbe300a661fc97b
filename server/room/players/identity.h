/* Players who came with the same `identity` are one person, as a browser's tabs are. Each has its
   own connection, commands and undo. They share a role, a budget and a ban. */
#pragma once

#include "room/players/players.h"
#include "text/json.h"

enum { MIN_IDENTITY_BYTES = 16, MAX_IDENTITY_BYTES = 128 };

/* 0 for the empty text. It differs from room to room, so a database does not link a person's
   visits. */
uint64_t identity_hash(const char *room_name, const char *identity);

static inline bool is_same_person(const struct player *a, const struct player *b)
{
    return a == b || (a->profile.identity != 0 && a->profile.identity == b->profile.identity);
}

/* What a person's tabs are shown and reverted under, or 0 for a player who stands alone. Owners
   have no identity, so those of one name count as one person here. */
uint64_t person_id(const struct player *player);

/* Adds it as "person", unless it is 0. */
void add_person_id(cJSON *json, const struct player *player);

/* The person's next player, in order of number, from `*place` on, which starts at 0. */
const struct player *next_tab(const struct players *players, const struct player *player,
                              size_t *place);
