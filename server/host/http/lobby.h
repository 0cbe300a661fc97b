/* What the lobby lists: the scenes, and the few rooms that it has space for. */
#pragma once

#include "host/http/route_call.h"

route_handler list_scenes, list_busiest_rooms;
