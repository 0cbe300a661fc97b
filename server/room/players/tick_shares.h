/* How much of a tick each busy player may spend, so that neither one player's burst nor many tabs
   together hold up the world for long. Costs are in cells, as world_command_cost() gives them. */
#pragma once

#include "room/players/players.h"
#include "sim/world.h"

/* A player with a full share may start any command, and a group, however costly. */
enum { FULL_SHARE_CELLS = 1 << 20, LEAST_COST_CELLS = 1 << 11 };

int64_t waiting_command_cost(const struct world *world, const struct waiting_command *command);

/* Whether the player has a command that may be taken in `tick`. */
bool has_command_due(const struct player *player, uint64_t tick);

/* Sets `share_cells` of each busy player for the coming tick. When many are busy, those whose next
   command needs a full share take turns at one. */
void deal_tick_shares(struct players *players, const struct world *world);
