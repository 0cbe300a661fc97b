/* The built-in packs, and a room's own: reading it, and changing it. */
#pragma once

#include "host/http/route_call.h"

route_handler get_base_pack, get_room_materials, put_room_materials;

/* The rules of the room that the path names, for free(), or NULL. It loads the room. */
struct rules *copy_room_rules(const struct route_call *call, struct error *error);
