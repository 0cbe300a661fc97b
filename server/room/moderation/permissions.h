/* Holds players to their roles and to the room's restrictions. */
#pragma once

#include "room/context/context.h"
#include "room/players/players.h"

/* Fails with "forbidden": "only a host may `action`". */
bool check_host(const struct player *player, const char *action, struct error *error);

/* Fails with "forbidden" or "frozen". */
bool check_may_draw(const struct room_context *context, const struct player *player,
                    struct error *error);

/* Whether it pauses, steps or slows the world, and does nothing else. */
bool sets_only_speed(const struct command *command);

/* What does not depend on the world. Fails as the two above do, or with "barred". */
bool check_command(const struct room_context *context, const struct player *player,
                   const struct command *command, struct error *error);

/* For a command that is about to be applied. Gives the paint that it takes, or fails with
   "protected" or "over_budget". */
bool check_footprint(struct room_context *context, const struct player *player,
                     const struct command *command, int64_t *paint_cells, struct error *error);

/* Whether the player may ask for an undo, a revert, a rewind or a scene. */
bool check_request(const struct room_context *context, const struct player *player,
                   const struct restore_request *request, struct error *error);
