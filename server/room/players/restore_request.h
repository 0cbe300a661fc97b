/* What a player sends to have the world replaced: an undo, a revert, a rewind or a scene. */
#pragma once

#include "codec/log/log.h"
#include "room/context/record.h"

enum {
    UNDO_REACH_SECONDS = 30,
    UNDO_REACH_TICKS = UNDO_REACH_SECONDS * TICKS_PER_SECOND,
    REVERT_REACH_MINUTES = 15,
    REVERT_REACH_TICKS = REVERT_REACH_MINUTES * 60 * TICKS_PER_SECOND,
};

/* Which of the present's settings outlast a rewind or a scene. */
enum kept_settings { KEEP_NOTHING, KEEP_SPEED, KEEP_SETTINGS };

struct restore_request {
    enum restore_cause cause;
    int sender;
    int64_t seq;
    uint64_t sent_tick; /* when its turn came in the sender's queue */

    int player;                  /* undo and revert: whose commands go */
    int64_t stroke;              /* undo: which, or NO_STROKE for the last */
    bool spares_speed;           /* undo: pausing, stepping and slowing are no strokes */
    uint64_t tick;               /* revert and rewind */
    bool is_restart;             /* rewind: to a group's start, which painters may ask for */
    bool is_of_person;           /* revert: those of the player's other tabs go too */
    bool is_open_ended;          /* revert: from `tick`, or else from as early as it can */
    char scene[SCENE_NAME_SIZE]; /* scene */
    uint32_t seed;               /* scene */
    enum kept_settings keep;     /* rewind and scene */
};

/* The causes' names, and then NULL. Up to RESTORE_SCENE they are the types of these messages. */
extern const char *const restore_request_types[];

/* Reads the keys that the request's cause takes. The present is `now`. */
bool restore_request_from_json(const cJSON *json, uint64_t now, struct restore_request *request,
                               struct error *error);
