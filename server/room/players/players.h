/* Who is in a room, who has been and may come back, and what each has waiting. */
#pragma once

#include "codec/log/batch.h"
#include "room/context/keys.h"
#include "room/players/restore_request.h"

#include <stddef.h>

enum { MAX_BANNED_PLAYERS = 5000, MAX_WAITING_COMMANDS = 2048, MAX_GAP_TICKS = 6 };

/* Stores keep these numbers: add to the end only. */
enum role { ROLE_PAINTER, ROLE_HOST, ROLE_VIEWER };

extern const char *const role_names[];

struct waiting_command {
    struct waiting_command *next;
    int64_t seq;
    int64_t stroke;
    int64_t paid_cells;    /* its cost as it was judged on arrival */
    int gap_ticks;         /* the least from the player's command before it */
    bool is_final_release; /* no command of the player's: the room lets go of what the player holds
                            */
    bool has_more;         /* it is to land in the same tick as the next */
    bool is_request;
    bool must_change; /* refused, and so never logged or undone, if it would be in vain */
    union {
        struct command command;
        struct restore_request request;
    };
};

struct player {
    int number; /* from 1, in order of arrival */
    char name[PLAYER_NAME_SIZE];
    enum role role;
    bool is_watching; /* its connection asked to be a viewer, whatever its role */
    struct profile profile;
    struct key_hash token;
    struct pass pass;           /* what its last hello came with */
    char address[ADDRESS_SIZE]; /* that its writes count against: see write_meter.h */
    uint64_t connection;        /* 0 while away */
    int64_t seq;                /* the highest accepted */
    int64_t taken_seq;          /* the highest that has left the queue */
    uint64_t taken_tick;        /* when it did */

    bool is_in_log;    /* the log has it as present */
    bool has_changed;  /* since the last batch */
    bool awaits_saved; /* it has done something since then */

    struct leaky_bucket commands;
    struct leaky_bucket cells;
    struct leaky_bucket undos;
    struct leaky_bucket questions;
    struct leaky_bucket outlines;
    struct leaky_bucket messages;
    struct leaky_bucket copies;
    uint64_t next_cursor_tick;

    bool has_used_hand;
    int hand; /* the one that its commands of `hand_tick` used */
    uint64_t hand_tick;

    struct waiting_command *first_waiting;
    struct waiting_command *last_waiting;
    int waiting_count;
    int ticks_held;  /* for which its first waiting command has waited for the rest of its group */
    int share_cells; /* of the tick at hand */
    struct player *next_busy;
};

struct players {
    int limit;                 /* on those present, but for hosts */
    struct player **known;     /* by number */
    struct lookup_hint *hints; /* one for each of those */
    size_t known_count;
    size_t known_capacity;
    size_t hint_capacity;
    bool has_had_address_bans;
    struct present_player *present;       /* those present, in order of arrival */
    struct present_player *by_connection; /* the same, sorted */
    size_t present_count;
    size_t present_capacity;
    size_t by_connection_capacity;
    struct player *busy;      /* those with commands waiting, by number */
    int last_with_full_share; /* the number after which the next turn at one falls */
    int last_number;
    int *changed; /* the numbers of those changed or forgotten since the last batch */
    size_t changed_count;
    size_t changed_capacity;
};

/* A few bits of what a player is looked up by, so that a search need not visit a whole crowd. */
struct lookup_hint {
    uint16_t token;
    uint16_t identity;
};

struct present_player {
    uint64_t connection;
    struct player *player;
};

static inline enum role player_role(const struct player *player)
{
    return player->is_watching ? ROLE_VIEWER : player->role;
}

void players_free(struct players *players);

/* A new player, who is away. Past a bound, the oldest who is away and not banned is forgotten. */
struct player *players_add(struct players *players, const struct key_hash *token,
                           uint64_t identity);

/* Adds a player as it was saved, and away. They must come in order of number. */
struct player *players_add_saved(struct players *players, const struct saved_player *saved);

/* Has the player saved with the next batch. */
void players_note_change(struct players *players, struct player *player);

/* Those noted since the last call. The caller frees them. */
struct saved_player *players_take_changes(struct players *players, size_t *count);

struct player *players_find_number(const struct players *players, int number);
struct player *players_find_connection(const struct players *players, uint64_t connection);
struct player *players_find_token(const struct players *players, const struct key_hash *token);

/* The next player of this identity from `*place` on, which starts at 0. Nobody has identity 0. */
struct player *players_next_of(const struct players *players, uint64_t identity, size_t *place);

void players_connect(struct players *players, struct player *player, uint64_t connection);
void players_disconnect(struct players *players, struct player *player);

/* Puts a copy of the command at the end of the player's queue, and the player among the busy. */
void players_queue(struct players *players, struct player *player,
                   const struct waiting_command *command);

/* The player's next command, which the caller frees, or NULL. */
struct waiting_command *player_take_command(struct player *player);

/* For a player who has left. Its commands stay, unless too many wait for those who are away: then
   it is as if they had never come. Or else a bot that keeps rejoining could queue without end. */
void players_limit_leftovers(struct players *players, struct player *player);

/* It is as if what the player has waiting had never come. */
void players_drop_commands(struct players *players, struct player *player);

/* Takes those whose queue has run dry off the busy list. */
void players_drop_idle(struct players *players);
