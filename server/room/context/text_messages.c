#include "room/context/text_messages.h"

#include "text/world_json.h"

cJSON *text_of_type(const char *type)
{
    cJSON *json = cJSON_CreateObject();
    cJSON_AddStringToObject(json, "type", type);
    return json;
}

struct message *text_message(const char *room_name, struct message fields, cJSON *json)
{
    struct buffer text = {0};
    json_put(&text, json);
    struct message *message = message_create(room_name, &fields, buffer_bytes(&text));
    buffer_free(&text);
    return message;
}

void send_text(struct room_context *context, uint64_t connection, cJSON *json)
{
    const struct message fields = {.kind = MESSAGE_TEXT, .connection = connection};
    message_list_add(&context->outbox, text_message(context->record.name, fields, json));
}

cJSON *text_answer(const char *type, int64_t seq)
{
    cJSON *json = text_of_type(type);
    if (seq != NO_SEQ) {
        json_add_integer(json, "seq", seq);
    }
    return json;
}

cJSON *error_text(int64_t seq, const struct error *error)
{
    cJSON *json = text_answer("error", seq);
    cJSON_AddStringToObject(json, "code", error->code);
    cJSON_AddStringToObject(json, "message", error->message);
    return json;
}

struct message *closing_message(const char *room_name, uint64_t connection, enum close_code code,
                                const struct error *error)
{
    const struct message fields = {.kind = MESSAGE_CLOSE, .connection = connection, .code = code};
    return text_message(room_name, fields, error_text(NO_SEQ, error));
}

void send_close(struct room_context *context, uint64_t connection, enum close_code code,
                const struct error *error)
{
    message_list_add(&context->outbox,
                     closing_message(context->record.name, connection, code, error));
}

void send_settings(struct room_context *context)
{
    cJSON *json = text_of_type("settings");
    cJSON_AddItemToObject(json, "settings", settings_to_json(context->world));
    send_text(context, 0, json);
}

void send_pace(struct room_context *context, uint64_t connection)
{
    const struct pace pace = context->told_pace;
    cJSON *json = text_of_type("pace");
    json_add_integer(json, "ticks_per_second", pace.ticks_per_second);
    if (pace.cause != PACE_FULL) {
        cJSON_AddStringToObject(json, "cause", pace.cause == PACE_HEAVY_ROOM ? "room" : "server");
    }
    send_text(context, connection, json);
}
