/* Lends the world's hands to players, so that nobody can move what another holds. */
#pragma once

#include "room/state.h"

bool command_uses_hand(const struct command *command);

/* Puts the player's hand in the command, in place of any that it names. Fails with
   "too_many_hands" if all are holding something for others. */
bool lend_hand(struct room *room, struct player *player, struct command *command, uint64_t tick,
               struct error *error);

/* For a player whose connection has ended. The release waits behind the player's own commands,
   because one of those may be a grab. */
void queue_parting_release(struct room *room, struct player *player);

/* The same for a player who stays, and may no longer hold on. */
void queue_forced_release(struct room *room, struct player *player);

/* Applies that release, if the player holds something, and tells everyone. */
void release_parted_hand(struct room *room, const struct player *player, uint64_t tick);

/* Before a rewind: what was held back then is not held now, unless it still is. */
void disown_idle_hands(struct room *room);

/* Lets go of whatever a loaded or restored world holds for players who are not here. */
void release_stray_hands(struct room *room, uint64_t tick);
