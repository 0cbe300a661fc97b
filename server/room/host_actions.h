/* What hosts do to a room's rules and players, as docs/moderation.md defines it. */
#pragma once

#include "room/state.h"

/* A message that acts at once, without waiting for a tick. */
struct order {
    struct player *sender; /* a host */
    const cJSON *json;
    int64_t seq;
};

struct order_kind {
    const char *type;
    const char *deed; /* completes "only a host may" */
    bool (*obey)(struct room *room, const struct order *order, struct error *error);
};

/* NULL if no order has this type. */
const struct order_kind *order_kind_of(const char *type);

/* Call it between ticks. Tells everyone of the rules, if they have changed. */
void publish_rules(struct room *room);

/* Keyed by the player's token, so that no two players' hashes can be compared. */
uint64_t address_hash(const struct player *player, const char *address);

/* Fails with "banned". A newcomer's `player` is NULL. */
bool check_not_banned(const struct room *room, const struct player *player, const char *address,
                      struct error *error);

/* roster.c */

/* Adds what hosts are told of a player. */
void describe_player(cJSON *json, const struct player *player);
bool obey_roster(struct room *room, const struct order *order, struct error *error);

/* inquiry.c */
bool obey_who(struct room *room, const struct order *order, struct error *error);
