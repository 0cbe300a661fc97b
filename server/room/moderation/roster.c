/* Lists for hosts those who have been in a room. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "room/context/text_messages.h"
#include "room/host_actions.h"
#include "text/list_sizes.h"

void describe_player(cJSON *json, const struct player *player)
{
    json_add_integer(json, "player", player->number);
    cJSON_AddStringToObject(json, "name", player->name);
    cJSON_AddStringToObject(json, "role", role_names[player_role(player)]);
    cJSON_AddBoolToObject(json, "chosen", player->dossier.is_chosen);
    cJSON_AddBoolToObject(json, "present", player->connection != 0);
    cJSON_AddBoolToObject(json, "owner", player->dossier.is_owner);
    cJSON_AddBoolToObject(json, "banned", player->dossier.is_banned);
    cJSON_AddBoolToObject(json, "address_banned", player->dossier.is_address_banned);
}

/* The text with the case of every script's letters evened out. The caller frees it. */
static char *fold(const char *text)
{
    size_t size = 0;
    return (char *)u8_casefold((const uint8_t *)text, strlen(text) + 1, NULL, UNINORM_NFC, NULL,
                               &size);
}

static bool is_named(const struct player *player, const char *folded_search)
{
    char *name = fold(player->name);
    const bool is_found =
        name != NULL && folded_search != NULL && strstr(name, folded_search) != NULL;
    free(name);
    return is_found;
}

bool obey_roster(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "search", "banned", "before", NULL};
    const char *search = "";
    bool wants_banned = false;
    int before = INT_MAX;
    if (!json_only_keys(order->json, keys, error) ||
        !json_string(order->json, "search", PLAYER_NAME_SIZE - 1, &search, error) ||
        !json_bool(order->json, "banned", &wants_banned, error) ||
        !json_int(order->json, "before", 1, INT_MAX, &before, error)) {
        return false;
    }
    cJSON *json = answer_notice("roster", order->seq);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    char *folded = fold(search);
    int total = 0;
    int in_range = 0;
    for (size_t i = room->players.known_count; i-- > 0;) {
        const struct player *player = room->players.known[i];
        if ((wants_banned && !player->dossier.is_banned) ||
            (search[0] != '\0' && !is_named(player, folded))) {
            continue;
        }
        total++;
        if (player->number < before && ++in_range <= ROSTER_PAGE_PLAYERS) {
            cJSON *entry = cJSON_CreateObject();
            describe_player(entry, player);
            cJSON_AddItemToArray(list, entry);
        }
    }
    free(folded);
    json_add_integer(json, "total", total);
    cJSON_AddBoolToObject(json, "more", in_range > ROSTER_PAGE_PLAYERS);
    send_notice(room, order->sender->connection, json);
    return true;
}
