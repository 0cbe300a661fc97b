/* A room with a fake network around it, for tests that read as a story. */
#pragma once

#include "room/room.h"
#include "unit.h"

enum { TEST_ROOM_SIDE = 64 };

struct test_room {
    struct room *room;
    struct message_list heard;
    cJSON *last_text;
};

/* The rules of a pack's JSON text, which are compiled once and kept. */
const struct rules *test_rules(const char *pack);

/* A small empty room, whose host key is "host" and whose server's admin key is "admin". */
struct test_room test_room_open(void);
void test_room_close(struct test_room *test);

/* Sends a message. In the text, ' stands for ". */
__attribute__((format(printf, 4, 5))) void test_room_send(struct test_room *test,
                                                          enum message_kind kind,
                                                          uint64_t connection, const char *format,
                                                          ...);
void test_room_signal(struct test_room *test, enum message_kind kind, uint64_t connection);

/* Says hello with more `keys`, such as ",'key':'host'", and gives the welcome. */
const cJSON *test_room_join(struct test_room *test, uint64_t connection, const char *keys);
/* For crowds: it leaves the welcome unread, which would be most of the work. */
void test_room_join_unread(struct test_room *test, uint64_t connection);

void test_room_tick(struct test_room *test, int count);
void test_room_finish_jobs(struct test_room *test);

/* Takes the oldest message of this kind that the room has sent, or gives NULL. Free it. */
struct message *test_room_take(struct test_room *test, enum message_kind kind);

/* Takes the oldest text of this type for this connection, or gives NULL. It holds until the
   next. */
const cJSON *test_room_hear(struct test_room *test, uint64_t connection, const char *type);

int number_at(const cJSON *json, const char *key);
const char *text_at(const cJSON *json, const char *key);

const char *test_room_material_at(struct test_room *test, int x, int y);
