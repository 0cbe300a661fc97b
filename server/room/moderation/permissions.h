/* Holds players to their roles and to the room's rules. */
#pragma once

#include "room/state.h"

/* Fails with "forbidden": "only a host may `deed`". */
bool check_host(const struct player *player, const char *deed, struct error *error);

/* Fails with "forbidden" or "frozen". */
bool check_may_draw(const struct room *room, const struct player *player, struct error *error);

/* What does not depend on the world. Fails as the two above do, or with "barred". */
bool check_command(const struct room *room, const struct player *player,
                   const struct command *command, struct error *error);

/* For a command that is about to be applied. Gives the paint that it takes, or fails with
   "protected" or "over_budget". */
bool check_footprint(struct room *room, const struct player *player, const struct command *command,
                     int64_t *paint_cells, struct error *error);

bool has_budget(const struct room *room, const struct player *player);
int64_t paint_left(const struct room *room, const struct player *player);

/* Also credits what has come back so far, so spend 0 before the rate of that changes. */
void spend_paint(const struct room *room, struct player *player, int64_t cells);

/* Whether the player may ask for an undo, a revert, a rewind or a scene. */
bool check_request(const struct room *room, const struct player *player, enum restore_cause cause,
                   struct error *error);
