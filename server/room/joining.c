/* Arriving, coming back and leaving. */
#include <stdio.h>
#include <string.h>

#include "room/access.h"
#include "room/context/text_messages.h"
#include "room/host_actions.h"
#include "room/players/hand_owners.h"
#include "room/players/identity.h"

/* A roster goes to everyone, so a crowd arriving must not send one each. And the bigger the crowd,
   the rarer they are: all of its members together get about 1,000 a second at most. */
enum { TICKS_PER_ROSTER = TICKS_PER_SECOND / 2, ROSTERS_PER_TICK = 16 };

struct hello {
    const char *name;
    const char *key;
    const char *token;
    const char *identity;
    int stream;
    int role; /* only ROLE_VIEWER has an effect */
    const char *address;
};

static bool read_hello(const cJSON *json, struct hello *hello, struct error *error)
{
    const char *type = cJSON_GetStringValue(json_member(json, "type"));
    if (type == NULL || strcmp(type, "hello") != 0) {
        return FAIL(error, "bad_hello", "the first message must have the type \"hello\"");
    }
    if (cJSON_GetNumberValue(json_member(json, "protocol")) != PROTOCOL_VERSION) {
        return FAIL(error, "bad_protocol", "\"protocol\" must be %d, which this server speaks",
                    PROTOCOL_VERSION);
    }
    if (!json_string(json, "name", PLAYER_NAME_SIZE - 1, &hello->name, error) ||
        !json_string(json, "key", SIZE_MAX, &hello->key, error) ||
        !json_string(json, "token", SIZE_MAX, &hello->token, error) ||
        !json_string(json, "identity", MAX_IDENTITY_BYTES, &hello->identity, error) ||
        !json_choice(json, "role", role_names, &hello->role, error) ||
        !json_choice(json, "mode", stream_modes, &hello->stream, error)) {
        error->code = "bad_hello";
        return false;
    }
    return hello->identity[0] == '\0' || strlen(hello->identity) >= MIN_IDENTITY_BYTES ||
           FAIL(error, "bad_hello", "\"identity\" must be a secret of at least %d bytes",
                MIN_IDENTITY_BYTES);
}

static struct player *add_player(struct room *room, uint64_t identity, char token[KEY_TEXT_SIZE])
{
    key_derive(token, &room->secret, (uint64_t)room->players.last_number + 1);
    const struct key_hash token_hash = key_hash_of(token);
    struct player *player = players_add(&room->players, &token_hash, identity);
    player->role = room->record.rules.do_newcomers_watch ? ROLE_VIEWER : ROLE_PAINTER;
    snprintf(player->name, sizeof player->name, "Guest %d", player->number);
    return player;
}

static void log_presence(struct room *room, struct player *player)
{
    struct event event = {.kind = EVENT_NAME, .player = player->number};
    if (player->connection != 0) {
        memcpy(event.name, player->name, sizeof event.name);
    }
    journal_add(room, &event);
    players_note_change(&room->players, player);
}

static void displace(struct room *room, struct player *player)
{
    const struct error error = {"replaced", "this player has joined again from elsewhere"};
    send_close(room, player->connection, CLOSE_NORMAL, &error);
    players_unseat(&room->players, player);
    queue_parting_release(room, player);
}

/* Hosts may exceed the operator's limit, or a crowd could lock them out of their own room. */
static bool check_space(const struct room *room, bool is_host, struct error *error)
{
    const int most = room->players.limit + (is_host ? HOST_SEATS : 0);
    return room_player_count(room) < most ||
           FAIL(error, "room_full", "a room holds at most %d players", most);
}

/* Its role is the key's doing, so it must not pass to a tab that has given the key up. */
static void make_owner(struct player *player)
{
    player->dossier.identity = 0;
    player->role = ROLE_HOST;
    player->dossier.is_owner = true;
    player->dossier.is_banned = player->dossier.is_address_banned = false;
}

static void admit(struct room *room, uint64_t connection, const struct hello *hello)
{
    const struct key_hash token = key_hash_of(hello->token);
    struct player *player =
        hello->token[0] != '\0' ? players_find_token(&room->players, &token) : NULL;
    const struct pass pass = pass_of(hello->key);
    const bool has_host_key = standing_of(&pass, &room->record, &room->policy) >= STANDING_HOST;
    const uint64_t identity =
        player != NULL ? player->dossier.identity : identity_hash(room, hello->identity);
    /* What the room knows of whoever this is. */
    const struct player *known =
        player != NULL ? player : players_next_of(&room->players, identity, &(size_t){0});
    struct error error;
    if (!has_host_key && !check_not_banned(room, known, hello->address, &error)) {
        send_close(room, connection, CLOSE_REFUSED, &error);
        return;
    }
    if (player != NULL && player->connection != 0) {
        displace(room, player);
    }
    if (!check_space(room, has_host_key || (known != NULL && known->role == ROLE_HOST), &error)) {
        send_close(room, connection, CLOSE_TRY_LATER, &error);
        return;
    }
    char new_token[KEY_TEXT_SIZE] = "";
    if (player == NULL) {
        player = add_player(room, identity, new_token);
    }
    identity_catch_up(room, player);
    if (hello->name[strspn(hello->name, " \t\r\n")] != '\0') {
        snprintf(player->name, sizeof player->name, "%s", hello->name);
    }
    player->pass = pass;
    if (has_host_key && hello->role != ROLE_VIEWER) {
        make_owner(player);
    }
    player->is_watching = hello->role == ROLE_VIEWER;
    player->dossier.address_hash = address_hash(player, hello->address);
    players_seat(&room->players, player, connection);
    send_welcome(room, player, new_token[0] != '\0' ? new_token : hello->token,
                 (enum stream)hello->stream);
    if (room->journal.backlog.saving != SAVING_OK) {
        send_saving(room, connection);
    }
    log_presence(room, player);
    room->is_roster_stale = true;
    if (room->next_roster_tick > world_tick(room->world) + TICKS_PER_ROSTER) {
        send_players(room, connection);
    }
}

void publish_roster(struct room *room)
{
    const uint64_t tick = world_tick(room->world);
    if (room->is_roster_stale && tick >= room->next_roster_tick) {
        send_players(room, 0);
        room->is_roster_stale = false;
        const uint64_t gap = room->players.present_count / ROSTERS_PER_TICK;
        room->next_roster_tick = tick + (gap > TICKS_PER_ROSTER ? gap : TICKS_PER_ROSTER);
    }
}

void handle_hello(struct room *room, const struct message *message)
{
    const uint64_t connection = message->connection;
    struct hello hello = {.name = "",
                          .key = "",
                          .token = "",
                          .identity = "",
                          .stream = STREAM_DELTAS,
                          .address = message->address};
    struct error error;
    cJSON *json = json_parse_object(message_bytes(message), &error);
    if (json != NULL && read_hello(json, &hello, &error) &&
        access_check_hello(room, hello.key, &error)) {
        admit(room, connection, &hello);
    } else {
        send_close(room, connection, CLOSE_REFUSED, &error);
    }
    cJSON_Delete(json);
}

void handle_leave(struct room *room, uint64_t connection)
{
    struct player *player = players_find_connection(&room->players, connection);
    if (player != NULL) {
        players_unseat(&room->players, player);
        cursors_hide(room, player);
        players_limit_leftovers(&room->players, player);
        queue_parting_release(room, player);
        log_presence(room, player);
        room->is_roster_stale = true;
        if (!room_wants_ticks(room)) {
            journal_flush(room);
        }
    }
}
