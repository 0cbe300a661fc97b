/* Orders the waiting commands into ticks. */
#include <stdlib.h>

#include "room/context/text_messages.h"
#include "room/moderation/permissions.h"
#include "room/players/hand_owners.h"

/* What one player may spend in a tick, in cells. The rest of a burst waits, so that nobody's
   commands hold up the world for long. */
enum { BUDGET_CELLS = 1 << 20, LEAST_COST_CELLS = 1 << 11 };

/* The rules are checked again, as they may have changed while the command waited. */
static bool apply(struct room *room, struct player *player, struct command *command, uint64_t tick,
                  struct error *error)
{
    int64_t paint_cells = 0;
    if (!check_command(room, player, command, error) ||
        !check_footprint(room, player, command, &paint_cells, error) ||
        (command_uses_hand(command) && !lend_hand(room, player, command, tick, error)) ||
        !world_apply(room->world, command, tick, error)) {
        return false;
    }
    spend_paint(room, player, paint_cells);
    return true;
}

static void log_command(struct room *room, struct player *player, const struct waiting_command *it)
{
    const struct event event = {.kind = EVENT_COMMAND,
                                .player = player->number,
                                .seq = it->seq,
                                .stroke = it->stroke,
                                .command = it->command};
    journal_add(room, &event);
    player->awaits_saved = true;
}

/* Tells whether the settings changed. */
static bool take_share(struct room *room, struct player *player, uint64_t tick)
{
    bool has_set = false;
    int64_t applied_seq = NO_SEQ;
    for (int64_t left = BUDGET_CELLS; left > 0 && player->waiting_count > 0;) {
        struct waiting_command *it = player_take_command(player);
        struct error error;
        left -=
            LEAST_COST_CELLS + (it->is_request ? 0 : world_command_cost(room->world, &it->command));
        if (it->is_request) {
            restores_add(room, player, &it->request);
        } else if (it->is_parting) {
            release_parted_hand(room, player, tick);
            left = 0; /* so that its place among the tick's commands is plain: the player's last */
        } else if (apply(room, player, &it->command, tick, &error)) {
            log_command(room, player, it);
            cursors_follow_command(room, player, &it->command);
            applied_seq = it->seq;
            has_set |= it->command.type == COMMAND_SET;
        } else {
            send_error(room, player, it->seq, &error);
        }
        free(it);
    }
    players_note_change(&room->players, player);
    if (applied_seq != NO_SEQ) {
        send_ack(room, player, applied_seq, tick);
    }
    return has_set;
}

bool take_turn(struct room *room)
{
    const bool has_commands = room->players.busy != NULL;
    bool has_set = false;
    if (has_commands) {
        restores_prepare(&room->restores, room->world);
    }
    if (room->may_have_stray_hands) {
        room->may_have_stray_hands = false;
        release_stray_hands(room, world_tick(room->world) + 1);
    }
    for (struct player *player = room->players.busy; player != NULL; player = player->next_busy) {
        has_set |= take_share(room, player, world_tick(room->world) + 1);
    }
    players_drop_idle(&room->players);
    if (has_set) {
        announce_settings(room);
    }
    return has_commands;
}
