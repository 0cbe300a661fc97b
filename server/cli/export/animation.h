/* Draws a world as it is replayed, for a GIF, a video or both. */
#pragma once

#include "render/renderer.h"
#include "sim/world.h"

struct animation_options {
    const char *gif;   /* a path, or NULL */
    const char *video; /* likewise */
    int scale;
    enum view view;
    double speed; /* seconds of the world in one of the animation */
    uint64_t first_tick;
    uint64_t last_tick;
};

struct animation;

struct animation *animation_create(const struct animation_options *options, struct world *world);

/* The next tick that a frame shows, or UINT64_MAX if none does. */
uint64_t animation_next_tick(const struct animation *animation);

/* Adds the frames, if any, that show the world's tick. */
bool animation_add_frames(struct animation *animation, struct world *world, struct error *error);

/* Ends the files with the frames that they have, and frees `animation` either way. */
bool animation_finish(struct animation *animation, struct error *error);
