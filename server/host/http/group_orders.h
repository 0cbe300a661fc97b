/* What a host has all of a room's groups do, on whichever nodes they run. */
#pragma once

#include "host/http/group_list.h"

route_handler order_groups, hand_out_world;

/* Gives the room's host key to those of its groups that have another, and leaves only them in the
   list. `key` is that key, or the admin's. */
bool pass_on_host_key(const struct route_call *call, struct group_list *list, const char *key,
                      struct error *error);
