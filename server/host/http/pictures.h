/* The small pictures of the lobby and the share panel: rooms, scenes and QR codes. */
#pragma once

#include "host/http/route_call.h"

route_handler get_room_image, get_room_thumbnail, get_scene_preview, get_qr_code, post_qr_code;
