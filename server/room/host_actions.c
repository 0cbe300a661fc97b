#include "room/host_actions.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "room/joining.h"
#include "room/moderation/bans.h"
#include "room/moderation/paint_budget.h"
#include "room/moderation/permission_messages.h"
#include "room/moderation/permissions.h"
#include "room/moderation/roster.h"
#include "room/players/identity.h"

/* Tells a player what it may now do, and has it let go if that restrictions out holding on. */
static void update_player(struct room *room, struct player *player)
{
    struct error refusal;
    if (!check_command(&room->context, player, &(struct command){.type = COMMAND_DRAG}, &refusal)) {
        queue_forced_release(&room->hands, room->context.world, &room->players, player);
    }
    if (player_role(player) == ROLE_VIEWER) {
        cursors_hide(&room->cursors, player);
    }
    send_you(&room->context, player);
}

void publish_restrictions(struct room *room)
{
    if (room->has_new_restrictions) {
        room->has_new_restrictions = false;
        send_restrictions(&room->context, 0, NO_SEQ);
        for (size_t i = 0; i < room->players.present_count; i++) {
            update_player(room, room->players.present[i].player);
        }
    }
}

/* Being chosen lasts for one freeze. */
static void unchoose_all(struct players *players)
{
    for (size_t i = 0; i < players->known_count; i++) {
        if (players->known[i]->profile.is_chosen) {
            players->known[i]->profile.is_chosen = false;
            players_note_change(players, players->known[i]);
        }
    }
}

/* Every key is optional, so a misspelt one is refused. */
bool change_rules(struct room *room, const cJSON *json, struct error *error)
{
    static const char *const keys[] = {
        "type", "seq",   "frozen",  "newcomers", "undo",   "barred", "bodies",   "birds",
        "heat", "force", "regions", "budget",    "refill", "chat",   "controls", NULL};
    struct restrictions restrictions = room->context.record.restrictions;
    bool has_undo = !room->context.record.is_undo_off;
    if (!json_only_keys(json, keys, error) || !json_bool(json, "undo", &has_undo, error) ||
        !restrictions_from_json(json, world_rules(room->context.world), &restrictions, error) ||
        !check_saving(&room->log.unsaved, error)) {
        return false;
    }
    const bool has_new_budget = json_member(json, "budget") != NULL;
    if (has_new_budget ||
        restrictions.refill_cells != room->context.record.restrictions.refill_cells) {
        settle_paint(&room->context, &room->players, has_new_budget);
    }
    if (room->context.record.restrictions.is_frozen && !restrictions.is_frozen) {
        unchoose_all(&room->players);
    }
    room->context.record.restrictions = restrictions;
    room->context.record.is_undo_off = !has_undo;
    room->has_new_restrictions = true;
    log_writer_note_record(&room->log);
    return true;
}

static bool handle_room(struct room *room, const struct player_input *input, struct error *error)
{
    if (!change_rules(room, input->json, error)) {
        return false;
    }
    if (input->seq != NO_SEQ) {
        send_restrictions(&room->context, input->sender->connection, input->seq);
    }
    return true;
}

/* The player that the input names, if its sender has power over that one. */
static struct player *find_target(struct room *room, const struct player_input *input,
                                  const char *const *keys, struct error *error)
{
    int number = 0;
    if (!json_only_keys(input->json, keys, error) || !json_require(input->json, "player", error) ||
        !json_int(input->json, "player", 1, INT_MAX, &number, error)) {
        return NULL;
    }
    struct player *player = players_find_number(&room->players, number);
    if (player == NULL) {
        error_set(error, "unknown_player",
                  "this room does not know that player, or has forgotten them");
    } else if (player == input->sender) {
        error_set(error, "forbidden", "you cannot do that to yourself");
    } else if (player->role == ROLE_HOST && !input->sender->profile.is_owner) {
        error_set(error, "forbidden", "a co-host cannot do that to another host");
    } else {
        return player;
    }
    return NULL;
}

/* Saves the change, and tells every host. */
static void report(struct room *room, const struct player_input *input, struct player *target)
{
    players_note_change(&room->players, target);
    for (size_t i = 0; i < room->players.present_count; i++) {
        const struct player *host = room->players.present[i].player;
        if (player_role(host) == ROLE_HOST) {
            cJSON *json = text_answer("player", host == input->sender ? input->seq : NO_SEQ);
            describe_player(json, target);
            send_text(&room->context, host->connection, json);
        }
    }
}

static bool handle_player(struct room *room, const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", "role", "chosen", "muted", NULL};
    struct player *player = find_target(room, input, keys, error);
    if (player == NULL) {
        return false;
    }
    int role = (int)player->role;
    struct profile profile = player->profile;
    if (!json_choice(input->json, "role", role_names, &role, error) ||
        !json_bool(input->json, "chosen", &profile.is_chosen, error) ||
        !json_bool(input->json, "muted", &profile.is_muted, error)) {
        return false;
    }
    player->role = (enum role)role;
    player->profile.is_owner &= role == ROLE_HOST;
    room->player_list.is_stale = true;
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *it = room->players.known[i];
        if (is_same_person(it, player)) {
            it->role = player->role;
            it->profile.is_chosen = profile.is_chosen;
            it->profile.is_muted = profile.is_muted;
            players_note_change(&room->players, it);
            update_player(room, it);
        }
    }
    report(room, input, player);
    return true;
}

/* What the player has waiting goes too, or a vandal's commands would play on without them. */
static void expel_one(struct room *room, struct player *player, const struct error *reason)
{
    players_drop_commands(&room->players, player);
    restore_queue_withdraw(&room->restores, player->number);
    if (player->connection != 0) {
        send_close(&room->context, player->connection, CLOSE_REFUSED, reason);
        handle_leave(room, player->connection);
    } else {
        queue_final_release(&room->players, player);
    }
}

static void expel(struct room *room, const struct player *player, const struct error *reason)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        if (is_same_person(room->players.known[i], player)) {
            expel_one(room, room->players.known[i], reason);
        }
    }
}

static bool handle_kick(struct room *room, const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", NULL};
    struct player *player = find_target(room, input, keys, error);
    if (player != NULL) {
        expel(room, player, &(struct error){"kicked", "a host has removed you from this room"});
        report(room, input, player);
    }
    return player != NULL;
}

static bool handle_ban(struct room *room, const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", "address", NULL};
    struct player *player = find_target(room, input, keys, error);
    if (player == NULL || !(player->profile.is_banned || check_ban_count(&room->players, error)) ||
        !json_bool(input->json, "address", &player->profile.is_address_banned, error)) {
        return false;
    }
    player->profile.is_banned = true;
    room->players.has_had_address_bans |= player->profile.is_address_banned;
    expel(room, player, &banned_error);
    report(room, input, player);
    return true;
}

static bool handle_unban(struct room *room, const struct player_input *input, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", NULL};
    struct player *player = find_target(room, input, keys, error);
    if (player == NULL) {
        return false;
    }
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *it = room->players.known[i];
        if (it == player || (it->profile.is_banned && is_same_person(it, player))) {
            it->profile.is_banned = it->profile.is_address_banned = false;
            report(room, input, it);
        }
    }
    return true;
}

static bool handle_roster(struct room *room, const struct player_input *input, struct error *error)
{
    return roster_answer(&room->context, &room->players, input, error);
}

static bool handle_who(struct room *room, const struct player_input *input, struct error *error)
{
    return who_drew_ask(&room->who_drew, input, error);
}

static bool handle_unsay(struct room *room, const struct player_input *input, struct error *error)
{
    if (room_is_group(&room->context.record)) {
        log_writer_note_record(&room->log); /* it may be the announcement that is kept */
    }
    return chat_unsay(&room->chat, input, error);
}

const struct host_action *host_action_of(const char *type)
{
    static const struct host_action actions[] = {
        {"room", "change the room", handle_room},  {"player", "change a player", handle_player},
        {"kick", "kick a player", handle_kick},    {"ban", "ban a player", handle_ban},
        {"unban", "lift a ban", handle_unban},     {"roster", "see the roster", handle_roster},
        {"who", "ask who drew there", handle_who}, {"unsay", "remove a message", handle_unsay},
    };
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        if (strcmp(type, actions[i].type) == 0) {
            return &actions[i];
        }
    }
    return NULL;
}
