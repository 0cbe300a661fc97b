/* Which rooms are a room's groups. Their own records say so, and the parent's knows nothing. */
#pragma once

#include "host/http/route_call.h"

struct group_list {
    struct room_listing parent;
    struct room_listing groups[MAX_GROUPS]; /* by number */
    int count;
};

/* Of the room that the path names, or NULL. The caller frees it. */
struct group_list *group_list_find(const struct route_call *call, struct error *error);

/* Likewise, but a room that has none fails with "no_groups". */
struct group_list *group_list_require(const struct route_call *call, struct error *error);

/* False too for a group whose parent is lost, as after a salvage. */
bool has_parent(struct registry *registry, const struct room_record *record);
