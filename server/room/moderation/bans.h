/* Who is kept out of a room. */
#pragma once

#include "base/error.h"
#include "room/players/players.h"

extern const struct error banned_error;

/* Fails with "too_many_bans" if there is no space for another. */
bool check_ban_count(const struct players *players, struct error *error);

/* Keyed by the player's token, so that no two players' hashes can be compared. */
uint64_t address_hash(const struct player *player, const char *address);

/* Fails with "banned". A newcomer's `player` is NULL. */
bool check_not_banned(const struct players *players, const struct player *player,
                      const char *address, struct error *error);
