#include "room/turn.h"

#include <stdlib.h>

#include "room/moderation/paint_budget.h"
#include "room/moderation/permission_messages.h"
#include "room/moderation/permissions.h"
#include "room/players/rate_limits.h"
#include "room/players/tick_shares.h"
#include "sim/commands/spec.h"

enum { LONGEST_HOLD_TICKS = 10 * TICKS_PER_SECOND };

/* For a command that the world has taken. */
static void log_command(struct room *room, const struct event *event)
{
    log_writer_add(&room->log, event);
    restore_queue_note_command(&room->restores, event);
    turn_stream_note_command(&room->turns, event);
    reading_feed_note_command(&room->readings, &event->command);
}

static void announce_release(struct room *room, int player, int hand, uint64_t tick)
{
    cJSON *json = text_of_type("released");
    json_add_integer(json, "player", player);
    json_add_integer(json, "hand", hand);
    json_add_integer(json, "tick", (int64_t)tick);
    send_text(&room->context, 0, json);
}

static bool release(struct room *room, int hand, uint64_t tick)
{
    const struct event event = {.kind = EVENT_COMMAND,
                                .tick = tick,
                                .stroke = NO_STROKE,
                                .command = {.type = COMMAND_RELEASE, .touch.hand = hand}};
    struct error error;
    const bool is_released = world_apply(room->context.world, &event.command, tick, &error);
    if (is_released) {
        log_command(room, &event);
    }
    return is_released;
}

static void release_held_hands(struct room *room, const struct player *player, uint64_t tick)
{
    /* An undone release can leave a player holding more than one. */
    int hand = NO_HAND;
    while ((hand = held_hand(&room->hands, room->context.world, player)) != NO_HAND &&
           release(room, hand, tick)) {
        announce_release(room, player->number, hand, tick);
    }
}

/* Lets go of whatever a loaded or restored world holds for players who are not here. */
static void release_stray_hands(struct room *room, uint64_t tick)
{
    for (int hand = 0; hand < MAX_HANDS; hand++) {
        if (is_stray_hand(&room->hands, room->context.world, &room->players, hand) &&
            release(room, hand, tick)) {
            announce_release(room, 0, hand, tick);
        }
    }
}

static void send_ack(struct room *room, const struct player *player, int64_t seq, uint64_t tick)
{
    cJSON *json = text_of_type("ack");
    json_add_integer(json, "seq", seq);
    json_add_integer(json, "tick", (int64_t)tick);
    if (player->hand_tick == tick) {
        json_add_integer(json, "hand", player->hand);
    }
    add_paint(json, &room->context, player);
    send_to_player(&room->context, player, json);
}

/* The restrictions are checked again, as they may have changed while the command waited. A command
   that proves cheaper than it might have been gives the difference back to `left_cells`. */
static bool apply(struct room *room, struct player *player, struct waiting_command *it,
                  uint64_t tick, int64_t *left_cells, struct error *error)
{
    struct command *command = &it->command;
    int64_t paint_cells = 0;
    struct world *world = room->context.world;
    const int64_t most_cells = world_command_cost(world, command);
    const bool is_applied = check_command(&room->context, player, command, error) &&
                            check_footprint(&room->context, player, command, &paint_cells, error) &&
                            (!command_spec(command)->uses_hand ||
                             lend_hand(&room->hands, world, player, command, error)) &&
                            (!it->must_change || world_check_effect(world, command, tick, error)) &&
                            world_apply(world, command, tick, error);
    if (is_applied) {
        spend_paint(&room->context, &room->players, player, paint_cells);
    }
    if (command_spec(command)->real_cost != NULL) {
        const int64_t real_cells = command_spec(command)->real_cost(world, command);
        settle_cost(&room->context, player, real_cells - it->paid_cells);
        *left_cells += most_cells - real_cells;
    }
    return is_applied;
}

/* Commands that say "more" form a group with the next. A group waits until it is whole, and then
   for a tick that it can have from the start. One whose end never comes goes ahead without it. */
static bool must_wait(struct player *player, bool is_tick_begun)
{
    const struct waiting_command *last = player->first_waiting;
    if (!last->has_more) {
        return false;
    }
    while (last->has_more && last->next != NULL) {
        last = last->next;
    }
    if (is_tick_begun || (last->has_more && ++player->ticks_held < LONGEST_HOLD_TICKS)) {
        return true;
    }
    player->ticks_held = 0;
    return false;
}

static bool fits_small_share(const struct room *room, const struct waiting_command *command,
                             int64_t left_cells)
{
    return !command->has_more && waiting_command_cost(room->context.world, command) <= left_cells;
}

/* Tells whether the settings changed. */
static bool apply_waiting(struct room *room, struct player *player, uint64_t tick)
{
    bool has_set = false;
    bool is_in_group = false;
    int64_t applied_seq = NO_SEQ;
    for (int64_t left = player->share_cells; left > 0 && has_command_due(player, tick);) {
        if (player->share_cells < FULL_SHARE_CELLS
                ? !fits_small_share(room, player->first_waiting, left)
                : !is_in_group && must_wait(player, left < FULL_SHARE_CELLS)) {
            break;
        }
        struct waiting_command *it = player_take_command(player);
        is_in_group = it->has_more;
        player->taken_tick = tick;
        struct error error;
        left -= waiting_command_cost(room->context.world, it);
        if (it->is_request) {
            restore_queue_add(&room->restores, player, &it->request);
        } else if (it->is_final_release) {
            release_held_hands(room, player, tick);
            left = 0; /* so that its place among the tick's commands is plain: the player's last */
        } else if (apply(room, player, it, tick, &left, &error)) {
            log_command(room, &(struct event){.kind = EVENT_COMMAND,
                                              .tick = tick,
                                              .player = player->number,
                                              .seq = it->seq,
                                              .stroke = it->stroke,
                                              .command = it->command});
            player->awaits_saved = true;
            cursors_follow_command(&room->cursors, player, &it->command);
            applied_seq = it->seq;
            has_set |= it->command.type == COMMAND_SET;
        } else {
            send_error(&room->context, player, it->seq, &error);
        }
        free(it);
    }
    players_note_change(&room->players, player);
    if (applied_seq != NO_SEQ) {
        send_ack(room, player, applied_seq, tick);
    }
    return has_set;
}

static bool apply_order(struct room *room, uint64_t tick)
{
    struct ordered_command *order = &room->order;
    order->is_waiting = false;
    order->is_applied = world_apply(room->context.world, &order->command, tick, &order->error);
    if (order->is_applied) {
        log_command(room, &(struct event){.kind = EVENT_COMMAND,
                                          .tick = tick,
                                          .stroke = NO_STROKE,
                                          .command = order->command});
    }
    return order->is_applied;
}

bool take_turn(struct room *room)
{
    const bool has_commands = room->players.busy != NULL || room->order.is_waiting;
    bool has_set = false;
    if (has_commands) {
        restore_queue_prepare(&room->restores);
    }
    if (room->hands.may_have_strays) {
        room->hands.may_have_strays = false;
        release_stray_hands(room, world_tick(room->context.world) + 1);
    }
    deal_tick_shares(&room->players, room->context.world);
    for (struct player *player = room->players.busy; player != NULL; player = player->next_busy) {
        has_set |= apply_waiting(room, player, world_tick(room->context.world) + 1);
    }
    players_drop_idle(&room->players);
    if (room->order.is_waiting) {
        has_set |= apply_order(room, world_tick(room->context.world) + 1);
    }
    if (has_set) {
        send_settings(&room->context);
    }
    return has_commands;
}
