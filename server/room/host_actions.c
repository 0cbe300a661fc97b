#include "room/host_actions.h"

#include <limits.h>
#include <string.h>

#include "base/memory.h"
#include "room/context/text_messages.h"
#include "room/moderation/permissions.h"
#include "room/players/hand_owners.h"
#include "room/players/identity.h"

/* Tells a player what it may now do, and has it let go if that rules out holding on. */
static void update_player(struct room *room, struct player *player)
{
    struct error refusal;
    if (!check_command(room, player, &(struct command){.type = COMMAND_DRAG}, &refusal)) {
        queue_forced_release(room, player);
    }
    if (player_role(player) == ROLE_VIEWER) {
        cursors_hide(room, player);
    }
    send_you(room, player);
}

void publish_rules(struct room *room)
{
    if (room->are_rules_stale) {
        room->are_rules_stale = false;
        send_rules(room, 0, NO_SEQ);
        for (size_t i = 0; i < room->players.present_count; i++) {
            update_player(room, room->players.seats[i].player);
        }
    }
}

static void settle_paint(struct room *room, bool is_forgiven)
{
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *player = room->players.known[i];
        if (player->dossier.paint.sixtieths > 0) {
            if (is_forgiven) {
                player->dossier.paint.sixtieths = 0;
            }
            spend_paint(room, player, 0);
            players_note_change(&room->players, player);
        }
    }
}

/* Every key is optional, so a misspelt one is refused. */
static bool obey_room(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type",    "seq",    "frozen", "newcomers",
                                       "undo",    "barred", "bodies", "birds",
                                       "regions", "budget", "refill", NULL};
    struct house_rules rules = room->record.rules;
    bool has_undo = !room->record.is_undo_off;
    if (!json_only_keys(order->json, keys, error) ||
        !json_bool(order->json, "undo", &has_undo, error) ||
        !house_rules_from_json(order->json, world_rules(room->world), &rules, error) ||
        !journal_check_space(room, error)) {
        return false;
    }
    const bool has_new_budget = json_member(order->json, "budget") != NULL;
    if (has_new_budget || rules.refill_cells != room->record.rules.refill_cells) {
        settle_paint(room, has_new_budget);
    }
    room->record.rules = rules;
    room->record.is_undo_off = !has_undo;
    room->are_rules_stale = true;
    journal_note_record(room);
    if (order->seq != NO_SEQ) {
        send_rules(room, order->sender->connection, order->seq);
    }
    return true;
}

/* The player that the order names, if its sender has power over that one. */
static struct player *find_subject(struct room *room, const struct order *order,
                                   const char *const *keys, struct error *error)
{
    int number = 0;
    if (!json_only_keys(order->json, keys, error) || !json_require(order->json, "player", error) ||
        !json_int(order->json, "player", 1, INT_MAX, &number, error)) {
        return NULL;
    }
    struct player *player = players_find_number(&room->players, number);
    if (player == NULL) {
        error_set(error, "unknown_player", "this room knows no player %d", number);
    } else if (player == order->sender) {
        error_set(error, "forbidden", "you cannot do that to yourself");
    } else if (player->role == ROLE_HOST && !order->sender->dossier.is_owner) {
        error_set(error, "forbidden", "only one who came with the host key may do that to a host");
    } else {
        return player;
    }
    return NULL;
}

/* Saves the change, and tells every host. */
static void report(struct room *room, const struct order *order, struct player *subject)
{
    players_note_change(&room->players, subject);
    for (size_t i = 0; i < room->players.present_count; i++) {
        const struct player *host = room->players.seats[i].player;
        if (player_role(host) == ROLE_HOST) {
            cJSON *json = answer_notice("player", host == order->sender ? order->seq : NO_SEQ);
            describe_player(json, subject);
            send_notice(room, host->connection, json);
        }
    }
}

static bool obey_player(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", "role", "chosen", NULL};
    struct player *player = find_subject(room, order, keys, error);
    if (player == NULL) {
        return false;
    }
    int role = (int)player->role;
    if (!json_choice(order->json, "role", role_names, &role, error) ||
        !json_bool(order->json, "chosen", &player->dossier.is_chosen, error)) {
        return false;
    }
    player->role = (enum role)role;
    player->dossier.is_owner &= role == ROLE_HOST;
    room->is_roster_stale = true;
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *it = room->players.known[i];
        if (is_same_person(it, player)) {
            it->role = player->role;
            it->dossier.is_chosen = player->dossier.is_chosen;
            players_note_change(&room->players, it);
            update_player(room, it);
        }
    }
    report(room, order, player);
    return true;
}

/* What the player has waiting goes too, or a vandal's backlog would play on without them. */
static void expel_one(struct room *room, struct player *player, const struct error *reason)
{
    players_drop_commands(&room->players, player);
    restores_withdraw(&room->restores, player->number);
    if (player->connection != 0) {
        send_close(room, player->connection, CLOSE_REFUSED, reason);
        handle_leave(room, player->connection);
    } else {
        queue_parting_release(room, player);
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

static bool obey_kick(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", NULL};
    struct player *player = find_subject(room, order, keys, error);
    if (player != NULL) {
        expel(room, player, &(struct error){"kicked", "a host has removed you from this room"});
        report(room, order, player);
    }
    return player != NULL;
}

static bool check_ban_count(const struct players *players, struct error *error)
{
    int count = 0;
    for (size_t i = 0; i < players->known_count; i++) {
        count += players->known[i]->dossier.is_banned;
    }
    return count < MAX_BANNED_PLAYERS ||
           FAIL(error, "too_many_bans", "a room holds at most %d bans: lift an old one first",
                MAX_BANNED_PLAYERS);
}

static const struct error banishment = {"banned", "a host has banned you from this room"};

static bool obey_ban(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", "address", NULL};
    struct player *player = find_subject(room, order, keys, error);
    if (player == NULL || !(player->dossier.is_banned || check_ban_count(&room->players, error)) ||
        !json_bool(order->json, "address", &player->dossier.is_address_banned, error)) {
        return false;
    }
    player->dossier.is_banned = true;
    room->players.has_had_address_bans |= player->dossier.is_address_banned;
    expel(room, player, &banishment);
    report(room, order, player);
    return true;
}

static bool obey_unban(struct room *room, const struct order *order, struct error *error)
{
    static const char *const keys[] = {"type", "seq", "player", NULL};
    struct player *player = find_subject(room, order, keys, error);
    if (player == NULL) {
        return false;
    }
    for (size_t i = 0; i < room->players.known_count; i++) {
        struct player *it = room->players.known[i];
        if (it == player || (it->dossier.is_banned && is_same_person(it, player))) {
            it->dossier.is_banned = it->dossier.is_address_banned = false;
            report(room, order, it);
        }
    }
    return true;
}

const struct order_kind *order_kind_of(const char *type)
{
    static const struct order_kind kinds[] = {
        {"room", "change the room", obey_room},  {"player", "change a player", obey_player},
        {"kick", "kick a player", obey_kick},    {"ban", "ban a player", obey_ban},
        {"unban", "lift a ban", obey_unban},     {"roster", "see the roster", obey_roster},
        {"who", "ask who drew there", obey_who},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (strcmp(type, kinds[i].type) == 0) {
            return &kinds[i];
        }
    }
    return NULL;
}

uint64_t address_hash(const struct player *player, const char *address)
{
    return short_hash(address, &player->token);
}

/* A ban is kept with the one player that it named, so that many tabs cannot use up a room's bans.
 */
static bool is_person_banned(const struct room *room, const struct player *player)
{
    bool is_banned = player->dossier.is_banned;
    size_t place = 0;
    for (const struct player *it;
         (it = players_next_of(&room->players, player->dossier.identity, &place));) {
        is_banned |= it->dossier.is_banned;
    }
    return is_banned;
}

bool check_not_banned(const struct room *room, const struct player *player, const char *address,
                      struct error *error)
{
    if (player != NULL) {
        *error = banishment;
        return !is_person_banned(room, player);
    }
    for (size_t i = 0; room->players.has_had_address_bans && i < room->players.known_count; i++) {
        const struct player *other = room->players.known[i];
        if (other->dossier.is_address_banned &&
            other->dossier.address_hash == address_hash(other, address)) {
            return FAIL(error, "banned", "a host has banned newcomers from your address");
        }
    }
    return true;
}
