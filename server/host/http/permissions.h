/* What a request's key allows, and the routes that show and replace a room's keys. */
#pragma once

#include "host/http/route_call.h"

route_handler get_server_access, get_room_access, change_room_access;

/* What a route asks of its caller. GUEST and HOST are of the room that the path names. */
enum needs {
    ANYONE = 0,
    GUEST = 1,
    HOST = 2,
    MAKER = 4,
    GUEST_AND_MAKER = GUEST | MAKER,
    HOST_AND_MAKER = HOST | MAKER
};

/* Also fills in the call's pass. */
bool check_permission(struct route_call *call, enum needs needs, struct error *error);

/* Whether a list may show the room to this caller, who may have asked for it by name. */
bool is_listed_for(const struct route_call *call, const struct room_record *record, bool is_named);

/* A new random key. */
void key_invent(char key[KEY_TEXT_SIZE]);

/* Puts a new host key and a new invite in the change. */
void plan_new_keys(struct access_change *change, char host_key[KEY_TEXT_SIZE]);

/* Likewise, a new invite for a group. */
void plan_group_invite(struct access_change *change);

/* Adds "invite_key", if the room is invite-only and its invite was made with this key, or is a
   group's. */
void add_invite(cJSON *json, const struct room_record *record, const char *key);

/* Leaves `*visibility` alone if the object has none. */
bool read_visibility(const cJSON *json, enum visibility *visibility, struct error *error);
