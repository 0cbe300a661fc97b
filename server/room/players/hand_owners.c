#include "room/players/hand_owners.h"

#include "room/context/text_messages.h"
#include "sim/bodies/bodies.h"

enum { NO_HAND = -1 };

bool command_uses_hand(const struct command *command)
{
    return command->type == COMMAND_GRAB || command->type == COMMAND_DRAG ||
           command->type == COMMAND_RELEASE;
}

static int held_hand(const struct room *room, const struct player *player)
{
    const struct hand *hands = world_bodies(room->world)->hands;
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (hands[hand].is_holding && room->hand_owners[hand] == player->number) {
            return hand;
        }
    }
    return NO_HAND;
}

/* The world says which hands are free, as a grab may miss, and a held node may burn. */
static int free_hand(const struct room *room)
{
    const struct hand *hands = world_bodies(room->world)->hands;
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (!hands[hand].is_holding) {
            return hand;
        }
    }
    return NO_HAND;
}

bool lend_hand(struct room *room, struct player *player, struct command *command, uint64_t tick,
               struct error *error)
{
    /* One ack gives one hand for all of a tick's commands. */
    if (player->hand_tick != tick) {
        const int held = held_hand(room, player);
        const int hand = held != NO_HAND ? held : free_hand(room);
        if (hand == NO_HAND) {
            return FAIL(error, "too_many_hands", "%d players are holding something already",
                        MAX_HANDS);
        }
        room->hand_owners[hand] = player->number;
        player->hand = hand;
        player->hand_tick = tick;
    }
    command->touch.hand = player->hand;
    return true;
}

void queue_parting_release(struct room *room, struct player *player)
{
    if (player->has_used_hand) {
        const struct waiting_command release = {.seq = player->seq, .is_parting = true};
        players_queue(&room->players, player, &release);
    }
}

void queue_forced_release(struct room *room, struct player *player)
{
    if (held_hand(room, player) != NO_HAND && player->waiting_count < MAX_WAITING_COMMANDS) {
        queue_parting_release(room, player);
    }
}

static bool release(struct room *room, int hand, uint64_t tick)
{
    const struct event event = {.kind = EVENT_COMMAND,
                                .stroke = NO_STROKE,
                                .command = {.type = COMMAND_RELEASE, .touch.hand = hand}};
    struct error error;
    const bool is_released = world_apply(room->world, &event.command, tick, &error);
    if (is_released) {
        journal_add(room, &event);
    }
    return is_released;
}

void release_parted_hand(struct room *room, const struct player *player, uint64_t tick)
{
    /* An undone release can leave a player holding more than one. */
    int hand = NO_HAND;
    while ((hand = held_hand(room, player)) != NO_HAND && release(room, hand, tick)) {
        announce_release(room, player->number, hand, tick);
    }
}

void disown_idle_hands(struct room *room)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (!world_bodies(room->world)->hands[hand].is_holding) {
            room->hand_owners[hand] = 0;
        }
    }
}

void release_stray_hands(struct room *room, uint64_t tick)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        const struct player *owner = players_find_number(&room->players, room->hand_owners[hand]);
        const bool is_owned = owner != NULL && (owner->connection != 0 || owner->waiting_count > 0);
        if (world_bodies(room->world)->hands[hand].is_holding && !is_owned &&
            release(room, hand, tick)) {
            announce_release(room, 0, hand, tick);
        }
    }
}
