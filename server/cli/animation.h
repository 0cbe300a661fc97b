/* Films a world as it is replayed, for a GIF, a video or both. */
#pragma once

#include "sim/world.h"

struct film_options {
    const char *gif;   /* a path, or NULL */
    const char *video; /* likewise */
    int scale;
    double speed; /* seconds of the world in one of the film */
    uint64_t first_tick;
    uint64_t last_tick;
};

struct film;

struct film *film_create(const struct film_options *options, struct world *world);

/* The next tick that a frame shows, or UINT64_MAX if none does. */
uint64_t film_next_tick(const struct film *film);

/* Adds the frames, if any, that show the world's tick. */
bool film_shoot(struct film *film, struct world *world, struct error *error);

/* Ends the files with the frames that they have, and frees `film` either way. */
bool film_finish(struct film *film, struct error *error);
