#include "test_room.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "text/pack.h"

enum { MOST_PACKS = 16 };

const struct rules *test_rules(const char *pack)
{
    static struct {
        char *pack;
        struct rules *rules;
    } known[MOST_PACKS];
    size_t i = 0;
    while (known[i].pack != NULL && strcmp(known[i].pack, pack) != 0) {
        assert_true(++i < MOST_PACKS);
    }
    if (known[i].pack == NULL) {
        struct error error;
        cJSON *json = cJSON_Parse(pack);
        known[i].pack = strdup(pack);
        known[i].rules = pack_compile(json, &error);
        assert_non_null(known[i].rules);
        cJSON_Delete(json);
    }
    return known[i].rules;
}

struct test_room test_room_open(void)
{
    struct error error;
    struct rules *rules = pack_compile(NULL, &error);
    const struct world_options options = {
        .width = TEST_ROOM_SIDE, .height = TEST_ROOM_SIDE, .seed = 1, .rules = rules};
    const struct room_record record = {.name = "test",
                                       .width = TEST_ROOM_SIDE,
                                       .height = TEST_ROOM_SIDE,
                                       .host_key = key_hash_of("host")};
    const struct room_policy policy = {.admin_key = key_hash_of("admin"), .ticks_per_frame = 2};
    struct world *world = world_create(&options, &error);
    free(rules);
    return (struct test_room){.room = room_create(&record, &policy, &(struct secret){{7}}, world)};
}

void test_room_close(struct test_room *test)
{
    test_room_finish_jobs(test);
    room_destroy(test->room);
    message_list_free(&test->heard);
    cJSON_Delete(test->last_text);
}

void test_room_send(struct test_room *test, enum message_kind kind, uint64_t connection,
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
    room_receive(test->room, message);
    free(message);
}

void test_room_signal(struct test_room *test, enum message_kind kind, uint64_t connection)
{
    test_room_send(test, kind, connection, "%s", "");
}

const cJSON *test_room_join(struct test_room *test, uint64_t connection, const char *keys)
{
    test_room_send(test, MESSAGE_HELLO, connection, "{'type':'hello','protocol':1%s}", keys);
    return test_room_hear(test, connection, "welcome");
}

void test_room_tick(struct test_room *test, int count)
{
    while (count-- > 0) {
        room_tick(test->room);
    }
}

void test_room_finish_jobs(struct test_room *test)
{
    for (struct job *job = NULL; (job = room_take_job(test->room)) != NULL;) {
        job->run(job);
        job->finish(job);
    }
}

static struct message *take_first(struct test_room *test,
                                  bool (*matches)(const struct message *, const void *),
                                  const void *wanted)
{
    room_take_messages(test->room, &test->heard);
    struct message *found = NULL;
    struct message_list rest = {0};
    for (struct message *it = NULL; (it = message_list_take(&test->heard)) != NULL;) {
        if (found == NULL && matches(it, wanted)) {
            found = it;
        } else {
            message_list_add(&rest, it);
        }
    }
    test->heard = rest;
    return found;
}

static bool has_kind(const struct message *message, const void *kind)
{
    return message->kind == *(const enum message_kind *)kind;
}

struct message *test_room_take(struct test_room *test, enum message_kind kind)
{
    return take_first(test, has_kind, &kind);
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

void test_room_join_unread(struct test_room *test, uint64_t connection)
{
    test_room_send(test, MESSAGE_HELLO, connection, "{'type':'hello','protocol':1}");
    struct message *welcome = test_room_take(test, MESSAGE_WELCOME);
    assert_non_null(welcome);
    assert_int_equal(welcome->connection, connection);
    free(welcome);
}

const cJSON *test_room_hear(struct test_room *test, uint64_t connection, const char *type)
{
    struct wanted_text wanted = {.connection = connection};
    snprintf(wanted.start, sizeof wanted.start, "{\"type\":\"%s\"", type);
    struct message *message = take_first(test, is_text, &wanted);
    struct error error;
    cJSON_Delete(test->last_text);
    test->last_text = message != NULL ? json_parse_object(message_bytes(message), &error) : NULL;
    free(message);
    return test->last_text;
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

const char *test_room_material_at(struct test_room *test, int x, int y)
{
    struct world *world = room_world(test->room);
    return world_materials(world)[world_picture(world)->cells[y * TEST_ROOM_SIDE + x]].name;
}
