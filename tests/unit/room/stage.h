/* A room with a fake network around it, for tests that read as a story. */
#pragma once

#include "room/room.h"
#include "unit.h"

enum { STAGE_SIDE = 64 };

struct stage {
    struct room *room;
    struct message_list heard;
    cJSON *last_text;
};

/* A small empty room, whose host key is "host" and whose server's admin key is "admin". */
struct stage stage_open(void);
void stage_close(struct stage *stage);

/* Sends a message. In the text, ' stands for ". */
__attribute__((format(printf, 4, 5))) void stage_send(struct stage *stage, enum message_kind kind,
                                                      uint64_t connection, const char *format, ...);
void stage_signal(struct stage *stage, enum message_kind kind, uint64_t connection);

/* Says hello with more `keys`, such as ",'key':'host'", and gives the welcome. */
const cJSON *stage_join(struct stage *stage, uint64_t connection, const char *keys);

void stage_tick(struct stage *stage, int count);
void stage_finish_jobs(struct stage *stage);

/* Takes the oldest message of this kind that the room has sent, or gives NULL. Free it. */
struct message *stage_take(struct stage *stage, enum message_kind kind);

/* Takes the oldest text of this type for this connection, or gives NULL. It holds until the next.
 */
const cJSON *stage_hear(struct stage *stage, uint64_t connection, const char *type);

int number_at(const cJSON *json, const char *key);
const char *text_at(const cJSON *json, const char *key);

const char *stage_material_at(struct stage *stage, int x, int y);
