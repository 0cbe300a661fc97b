#include "room/players/identity.h"

#include "room/moderation/permissions.h"

uint64_t identity_hash(const struct room *room, const char *identity)
{
    const struct key_hash key = key_hash_of(identity);
    return identity[0] != '\0' ? short_hash(room->record.name, &key) : 0;
}

void identity_catch_up(const struct room *room, struct player *player)
{
    size_t place = 0;
    for (const struct player *it;
         (it = players_next_of(&room->players, player->dossier.identity, &place));) {
        if (it == player) {
            continue;
        }
        player->role = it->role;
        player->dossier.is_chosen = it->dossier.is_chosen;
        if (paint_left(room, it) < paint_left(room, player)) {
            player->dossier.paint = it->dossier.paint;
        }
    }
}
