/* A change of materials: the same world under other rules. */
#pragma once

#include "sim/world.h"

/* A new world at the same tick, whose cells match the old one's as material_map.h says. It keeps
   all else that both rules have, and depends on nothing but its arguments. NULL with the code
   "cannot_convert" if some of that state cannot be held under the new rules. */
struct world *world_convert(const struct world *old, const struct rules *rules,
                            struct error *error);
