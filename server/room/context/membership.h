/* What makes a room one of another's groups. It is part of the room's record. */
#pragma once

#include "base/message.h"
#include "text/json.h"

enum { MAX_GROUPS = 40, MAX_CHAT_BYTES = 500 };

/* All zeroes in a room that is no group. */
struct membership {
    int number; /* from 1 */
    char parent[ROOM_NAME_SIZE];
    int64_t parent_id;  /* in the store: a later room of that name is not the parent */
    int64_t start_tick; /* at which it was last handed a world */
    char announcement[MAX_CHAT_BYTES + 1]; /* the last to all groups, for those who come later */
    int64_t announcement_id;
};

/* Both go by the object's key "group", which only a group has. */
void membership_add_to_json(cJSON *json, const struct membership *group);
bool membership_from_json(const cJSON *json, struct membership *group, struct error *error);
