/* The oracle: what players sent and were answered, and the world that `sandtable run` would make of
   it. It knows nothing of the room's log, snapshots or checkpoints. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

enum entry_kind {
    ENTRY_UNDO,
    ENTRY_REVERT,
    ENTRY_REWIND,
    ENTRY_SCENE,
    ENTRY_CHANGE,
    ENTRY_COMMAND
};

struct entry {
    uint64_t serial; /* never used twice */
    int player;
    int64_t seq;
    cJSON *json;
    enum entry_kind kind;
    uint64_t sent_tick;
    uint64_t tick;         /* at which it took effect, or 0 */
    uint64_t removed_tick; /* of the undo or revert that took it back, or 0 */
    bool is_answered;
};

/* A world that the oracle has worked out, which serves again for any script that begins alike. */
struct known_world {
    uint64_t tick;
    uint64_t fingerprint; /* of the entries that led to it */
    struct buffer snapshot;
};

struct oracle {
    struct world_options options;
    struct entry *entries; /* as they were sent */
    size_t count;
    size_t capacity;
    uint64_t last_serial;
    struct known_world *known;
    size_t known_count;
    size_t known_capacity;
};

void oracle_free(struct oracle *oracle);

/* Takes a message that the room has just received, at tick `now`. */
void oracle_add(struct oracle *oracle, int player, cJSON *json, uint64_t now);

/* Notes that the room has taken on this pack. */
void oracle_change_materials(struct oracle *oracle, const char *pack, uint64_t tick);

/* Takes the room's word that it has let go of a hand. */
void oracle_release(struct oracle *oracle, cJSON *released);

/* Forgets what the player has sent after `seq`, unless it has been answered. */
void oracle_withdraw(struct oracle *oracle, int player, int64_t seq);

/* Notes an ack, a done or an error, and fails the test if that is not the right answer. */
void oracle_answer(struct oracle *oracle, int player, const cJSON *answer);

/* Of this player, or of all if that is 0. */
bool oracle_is_answered(const struct oracle *oracle, int player);

/* The highest seq of the player's that has taken effect. */
int64_t oracle_last_seq(const struct oracle *oracle, int player);

/* Forgets all that had not happened by the end of `tick`. */
void oracle_cut(struct oracle *oracle, uint64_t tick);

/* The world as it should have been seen at `tick`. */
struct world *oracle_world(struct oracle *oracle, uint64_t tick);

/* The next world is then stepped all the way from tick 0. */
void oracle_forget_worlds(struct oracle *oracle);
