/* Where players point while they are not drawing, for replays. */
#pragma once

#include "room/state.h"

/* Logs a `cursor` message, or drops it if it comes too soon after the player's last. */
bool handle_cursor(struct room *room, struct player *player, const cJSON *json,
                   struct error *error);
