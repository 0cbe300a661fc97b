/* Lends the world's hands to players, so that nobody can move what another holds. */
#pragma once

#include "room/players/players.h"
#include "sim/bodies/bodies.h"
#include "sim/world.h"

enum { NO_HAND = -1 };

struct hand_owners {
    int players[MAX_HANDS]; /* the number of the one to whom each was last lent */
    bool may_have_strays;   /* the world came from elsewhere, as it was at that time */
};

/* One with which the player holds something, or NO_HAND. */
int held_hand(const struct hand_owners *owners, const struct world *world,
              const struct player *player);

/* Puts the player's hand in a command of the next tick, in place of any that it names. Fails with
   "too_many_hands" if all are holding something for others. */
bool lend_hand(struct hand_owners *owners, const struct world *world, struct player *player,
               struct command *command, struct error *error);

/* For a player whose connection has ended. The release waits behind the player's own commands,
   because one of those may be a grab. */
void queue_final_release(struct players *players, struct player *player);

/* The same for a player who stays, and may no longer hold on. */
void queue_forced_release(const struct hand_owners *owners, const struct world *world,
                          struct players *players, struct player *player);

/* Before a rewind: what was held back then is not held now, unless it still is. */
void disown_idle_hands(struct hand_owners *owners, const struct world *world);

/* Whether the hand holds something for a player who is not here. */
bool is_stray_hand(const struct hand_owners *owners, const struct world *world,
                   const struct players *players, int hand);
