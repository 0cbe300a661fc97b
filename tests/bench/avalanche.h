#pragma once

#include "sim/world.h"

/* A closed box whose top half is 25% sand, 25% water and 50% empty, at random. */
struct world *avalanche_create(void);
struct world *classic_avalanche_create(void);
struct world *avalanche_in(struct world *world);
struct world *avalanche_of_size(int width, int height);
