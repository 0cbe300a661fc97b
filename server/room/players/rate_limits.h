/* The operator's limits on how fast one player may act. Each fails with "too_fast". */
#pragma once

#include "room/context/context.h"
#include "room/players/players.h"

int commands_per_second(const struct room_context *context);

/* Counts a command, request or order, which visits about `cells` cells. */
bool pay_for_command(const struct room_context *context, struct player *player, int64_t cells,
                     struct error *error);

bool pay_for_undo(const struct room_context *context, struct player *player, struct error *error);
