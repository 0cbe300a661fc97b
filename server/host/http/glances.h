/* A room at a glance, for its host: a small picture of this very moment, and who is there. */
#pragma once

#include "host/http/route_call.h"

route_handler get_glance;
