/* What a room hands over to be saved, all or nothing. It does not change once it is made, so any
   threads may hold it and read it at once. */
#pragma once

#include <stdatomic.h>

#include "base/message.h"
#include "codec/log/history.h"

enum { TOKEN_HASH_BYTES = 32 };

/* A level that drains as ticks pass, in sixtieths so that it does so exactly. */
struct leaky_bucket {
    int64_t sixtieths;
    uint64_t tick; /* at which it stood so */
};

/* What moderation knows of a player. */
struct profile {
    bool is_owner; /* came with a key */
    bool is_chosen;
    bool is_muted;
    bool is_banned;
    bool is_address_banned;
    uint64_t identity;         /* its hash, or 0: see room/players/identity.h */
    uint64_t address_hash;     /* of where it last came from */
    struct leaky_bucket paint; /* what it has used of its budget */
};

struct saved_player {
    int number;
    bool is_forgotten; /* it is to be removed, and has nothing but its number */
    bool is_present;   /* as the log has it */
    bool awaits_saved; /* has commands in the batch; this is not stored */
    int role;
    struct profile profile;
    int64_t seq;
    char name[PLAYER_NAME_SIZE];
    uint8_t token_hash[TOKEN_HASH_BYTES];
};

struct batch {
    atomic_int holders;
    struct page page;                /* covers no tick if it ends before it starts */
    struct stored_snapshot snapshot; /* of the page's last tick; it may be empty */
    uint64_t superseded_tick;        /* of a snapshot that this one makes needless, or 0 */
    struct buffer record;            /* the room's, if it has changed */
    struct saved_player *players;    /* those that have changed */
    size_t player_count;
    char payer[ADDRESS_SIZE]; /* the address that the snapshot counts against; this is not stored */

    /* From 0 each time the room is loaded, so that a store can tell if it lacks one. */
    int64_t number;

    /* A fresh start relies on no earlier batch. It has the record, every player, and a page of one
       tick, in which its snapshot is restored. */
    bool is_fresh_start;
    char room_name[ROOM_NAME_SIZE]; /* of a fresh start */
};

/* An empty batch, with one holder. The last release frees it. */
struct batch *batch_create(void);
struct batch *batch_hold(struct batch *batch);
void batch_release(struct batch *batch);

bool batch_has_page(const struct batch *batch);
bool batch_has_snapshot(const struct batch *batch);
size_t batch_size_bytes(const struct batch *batch);
