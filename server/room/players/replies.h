/* Text messages to one player. They do nothing while the player is away. */
#pragma once

#include "room/context/text_messages.h"
#include "room/players/players.h"

/* A message to be answered. */
struct player_input {
    struct player *sender;
    const cJSON *json;
    int64_t seq; /* or NO_SEQ */
};

/* Deletes the JSON. */
void send_to_player(struct room_context *context, const struct player *player, cJSON *json);
void send_error(struct room_context *context, const struct player *player, int64_t seq,
                const struct error *error);
