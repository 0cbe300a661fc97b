#include "room/players/player_list.h"

#include "base/numbers.h"
#include "room/context/text_messages.h"
#include "room/players/identity.h"

enum { MAX_LISTED_PLAYERS = 50 };

/* A list goes to everyone, so a crowd arriving must not send one each. And the bigger the crowd,
   the rarer they are: all of its members together get about 1,000 a second at most. */
enum { TICKS_PER_LIST = TICKS_PER_SECOND / 2, LISTS_PER_TICK = 16 };

static void send_players(struct room_context *context, const struct players *players,
                         uint64_t connection)
{
    const int count = (int)players->present_count;
    cJSON *json = text_of_type("players");
    json_add_integer(json, "count", count);
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    for (int i = 0; i < count && i < MAX_LISTED_PLAYERS; i++) {
        const struct player *player = players->present[i].player;
        cJSON *entry = cJSON_CreateObject();
        json_add_integer(entry, "player", player->number);
        cJSON_AddStringToObject(entry, "name", player->name);
        cJSON_AddStringToObject(entry, "role", role_names[player_role(player)]);
        add_person_id(entry, player);
        cJSON_AddItemToArray(list, entry);
    }
    send_text(context, connection, json);
}

void player_list_note_arrival(struct player_list *list, struct room_context *context,
                              const struct players *players, uint64_t connection)
{
    list->is_stale = true;
    if (list->next_tick > world_tick(context->world) + TICKS_PER_LIST) {
        send_players(context, players, connection);
    }
}

void player_list_publish(struct player_list *list, struct room_context *context,
                         const struct players *players)
{
    const uint64_t tick = world_tick(context->world);
    if (list->is_stale && tick >= list->next_tick) {
        send_players(context, players, 0);
        list->is_stale = false;
        const int gap = max_int((int)players->present_count / LISTS_PER_TICK, TICKS_PER_LIST);
        list->next_tick = tick + ticks_at_pace(context, gap);
    }
}
