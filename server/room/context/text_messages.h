/* Makes and sends the JSON messages of docs/protocol.md. Each part of a room words its own. */
#pragma once

#include "room/context/context.h"

enum { PROTOCOL_VERSION = 1, NO_SEQ = -1 };

cJSON *text_of_type(const char *type);

/* These two repeat `seq`, unless that is NO_SEQ. */
cJSON *text_answer(const char *type, int64_t seq);
cJSON *error_text(int64_t seq, const struct error *error);

/* Deletes the JSON. */
struct message *text_message(const char *room_name, struct message fields, cJSON *json);

/* A message that closes a connection, or all of a room's if it is 0, after telling it why. */
struct message *closing_message(const char *room_name, uint64_t connection, enum close_code code,
                                const struct error *error);

/* To one connection, or to all if that is 0. It deletes the JSON. */
void send_text(struct room_context *context, uint64_t connection, cJSON *json);
void send_close(struct room_context *context, uint64_t connection, enum close_code code,
                const struct error *error);

/* Tells everyone the world's settings. */
void send_settings(struct room_context *context);
void send_pace(struct room_context *context, uint64_t connection);
