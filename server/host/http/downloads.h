/* A room's recording, made as fast as its client takes it. */
#pragma once

#include "host/http/route_call.h"

route_handler get_recording;
