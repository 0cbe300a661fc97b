#include "room/context/text_messages.h"

#include "room/access.h"
#include "room/moderation/permissions.h"
#include "text/world_json.h"

enum { MAX_LISTED_PLAYERS = 50 };

static cJSON *notice(const char *type)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", type);
    return json;
}

/* Deletes the JSON. */
static struct message *text_message(const char *room, struct message fields, cJSON *json)
{
    struct buffer text = {0};
    json_put(&text, json);
    struct message *message = message_create(room, &fields, buffer_bytes(&text));
    buffer_free(&text);
    return message;
}

void send_notice(struct room *room, uint64_t connection, cJSON *json)
{
    const struct message fields = {.kind = MESSAGE_TEXT, .connection = connection};
    message_list_add(&room->outbox, text_message(room->record.name, fields, json));
}

static void tell(struct room *room, const struct player *player, cJSON *json)
{
    if (player->connection != 0) {
        send_notice(room, player->connection, json);
    } else {
        cJSON_Delete(json);
    }
}

cJSON *answer_notice(const char *type, int64_t seq)
{
    cJSON *json = notice(type);
    if (seq != NO_SEQ) {
        json_add_integer(json, "seq", seq);
    }
    return json;
}

static cJSON *error_notice(int64_t seq, const struct error *error)
{
    cJSON *json = answer_notice("error", seq);
    cJSON_AddStringToObject(json, "code", error->code);
    cJSON_AddStringToObject(json, "message", error->message);
    return json;
}

cJSON *room_record_to_json(const struct room_record *record)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "name", record->name);
    cJSON_AddStringToObject(json, "title", record->title);
    json_add_integer(json, "width", record->width);
    json_add_integer(json, "height", record->height);
    json_add_integer(json, "seed", record->seed);
    cJSON_AddStringToObject(json, "scene", record->scene);
    cJSON_AddStringToObject(json, "visibility", visibility_names[record->visibility]);
    cJSON_AddBoolToObject(json, "undo", !record->is_undo_off);
    return json;
}

static void add_rules(cJSON *json, const struct room *room)
{
    cJSON_AddBoolToObject(json, "undo", !room->record.is_undo_off);
    house_rules_add_to_json(json, &room->record.rules, world_rules(room->world));
}

static void add_paint(cJSON *json, const struct room *room, const struct player *player)
{
    if (has_budget(room, player)) {
        json_add_integer(json, "paint", paint_left(room, player));
    }
}

static void add_powers(cJSON *json, const struct room *room, const struct player *player)
{
    struct error refusal;
    cJSON_AddStringToObject(json, "role", role_names[player_role(player)]);
    cJSON_AddBoolToObject(json, "owner", player->dossier.is_owner && !player->is_watching);
    cJSON_AddBoolToObject(json, "chosen", player->dossier.is_chosen);
    cJSON_AddBoolToObject(json, "may_draw", check_may_draw(room, player, &refusal));
    add_paint(json, room, player);
}

void send_you(struct room *room, const struct player *player)
{
    cJSON *json = notice("you");
    add_powers(json, room, player);
    tell(room, player, json);
}

void send_welcome(struct room *room, const struct player *player, const char *token,
                  enum stream stream)
{
    cJSON *json = notice("welcome");
    json_add_integer(json, "protocol", PROTOCOL_VERSION);
    json_add_checksum(json, "build", room->policy.build);
    json_add_integer(json, "player", player->number);
    cJSON_AddStringToObject(json, "name", player->name);
    add_powers(json, room, player);
    cJSON_AddStringToObject(json, "token", token);
    json_add_integer(json, "seq", player->seq);
    cJSON_AddItemToObject(json, "room", room_record_to_json(&room->record));
    add_rules(cJSON_AddObjectToObject(json, "rules"), room);
    cJSON_AddItemToObject(json, "materials", materials_to_json(room->world));
    cJSON_AddItemToObject(json, "settings", settings_to_json(room->world));
    const struct message fields = {
        .kind = MESSAGE_WELCOME, .connection = player->connection, .stream = stream};
    message_list_add(&room->outbox, text_message(room->record.name, fields, json));
}

void send_ack(struct room *room, const struct player *player, int64_t seq, uint64_t tick)
{
    cJSON *json = notice("ack");
    json_add_integer(json, "seq", seq);
    json_add_integer(json, "tick", (int64_t)tick);
    if (player->hand_tick == tick) {
        json_add_integer(json, "hand", player->hand);
    }
    add_paint(json, room, player);
    tell(room, player, json);
}

void send_done(struct room *room, const struct player *player, int64_t seq, uint64_t tick)
{
    cJSON *json = notice("done");
    json_add_integer(json, "seq", seq);
    json_add_integer(json, "tick", (int64_t)tick);
    tell(room, player, json);
}

void send_error(struct room *room, const struct player *player, int64_t seq,
                const struct error *error)
{
    tell(room, player, error_notice(seq, error));
}

struct message *closing_message(const char *room, uint64_t connection, enum close_code code,
                                const struct error *error)
{
    const struct message fields = {.kind = MESSAGE_CLOSE, .connection = connection, .code = code};
    return text_message(room, fields, error_notice(NO_SEQ, error));
}

void send_close(struct room *room, uint64_t connection, enum close_code code,
                const struct error *error)
{
    message_list_add(&room->outbox, closing_message(room->record.name, connection, code, error));
}

void send_saved(struct room *room, const struct player *player, uint64_t tick)
{
    cJSON *json = notice("saved");
    json_add_integer(json, "tick", (int64_t)tick);
    tell(room, player, json);
}

void send_saving(struct room *room, uint64_t connection)
{
    const enum saving saving = room->journal.backlog.saving;
    cJSON *json = notice("saving");
    cJSON_AddBoolToObject(json, "ok", saving == SAVING_OK);
    cJSON_AddBoolToObject(json, "refusing", saving == SAVING_REFUSING);
    if (saving != SAVING_OK) {
        cJSON_AddStringToObject(json, "message",
                                saving == SAVING_STOPPED
                                    ? "Saving has stopped. What you draw now could be lost."
                                    : "Saving has stopped, so drawing is off until it resumes.");
    }
    send_notice(room, connection, json);
}

void announce_restore(struct room *room, int player, const struct restore *restore, uint64_t tick)
{
    cJSON *json = notice("restored");
    cJSON_AddStringToObject(json, "cause", request_types[restore->cause]);
    json_add_integer(json, "player", player);
    json_add_integer(json, "tick", (int64_t)tick);
    json_add_integer(json, "from", (int64_t)restore->from_tick);
    send_notice(room, 0, json);
}

void send_rules(struct room *room, uint64_t connection, int64_t seq)
{
    cJSON *json = answer_notice("room", seq);
    add_rules(json, room);
    send_notice(room, connection, json);
}

void announce_release(struct room *room, int player, int hand, uint64_t tick)
{
    cJSON *json = notice("released");
    json_add_integer(json, "player", player);
    json_add_integer(json, "hand", hand);
    json_add_integer(json, "tick", (int64_t)tick);
    send_notice(room, 0, json);
}

void announce_settings(struct room *room)
{
    cJSON *json = notice("settings");
    cJSON_AddItemToObject(json, "settings", settings_to_json(room->world));
    send_notice(room, 0, json);
}

void send_players(struct room *room, uint64_t connection)
{
    cJSON *json = notice("players");
    json_add_integer(json, "count", room_player_count(room));
    cJSON *list = cJSON_AddArrayToObject(json, "players");
    for (int i = 0; i < room_player_count(room) && i < MAX_LISTED_PLAYERS; i++) {
        const struct player *player = room->players.seats[i].player;
        cJSON *entry = cJSON_CreateObject();
        json_add_integer(entry, "player", player->number);
        cJSON_AddStringToObject(entry, "name", player->name);
        cJSON_AddStringToObject(entry, "role", role_names[player_role(player)]);
        cJSON_AddItemToArray(list, entry);
    }
    send_notice(room, connection, json);
}
