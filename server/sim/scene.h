/* Scenes. Each runs once, on a new world, and leaves all that it does in the world's state. */
#pragma once

#include "sim/state.h"

/* Fails with "unknown_scene". */
bool scene_build(struct world *world, const char *name, struct error *error);
