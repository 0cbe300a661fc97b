/* The inside of a room, for room/ itself. */
#pragma once

#include "room/journal/log_writer.h"
#include "room/players/players.h"
#include "room/room.h"
#include "room/streams/delta_stream.h"
#include "room/streams/turn_stream.h"
#include "room/undo/restore_queue.h"
#include "text/json.h"

struct room {
    struct room_record record;
    struct room_policy policy;
    struct secret secret;
    struct world *world;
    struct players players;
    int hand_owners[MAX_HANDS]; /* the player to whom each was last lent */
    bool may_have_stray_hands;  /* its world came from elsewhere, as it was at that time */
    struct journal journal;
    struct delta_stream deltas;
    struct turn_stream turns[TURN_STREAMS];
    struct live_cursors cursors;
    struct restores restores;
    int inquiry_count;
    bool are_rules_stale;
    bool is_roster_stale;
    uint64_t next_roster_tick;
    struct message_list outbox;
    struct job *jobs;
};

/* A room whose journal is still to be started. */
struct room *room_allocate(const struct room_record *record, const struct room_policy *policy,
                           const struct secret *secret, struct world *world);

void room_send(struct room *room, const struct message *fields, struct bytes contents);
void room_add_job(struct room *room, struct job *job);

/* joining.c */
void handle_hello(struct room *room, const struct message *message);
void handle_leave(struct room *room, uint64_t connection);
void publish_roster(struct room *room);

/* input.c: checks what a player sends, and queues its commands for a tick. */
void handle_input(struct room *room, struct player *player, struct bytes text);

/* turn.c: applies the commands of the next tick. Tells whether there were any. */
bool take_turn(struct room *room);
