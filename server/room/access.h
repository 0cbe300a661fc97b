/* Changing a room's keys and visibility, and what that does to those who are in it. */
#pragma once

#include "room/context/entry.h"
#include "room/room.h"

/* Zeroes leave things as they are. */
struct access_change {
    bool has_visibility;
    enum visibility visibility;
    struct pass host_key;
    struct pass invite;
    struct secret invite_salt;
};

void access_change_apply(const struct access_change *change, struct room_record *record);

/* Between ticks. It closes the connections of those whose key no longer lets them in, and a new
   host key ends every role of host that the old one could have given. The change is then in a batch
   that is ready to be taken. */
void room_change_access(struct room *room, const struct access_change *change);

/* For a room that has just been loaded: an admin key that has been replaced leaves no hosts. */
void access_review_admin(struct room *room);
