/* How much a painter may paint, where a host has set a budget. */
#pragma once

#include "room/context/context.h"
#include "room/players/players.h"

bool has_budget(const struct room_context *context, const struct player *player);
int64_t paint_left(const struct room_context *context, const struct player *player);

/* From the budget that all of a person's players share. */
void spend_paint(const struct room_context *context, const struct players *players,
                 struct player *player, int64_t cells);

/* Credits everyone with what has come back so far, before the rate of that changes. If `is_reset`,
   with all that they have spent. */
void settle_paint(const struct room_context *context, struct players *players, bool is_reset);
