/* One room, as a state machine. It takes messages, ticks and finished jobs, and gives messages and
   jobs. It has no clock, thread or I/O of its own, so a test can drive it as a server does. */
#pragma once

#include "base/message.h"
#include "codec/log/batch.h"
#include "room/context/keys.h"
#include "room/context/restrictions.h"
#include "sim/world.h"
#include "text/json.h"

enum { ROOM_TITLE_SIZE = 201, SCENE_NAME_SIZE = 32, DEFAULT_UNSAVED_SECONDS = 300 };

enum visibility { VISIBILITY_PUBLIC, VISIBILITY_UNLISTED, VISIBILITY_INVITE };

/* What a room was made with. */
struct room_record {
    char name[ROOM_NAME_SIZE];
    char title[ROOM_TITLE_SIZE];
    char scene[SCENE_NAME_SIZE];
    int width;
    int height;
    uint32_t seed;
    enum visibility visibility;
    struct key_hash host_key;
    struct key_hash invite;
    struct secret invite_salt;
    struct key_hash last_admin_key; /* the last with which anyone joined */
    bool is_undo_off;               /* a host may change this */
    struct house_rules rules;       /* and these */
};

/* All of it but the keys. */
cJSON *room_record_to_json(const struct room_record *record);

/* All of it, as a store keeps it. */
void room_record_write(struct buffer *text, const struct room_record *record);
bool room_record_read(struct bytes text, struct room_record *record, struct error *error);

enum {
    MAX_PLAYERS = 200000,
    HOST_SEATS = 1000, /* past the limit on players */
    DEFAULT_MAX_PLAYERS = 10000,
    DEFAULT_MAX_COMMANDS = 1000,
    DEFAULT_MAX_PAINT = 64000000,
    DEFAULT_MAX_UNDOS = 60,
};

/* Each is 0 for its default. */
struct player_limits {
    int players_per_room;
    int commands_per_second;
    int cells_per_second;
    int undos_per_minute;
};

/* What all of a server's rooms share. */
struct room_policy {
    struct key_hash admin_key;
    bool only_admin_makes_rooms;
    uint64_t build; /* tells one web client from another */
    int ticks_per_frame;
    int max_unsaved_seconds; /* how long play goes on while saving fails; 0 for the default */
    struct player_limits limits;
};

struct room;

/* Work too slow for a tick. It owns all that it touches, so any thread may call `run`; then the
   room's thread calls `finish`, which frees it. A room has only a few out at a time. */
struct job {
    struct job *next;
    void (*run)(struct job *job);
    void (*finish)(struct job *job, struct room *room);
};

/* Takes the world, whose tick starts the history. `secret` is random. */
struct room *room_create(const struct room_record *record, const struct room_policy *policy,
                         const struct secret *secret, struct world *world);

struct saved_room {
    struct history *history;
    struct saved_player *players; /* by number */
    size_t player_count;
};

/* The room as it stood at the end of its history, with nobody in it. It keeps nothing of `saved`.
   NULL if the history cannot be played. */
struct room *room_load(const struct room_record *record, const struct room_policy *policy,
                       const struct secret *secret, const struct saved_room *saved,
                       struct error *error);

/* For a room that will have no more ticks: its jobs then come to an end soon. */
void room_stop(struct room *room);

/* All of its jobs must have finished. */
void room_destroy(struct room *room);

void room_receive(struct room *room, const struct message *message);

/* A room that nobody is in stands still: it wants no ticks. */
bool room_wants_ticks(const struct room *room);
void room_tick(struct room *room);

/* Moves what the room has to say to the end of `messages`. */
void room_take_messages(struct room *room, struct message_list *messages);

/* The next job to run, or NULL. */
struct job *room_take_job(struct room *room);

const struct room_record *room_record(const struct room *room);
struct world *room_world(struct room *room);
int room_player_count(const struct room *room);

/* Whether the name is 1 to 40 of a-z, 0-9 and -. */
bool room_name_is_valid(const char *name);

/* A message that closes a connection, or all of a room's if it is 0, after telling it why. */
struct message *closing_message(const char *room, uint64_t connection, enum close_code code,
                                const struct error *error);
