/* The recordings of all of a room's groups, as one ZIP file. */
#pragma once

#include "host/http/route_call.h"

route_handler get_group_recordings;
