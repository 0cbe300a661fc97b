#include "room/players/hand_owners.h"

#include "sim/commands/hands.h"

int held_hand(const struct hand_owners *owners, const struct world *world,
              const struct player *player)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (world_hand_is_holding(world, hand) && owners->players[hand] == player->number) {
            return hand;
        }
    }
    return NO_HAND;
}

/* The world says which hands are free, as a grab may miss, and a held node may burn. */
static int free_hand(const struct world *world)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (!world_hand_is_holding(world, hand)) {
            return hand;
        }
    }
    return NO_HAND;
}

bool lend_hand(struct hand_owners *owners, const struct world *world, struct player *player,
               struct command *command, struct error *error)
{
    const uint64_t tick = world_tick(world) + 1;
    /* One ack gives one hand for all of a tick's commands. */
    if (player->hand_tick != tick) {
        const int held = held_hand(owners, world, player);
        const int hand = held != NO_HAND ? held : free_hand(world);
        if (hand == NO_HAND) {
            return FAIL(error, "too_many_hands", "%d players are holding something already",
                        MAX_HANDS);
        }
        owners->players[hand] = player->number;
        player->hand = hand;
        player->hand_tick = tick;
    }
    command->touch.hand = player->hand;
    return true;
}

void queue_final_release(struct players *players, struct player *player)
{
    if (player->has_used_hand) {
        const struct waiting_command release = {.seq = player->seq, .is_final_release = true};
        players_queue(players, player, &release);
    }
}

void queue_forced_release(const struct hand_owners *owners, const struct world *world,
                          struct players *players, struct player *player)
{
    if (held_hand(owners, world, player) != NO_HAND &&
        player->waiting_count < MAX_WAITING_COMMANDS) {
        queue_final_release(players, player);
    }
}

void disown_idle_hands(struct hand_owners *owners, const struct world *world)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (!world_hand_is_holding(world, hand)) {
            owners->players[hand] = 0;
        }
    }
}

bool is_stray_hand(const struct hand_owners *owners, const struct world *world,
                   const struct players *players, int hand)
{
    const struct player *owner = players_find_number(players, owners->players[hand]);
    const bool is_owned = owner != NULL && (owner->connection != 0 || owner->waiting_count > 0);
    return world_hand_is_holding(world, hand) && !is_owned;
}
