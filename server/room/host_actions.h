/* What hosts do to a room and its players, as docs/moderation.md defines it. */
#pragma once

#include "room/state.h"

/* A message that acts at once, without waiting for a tick. */
struct host_action {
    const char *type;
    const char *description; /* completes "only a host may" */
    bool (*handle)(struct room *room, const struct player_input *input, struct error *error);
};

/* NULL if none has this type. */
const struct host_action *host_action_of(const char *type);

/* Call it between ticks. Tells everyone of the restrictions, if they have changed. */
void publish_restrictions(struct room *room);

/* Carries out a `room` message, whoever sent it. */
bool change_rules(struct room *room, const cJSON *json, struct error *error);
