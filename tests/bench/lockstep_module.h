#pragma once

#include "sim/world.h"

/* The CPU time that the page's own WebAssembly module takes, in Node, to step a copy of `world`.
   The world is stepped here too, and the two must end with the same checksum. */
double lockstep_module_seconds(struct world *world, int ticks);
