/* What the benchmark's rows share. */
#pragma once

#include "sim/world.h"

/* A timed scene has one of these sizes, and is timed over its first ticks. */
enum { SCENE_WIDTH = 612, SCENE_HEIGHT = 384, SCENE_TICKS = 300 };
enum { LARGE_WIDTH = 4096, LARGE_HEIGHT = 2048 };

enum { FRAMES_PER_SECOND = 30, TICKS_PER_FRAME = TICKS_PER_SECOND / FRAMES_PER_SECOND };

/* One measurement, and what it is compared with, taken back to back and in one unit. */
struct sample {
    double value;
    double baseline;
};

double cpu_seconds(void);

/* An empty world with the default seed, and the standard pack or the classic one. */
struct world *create_world(int width, int height);
struct world *create_classic_world(int width, int height);

/* The same at the default size, laid out as a scene. */
struct world *create_scene(const char *scene);

/* An empty one with 64 powders added to the standard pack, no two of which move alike. */
struct world *create_mixed_world(int width, int height);

uint8_t material_named(const struct world *world, const char *name);

/* Applies a command that is known to fit. */
void apply_command(struct world *world, const struct command *command, uint64_t tick);
