/* A world's nodes and birds as JSON. */
#pragma once

#include "sim/world.h"
#include "text/json.h"

/* {"nodes": [[x, y, vx, vy]], "birds": [[x, y, vx, vy]], "pieces": [[x, y, vx, vy, angle, spin,
   cells]]}, which the caller owns. */
cJSON *bodies_to_json(const struct world *world);
