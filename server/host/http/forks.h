/* New rooms that start from a moment of another room, or of a file. */
#pragma once

#include "host/http/route_call.h"

route_handler fork_room, fork_upload;
