#include "room/players/replies.h"

void send_to_player(struct room_context *context, const struct player *player, cJSON *json)
{
    if (player->connection != 0) {
        send_text(context, player->connection, json);
    } else {
        cJSON_Delete(json);
    }
}

void send_error(struct room_context *context, const struct player *player, int64_t seq,
                const struct error *error)
{
    send_to_player(context, player, error_text(seq, error));
}
