/* The text messages that a room sends, as docs/protocol.md defines them. */
#pragma once

#include "room/state.h"

enum { PROTOCOL_VERSION = 1, NO_SEQ = -1 };

/* A message of this type, which repeats `seq` unless that is NO_SEQ. */
cJSON *answer_notice(const char *type, int64_t seq);

/* To one connection, or to all if that is 0. It deletes the JSON. */
void send_notice(struct room *room, uint64_t connection, cJSON *json);
void send_rules(struct room *room, uint64_t connection, int64_t seq);

/* Those that go to a player do nothing while the player is away. */
void send_welcome(struct room *room, const struct player *player, const char *token,
                  enum stream stream);
void send_ack(struct room *room, const struct player *player, int64_t seq, uint64_t tick);
void send_done(struct room *room, const struct player *player, int64_t seq, uint64_t tick);
void send_error(struct room *room, const struct player *player, int64_t seq,
                const struct error *error);
void send_close(struct room *room, uint64_t connection, enum close_code code,
                const struct error *error);
void send_you(struct room *room, const struct player *player);
void send_saved(struct room *room, const struct player *player, uint64_t tick);

/* Whether saving works, and who is here: to one connection, or to all if that is 0. */
void send_players(struct room *room, uint64_t connection);
void send_saving(struct room *room, uint64_t connection);

void announce_restore(struct room *room, int player, const struct restore *restore, uint64_t tick);
void announce_release(struct room *room, int player, int hand, uint64_t tick);
void announce_settings(struct room *room);
