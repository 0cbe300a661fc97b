#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/pack.h"

struct stage stage_open(void)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    const struct world_options options = {
        .width = STAGE_SIDE, .height = STAGE_SIDE, .seed = 1, .rules = rules};
    const struct room_record record = {
        .name = "test", .width = STAGE_SIDE, .height = STAGE_SIDE, .host_key = key_hash_of("host")};
    const struct room_policy policy = {.admin_key = key_hash_of("admin"), .ticks_per_frame = 2};
    struct world *world = world_create(&options, &error);
    free(rules);
    return (struct stage){.room = room_create(&record, &policy, &(struct secret){{7}}, world)};
}

void stage_close(struct stage *stage)
{
    stage_finish_jobs(stage);
    room_destroy(stage->room);
    message_list_free(&stage->heard);
    cJSON_Delete(stage->last_text);
}

void stage_send(struct stage *stage, enum message_kind kind, uint64_t connection,
                const char *format, ...)
{
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (char *quote = text; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    const struct message fields = {.kind = kind, .connection = connection};
    struct message *message = message_create("test", &fields, bytes_of_string(text));
    room_receive(stage->room, message);
    free(message);
}

void stage_signal(struct stage *stage, enum message_kind kind, uint64_t connection)
{
    stage_send(stage, kind, connection, "%s", "");
}

const cJSON *stage_join(struct stage *stage, uint64_t connection, const char *keys)
{
    stage_send(stage, MESSAGE_HELLO, connection, "{'type':'hello','protocol':1%s}", keys);
    return stage_hear(stage, connection, "welcome");
}

void stage_tick(struct stage *stage, int count)
{
    while (count-- > 0) {
        room_tick(stage->room);
    }
}

void stage_finish_jobs(struct stage *stage)
{
    for (struct job *job = NULL; (job = room_take_job(stage->room)) != NULL;) {
        job->run(job);
        job->finish(job, stage->room);
    }
}

static struct message *take_first(struct stage *stage,
                                  bool (*matches)(const struct message *, const void *),
                                  const void *wanted)
{
    room_take_messages(stage->room, &stage->heard);
    struct message *found = NULL;
    struct message_list rest = {0};
    for (struct message *it = NULL; (it = message_list_take(&stage->heard)) != NULL;) {
        if (found == NULL && matches(it, wanted)) {
            found = it;
        } else {
            message_list_add(&rest, it);
        }
    }
    stage->heard = rest;
    return found;
}

static bool has_kind(const struct message *message, const void *kind)
{
    return message->kind == *(const enum message_kind *)kind;
}

struct message *stage_take(struct stage *stage, enum message_kind kind)
{
    return take_first(stage, has_kind, &kind);
}

struct wanted_text {
    uint64_t connection;
    char start[64];
};

static bool is_text(const struct message *message, const void *context)
{
    const struct wanted_text *wanted = context;
    const size_t length = strlen(wanted->start);
    return message->connection == wanted->connection && message->size > length &&
           memcmp(message->data, wanted->start, length) == 0;
}

const cJSON *stage_hear(struct stage *stage, uint64_t connection, const char *type)
{
    struct wanted_text wanted = {.connection = connection};
    snprintf(wanted.start, sizeof wanted.start, "{\"type\":\"%s\"", type);
    struct message *message = take_first(stage, is_text, &wanted);
    struct error error;
    cJSON_Delete(stage->last_text);
    stage->last_text = message != NULL ? json_parse_object(message_bytes(message), &error) : NULL;
    free(message);
    return stage->last_text;
}

int number_at(const cJSON *json, const char *key)
{
    assert_true(cJSON_IsNumber(json_member(json, key)));
    return json_member(json, key)->valueint;
}

const char *text_at(const cJSON *json, const char *key)
{
    assert_true(cJSON_IsString(json_member(json, key)));
    return json_member(json, key)->valuestring;
}

const char *stage_material_at(struct stage *stage, int x, int y)
{
    struct world *world = room_world(stage->room);
    return world_materials(world)[world_picture(world)->cells[y * STAGE_SIDE + x]].name;
}
