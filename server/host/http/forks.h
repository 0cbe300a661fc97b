/* New rooms that start from a moment of another room, or of a file. */
#pragma once

#include "host/http/route_call.h"

route_handler fork_room, fork_upload;

/* Appends a snapshot of the present world of the room that the path names, as of tick 0. */
bool write_fresh_copy(const struct route_call *call, struct buffer *snapshot, struct error *error);
