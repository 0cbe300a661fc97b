/* A world: a pure function of its starting state and its ordered commands. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "sim/commands/command.h"
#include "sim/picture.h"
#include "sim/rules/material.h"

enum { TICKS_PER_SECOND = 60, DEFAULT_WIDTH = 640, DEFAULT_HEIGHT = 360, DEFAULT_SEED = 1 };

struct rules;
struct world;

struct world_options {
    int width;
    int height;
    uint32_t seed;
    const char *scene;         /* NULL for "empty" */
    const struct rules *rules; /* the world keeps a copy */
    bool uses_reference;       /* steps with the slow reference, to the same result */
};

/* A world at tick 0, or NULL with `error` set: "out_of_range" or "unknown_scene". */
struct world *world_create(const struct world_options *options, struct error *error);
void world_destroy(struct world *world);

/* Applies a command of `tick`: 0 for a new world's first commands, and otherwise the tick that the
   next world_step() completes. A command that does not fit changes nothing and sets `error`. */
bool world_apply(struct world *world, const struct command *command, uint64_t tick,
                 struct error *error);

/* Fails with "unchanged" or "in_the_way" if applying the command would be in vain. */
bool world_check_effect(struct world *world, const struct command *command, uint64_t tick,
                        struct error *error);

/* Roughly how many cells applying the command visits, for those who ration time. */
int64_t world_command_cost(const struct world *world, const struct command *command);

/* Completes the next tick. A paused or slowed world counts it, and may not move. */
void world_step(struct world *world);

/* Moves the world to another place in a log, or to the start of a new one. */
void world_set_tick(struct world *world, uint64_t tick);

uint64_t world_tick(const struct world *world);
int world_cell_count(const struct world *world);
uint32_t world_seed(const struct world *world);
int world_setting(const struct world *world, enum setting setting);
const struct rules *world_rules(const struct world *world);

/* Keeps a copy, as the `source` of its rules. */
void world_set_rules_source(struct world *world, struct bytes source);

/* MATERIAL_IDS materials, by id. They never change during a world's life. */
const struct material *world_materials(const struct world *world);

/* The picture now. It is the world's own, and holds until the world next changes. */
const struct picture *world_picture(struct world *world);

/* Whether its rules have heat. If not, every cell reads as the usual ambient. */
bool world_has_heat(const struct world *world);

/* The temperatures of `count` cells from (x, y) rightwards, in tenths of a degree Celsius. Empty
   space and wall read as the ambient. */
void world_temperatures(const struct world *world, int x, int y, int count, int16_t *tenths);

/* One bit for each 64 cells of a row, clear if they are all at the ambient. It is only for
   skipping: which other bits are set depends on the kernel. */
uint64_t world_warm_regions(const struct world *world, int y);

/* The rows in which the picture may have changed since the last call. */
struct row_range world_take_changed_rows(struct world *world);
