/* Lists for hosts those who have been in a room. */
#pragma once

#include "room/players/replies.h"

/* Adds what hosts are told of a player. */
void describe_player(cJSON *json, const struct player *player);

/* The same for all of that player's tabs together. */
void describe_person(cJSON *json, const struct players *players, const struct player *player);

/* Answers a `roster` message. */
bool roster_answer(struct room_context *context, const struct players *players,
                   const struct player_input *input, struct error *error);
