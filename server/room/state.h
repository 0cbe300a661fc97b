/* The parts of a room, for the files beside this one, which join them up. No part includes it, and
   each folder includes only those before it: context, players, streams, journal, moderation,
   undo. */
#pragma once

#include "room/journal/log_writer.h"
#include "room/moderation/chat.h"
#include "room/moderation/who_drew.h"
#include "room/players/hand_owners.h"
#include "room/players/player_list.h"
#include "room/streams/delta_stream.h"
#include "room/streams/reading_feed.h"
#include "room/streams/turn_stream.h"
#include "room/undo/restore_queue.h"

/* A command that no player has sent. */
struct ordered_command {
    struct command command;
    bool is_waiting; /* for the next turn */
    bool is_applied;
    struct error error;
};

struct room {
    struct room_context context;
    struct secret secret;
    struct players players;
    struct player_list player_list;
    struct hand_owners hands;
    struct live_cursors cursors;
    struct delta_stream deltas;
    struct turn_stream turns;
    struct reading_feed readings;
    struct log_writer log;
    struct who_drew who_drew;
    struct chat chat;
    struct restore_queue restores;
    struct ordered_command order;
    struct leaky_bucket outlines; /* the work of answering them */
    struct leaky_bucket copies;   /* their cells */
    bool has_new_restrictions;    /* that the players are yet to hear of */
};

/* A room whose log is still to be started. */
struct room *room_allocate(const struct room_record *record, const struct room_policy *policy,
                           const struct secret *secret, struct world *world);

/* Whether nobody is in it, and nothing waits for a tick. */
bool room_is_idle(const struct room *room);
