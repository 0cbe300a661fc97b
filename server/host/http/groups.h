/* /api/rooms/{room}/groups: making, listing and deleting a room's groups. */
#pragma once

#include "host/http/route_call.h"

route_handler create_groups, list_groups, get_groups_overview, delete_groups;

/* These two wrap the room's own routes, so that its groups follow it. */
route_handler delete_room_and_groups, change_access_with_groups;
