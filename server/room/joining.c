#include "room/joining.h"

#include <stdio.h>
#include <string.h>

#include "room/context/entry.h"
#include "room/moderation/bans.h"
#include "room/moderation/paint_budget.h"
#include "room/moderation/permission_messages.h"
#include "room/players/identity.h"
#include "room/players/rate_limits.h"
#include "sim/rules/rules.h"
#include "text/visible_text.h"
#include "text/world_json.h"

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
    player->role =
        room->context.record.restrictions.do_newcomers_watch ? ROLE_VIEWER : ROLE_PAINTER;
    snprintf(player->name, sizeof player->name, "Guest %d", player->number);
    return player;
}

static void log_presence(struct room *room, struct player *player)
{
    struct event event = {.kind = EVENT_NAME, .player = player->number};
    if (player->connection != 0) {
        memcpy(event.name, player->name, sizeof event.name);
    }
    log_writer_add(&room->log, &event);
    players_note_change(&room->players, player);
}

static void displace(struct room *room, struct player *player)
{
    const struct error error = {"replaced", "this player has joined again from elsewhere"};
    send_close(&room->context, player->connection, CLOSE_NORMAL, &error);
    players_disconnect(&room->players, player);
    queue_final_release(&room->players, player);
}

/* Hosts may exceed the operator's limit, or a crowd could lock them out of their own room. */
static bool check_space(const struct room *room, bool is_host, struct error *error)
{
    const int most = room->players.limit + (is_host ? HOST_SEATS : 0);
    return (int)room->players.present_count < most ||
           FAIL(error, "room_full", "a room holds at most %d players", most);
}

/* Its role is the key's doing, so it must not pass to a tab that has given the key up. */
static void make_owner(struct player *player)
{
    player->profile.identity = 0;
    player->role = ROLE_HOST;
    player->profile.is_owner = true;
    player->profile.is_banned = player->profile.is_address_banned = false;
}

/* Brings an arriving player up to date with what its person has been given, and has spent. */
static void inherit_from_person(const struct room *room, struct player *player)
{
    size_t place = 0;
    for (const struct player *it;
         (it = players_next_of(&room->players, player->profile.identity, &place));) {
        if (it == player) {
            continue;
        }
        player->role = it->role;
        player->profile.is_chosen = it->profile.is_chosen;
        player->profile.is_muted = it->profile.is_muted;
        if (it->messages.tick > player->messages.tick) {
            player->messages = it->messages;
        }
        if (paint_left(&room->context, it) < paint_left(&room->context, player)) {
            player->profile.paint = it->profile.paint;
        }
    }
}

/* They are most of the work of a welcome, and the same in each. */
static const char *materials_text(struct room_context *context)
{
    if (context->materials_json.size == 0) {
        json_put(&context->materials_json, materials_to_json(context->world));
        put_u8(&context->materials_json, '\0');
    }
    return (const char *)context->materials_json.data;
}

static void send_welcome(struct room *room, const struct player *player, const char *token,
                         enum stream stream)
{
    cJSON *json = text_of_type("welcome");
    json_add_integer(json, "protocol", PROTOCOL_VERSION);
    json_add_checksum(json, "build", room->context.policy.build);
    json_add_integer(json, "player", player->number);
    cJSON_AddStringToObject(json, "name", player->name);
    add_person_id(json, player);
    add_permissions(json, &room->context, player);
    cJSON_AddStringToObject(json, "token", token);
    json_add_integer(json, "seq", player->seq);
    json_add_integer(json, "max_commands", commands_per_second(&room->context));
    cJSON_AddItemToObject(json, "room", room_record_to_json(&room->context.record));
    cJSON_AddStringToObject(json, "hint", room_hint(&room->context.record));
    add_restrictions(cJSON_AddObjectToObject(json, "rules"), &room->context);
    json_add_integer(json, "rules_version", world_rules(room->context.world)->version);
    cJSON_AddRawToObject(json, "materials", materials_text(&room->context));
    cJSON_AddItemToObject(json, "settings", settings_to_json(room->context.world));
    const struct message fields = {
        .kind = MESSAGE_WELCOME, .connection = player->connection, .stream = stream};
    message_list_add(&room->context.outbox, text_message(room->context.record.name, fields, json));
}

static void admit(struct room *room, uint64_t connection, const struct hello *hello)
{
    const struct key_hash token = key_hash_of(hello->token);
    struct player *player =
        hello->token[0] != '\0' ? players_find_token(&room->players, &token) : NULL;
    const struct pass pass = pass_of(hello->key);
    const bool has_host_key =
        standing_of(&pass, &room->context.record, &room->context.policy) >= STANDING_HOST;
    const uint64_t identity = player != NULL
                                  ? player->profile.identity
                                  : identity_hash(room->context.record.name, hello->identity);
    /* What the room knows of whoever this is. */
    const struct player *known =
        player != NULL ? player : players_next_of(&room->players, identity, &(size_t){0});
    struct error error;
    const bool is_barred =
        !has_host_key && !check_not_banned(&room->players, known, hello->address, &error);
    /* A screen may share its network with a vandal. So a newcomer may still watch, but gets no
       name, identity or token with which to pass the ban later. */
    if (is_barred && (known != NULL || hello->role != ROLE_VIEWER)) {
        send_close(&room->context, connection, CLOSE_REFUSED, &error);
        return;
    }
    if (player != NULL && player->connection != 0) {
        displace(room, player);
    }
    if (!check_space(room, has_host_key || (known != NULL && known->role == ROLE_HOST), &error)) {
        send_close(&room->context, connection, CLOSE_TRY_LATER, &error);
        return;
    }
    char new_token[KEY_TEXT_SIZE] = "";
    if (player == NULL) {
        player = add_player(room, is_barred ? 0 : identity, new_token);
    }
    inherit_from_person(room, player);
    if (is_barred) {
        snprintf(player->name, sizeof player->name, "Screen");
    } else if (text_is_visible(hello->name)) {
        snprintf(player->name, sizeof player->name, "%s", hello->name);
    }
    player->pass = pass;
    snprintf(player->address, sizeof player->address, "%s",
             pass_is_admin(&pass, &room->context.policy) ? "" : hello->address);
    if (has_host_key && hello->role != ROLE_VIEWER) {
        make_owner(player);
    }
    player->is_watching = hello->role == ROLE_VIEWER;
    player->profile.address_hash = address_hash(player, hello->address);
    players_connect(&room->players, player, connection);
    const char *own_token = new_token[0] != '\0' ? new_token : hello->token;
    send_welcome(room, player, is_barred ? "" : own_token, (enum stream)hello->stream);
    if (room->log.unsaved.saving != SAVING_OK) {
        send_saving(&room->log.unsaved, connection);
    }
    if (room->context.told_pace.cause != PACE_FULL) {
        send_pace(&room->context, connection);
    }
    reading_feed_greet(&room->readings, connection);
    chat_repeat_announcement(&room->chat, connection);
    log_presence(room, player);
    player_list_note_arrival(&room->player_list, &room->context, &room->players, connection);
}

static bool check_hello_key(struct room *room, const char *key, struct error *error)
{
    const struct pass pass = pass_of(key);
    const enum standing standing = standing_of(&pass, &room->context.record, &room->context.policy);
    if (standing == STANDING_ADMIN &&
        !key_hashes_match(&room->context.record.last_admin_key, &pass.hash)) {
        room->context.record.last_admin_key = pass.hash;
        log_writer_note_record(&room->log);
    }
    return check_joining_key(standing, &room->context.record, error);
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
        check_hello_key(room, hello.key, &error)) {
        admit(room, connection, &hello);
    } else {
        send_close(&room->context, connection, CLOSE_REFUSED, &error);
    }
    cJSON_Delete(json);
}

void handle_leave(struct room *room, uint64_t connection)
{
    struct player *player = players_find_connection(&room->players, connection);
    if (player != NULL) {
        players_disconnect(&room->players, player);
        cursors_hide(&room->cursors, player);
        players_limit_leftovers(&room->players, player);
        queue_final_release(&room->players, player);
        log_presence(room, player);
        room->player_list.is_stale = true;
        const bool is_between_ticks = room->log.tick == 0;
        if (is_between_ticks && room_is_idle(room)) {
            log_writer_flush(&room->log);
        }
    }
}
