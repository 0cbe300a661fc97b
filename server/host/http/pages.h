/* The web client's pages and files. */
#pragma once

#include "host/http/route_call.h"

route_handler get_lobby_page, get_room_page, redirect_to_room_page;
route_handler get_groups_page, get_replay_page, get_room_replay_page, get_static_file;
