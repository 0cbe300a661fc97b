#include "room/moderation/bans.h"

const struct error banned_error = {"banned", "a host has banned you from this room"};

bool check_ban_count(const struct players *players, struct error *error)
{
    int count = 0;
    for (size_t i = 0; i < players->known_count; i++) {
        count += players->known[i]->profile.is_banned;
    }
    return count < MAX_BANNED_PLAYERS ||
           FAIL(error, "too_many_bans", "a room holds at most %d bans: lift an old one first",
                MAX_BANNED_PLAYERS);
}

uint64_t address_hash(const struct player *player, const char *address)
{
    return short_hash(address, &player->token);
}

/* A ban is kept with the one player that it named, so that many tabs cannot use up a room's
   bans. */
static bool is_person_banned(const struct players *players, const struct player *player)
{
    bool is_banned = player->profile.is_banned;
    size_t place = 0;
    for (const struct player *it;
         (it = players_next_of(players, player->profile.identity, &place));) {
        is_banned |= it->profile.is_banned;
    }
    return is_banned;
}

bool check_not_banned(const struct players *players, const struct player *player,
                      const char *address, struct error *error)
{
    if (player != NULL) {
        *error = banned_error;
        return !is_person_banned(players, player);
    }
    for (size_t i = 0; players->has_had_address_bans && i < players->known_count; i++) {
        const struct player *other = players->known[i];
        if (other->profile.is_address_banned &&
            other->profile.address_hash == address_hash(other, address)) {
            return FAIL(error, "banned",
                        "a host has banned someone on your network, so the room takes no newcomers "
                        "from it");
        }
    }
    return true;
}
