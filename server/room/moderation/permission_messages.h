/* Tells players what they may do. */
#pragma once

#include "room/context/context.h"
#include "room/players/players.h"

/* These add members to a message. */
void add_restrictions(cJSON *json, const struct room_context *context);
void add_permissions(cJSON *json, const struct room_context *context, const struct player *player);
void add_paint(cJSON *json, const struct room_context *context, const struct player *player);

/* The `room` message: to one connection, or to all if that is 0. */
void send_restrictions(struct room_context *context, uint64_t connection, int64_t seq);
void send_you(struct room_context *context, const struct player *player);
