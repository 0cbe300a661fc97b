#include "room/moderation/roster.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unicase.h>

#include "text/list_sizes.h"

void describe_player(cJSON *json, const struct player *player)
{
    json_add_integer(json, "player", player->number);
    cJSON_AddStringToObject(json, "name", player->name);
    cJSON_AddStringToObject(json, "role", role_names[player_role(player)]);
    cJSON_AddBoolToObject(json, "chosen", player->profile.is_chosen);
    cJSON_AddBoolToObject(json, "present", player->connection != 0);
    cJSON_AddBoolToObject(json, "owner", player->profile.is_owner);
    cJSON_AddBoolToObject(json, "banned", player->profile.is_banned);
    cJSON_AddBoolToObject(json, "address_banned", player->profile.is_address_banned);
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

bool roster_answer(struct room_context *context, const struct players *players,
                   const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "search", "banned", "before", NULL};
    const char *search = "";
    bool wants_banned = false;
    int before = INT_MAX;
    if (!json_only_keys(input->json, keys, error) ||
        !json_string(input->json, "search", PLAYER_NAME_SIZE - 1, &search, error) ||
        !json_bool(input->json, "banned", &wants_banned, error) ||
        !json_int(input->json, "before", 1, INT_MAX, &before, error)) {
        return false;
    }
    cJSON *json = text_answer("roster", input->seq);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    char *folded = fold(search);
    int total = 0;
    int in_range = 0;
    for (size_t i = players->known_count; i-- > 0;) {
        const struct player *player = players->known[i];
        if ((wants_banned && !player->profile.is_banned) ||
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
    send_text(context, input->sender->connection, json);
    return true;
}
