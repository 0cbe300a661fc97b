/* The birds of a world, as those outside sim/ see them. */
#pragma once

#include <stdint.h>

enum {
    MAX_BIRDS = 200000,
    BIRD_MIN_SPEED = 24, /* cells a second */
    BIRD_MAX_SPEED = 56, /* under a cell a step, so that no wall is thin enough to cross */
};

struct world;

struct bird {
    float x; /* in cells, from 0 up to, not including, the world's width */
    float y;
    float vx; /* in cells a second; it faces this way */
    float vy;
    uint8_t wing;   /* how far through a wing beat it is, in 256ths */
    uint8_t effort; /* how deep the beat is: 255 at the lowest speed, 0 in a fast glide */
};

int world_bird_count(const struct world *world);

/* Fills `birds` with at most `limit` of them, oldest first, and gives their number. Of a larger
   flock it takes every second, third and so on. A bird keeps its place in the list from tick to
   tick, until birds are added or erased. */
int world_birds(const struct world *world, struct bird *birds, int limit);
