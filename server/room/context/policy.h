/* What the operator has decided for all of a server's rooms. */
#pragma once

#include "room/context/keys.h"

enum {
    MAX_PLAYERS = 200000,
    HOST_SEATS = 1000, /* past the limit on players */
    DEFAULT_MAX_PLAYERS = 10000,
    DEFAULT_MAX_COMMANDS = 1000,
    DEFAULT_MAX_PAINT = 64000000,
    DEFAULT_MAX_UNDOS = 60,
    DEFAULT_UNSAVED_SECONDS = 300,
};

/* Each is 0 for its default. */
struct player_limits {
    int players_per_room;
    int commands_per_second;
    int cells_per_second;
    int undos_per_minute;
};

struct room_policy {
    struct key_hash admin_key;
    bool only_admin_makes_rooms;
    uint64_t build; /* tells one web client from another */
    int ticks_per_frame;
    int max_unsaved_seconds; /* how long play goes on while saving fails; 0 for the default */
    struct player_limits limits;
    const struct write_meter *write_meter; /* NULL if writes are not counted */
};
