/* The hands that `grab`, `drag` and `release` name. */
#pragma once

#include "sim/world.h"

/* A node or a piece. */
bool world_hand_is_holding(const struct world *world, int hand);
