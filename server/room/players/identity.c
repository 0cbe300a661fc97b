#include "room/players/identity.h"

uint64_t identity_hash(const char *room_name, const char *identity)
{
    const struct key_hash key = key_hash_of(identity);
    return identity[0] != '\0' ? short_hash(room_name, &key) : 0;
}

uint64_t person_id(const struct player *player)
{
    return player->profile.is_owner ? short_hash(player->name, &(struct key_hash){{0}})
                                    : player->profile.identity;
}

void add_person_id(cJSON *json, const struct player *player)
{
    const uint64_t id = person_id(player);
    if (id != 0) {
        json_add_checksum(json, "person", id);
    }
}

const struct player *next_tab(const struct players *players, const struct player *player,
                              size_t *place)
{
    const uint64_t id = person_id(player);
    if (id == 0) {
        return (*place)++ == 0 ? player : NULL;
    }
    if (!player->profile.is_owner) {
        return players_next_of(players, id, place);
    }
    while (*place < players->known_count) {
        const struct player *it = players->known[(*place)++];
        if (person_id(it) == id) {
            return it;
        }
    }
    return NULL;
}
