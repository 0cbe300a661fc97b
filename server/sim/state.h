/* The inside of a world, for sim/ itself and for tests. */
#pragma once

#include "sim/actors/actors.h"
#include "sim/birds/birds.h"
#include "sim/blasts/blasts.h"
#include "sim/bodies/bodies.h"
#include "sim/cells/cell_marks.h"
#include "sim/circuits/circuits.h"
#include "sim/creatures/creatures.h"
#include "sim/instruments/instruments.h"
#include "sim/kernel/step.h"
#include "sim/pieces/pieces.h"
#include "sim/pressure/pressure.h"
#include "sim/thrown/thrown.h"
#include "sim/waves/waves.h"
#include "sim/world.h"

struct world {
    /* These decide the future, and are what a snapshot holds. */
    uint32_t seed;
    uint64_t tick; /* the place in the log; only brushes' dice use it */
    uint64_t age;  /* the steps taken: a pause or a rewind does not disturb what it drives */
    int settings[SETTING_COUNT];
    int idle_ticks; /* since the last step, in slow motion */
    struct rules rules;
    struct grid grid;
    struct actors actors;
    struct bodies bodies;
    struct birds birds;
    struct circuits circuits;
    struct creatures creatures;
    struct pieces pieces;
    struct thrown thrown;
    struct waves waves;
    struct pressure pressure;
    struct instruments instruments;

    /* These follow from the above, or do not matter to the result. */
    struct buffer rules_source;
    struct buffer rule_table; /* as a snapshot holds it, for every checksum */
    const struct kernel *kernel;
    struct noise noise;
    struct wind wind; /* of the step being taken */
    struct traits traits;
    struct levelling *levelling;
    struct blasts blasts;
    struct held_cells held;
    struct cell_list destroyed; /* solids that bore a load; none between steps and commands */
    struct cell_marks marks;    /* all clear, but during a search */
    struct picture picture;
    struct row_range stale_rows;   /* where `picture` lags behind the grid */
    struct row_range changed_rows; /* for world_take_changed_rows() */
};

/* An empty world with no scene. The size is within the limits, and the rules are linked. */
struct world *world_allocate(int width, int height, uint32_t seed, const struct rules *rules);

static inline struct heat_field world_heat(struct world *world)
{
    return (struct heat_field){&world->grid, world->rules.thermals,
                               world->settings[SETTING_AMBIENT] * HEAT_PER_DEGREE};
}

/* Turns a solid into what it breaks into, which keeps its temperature. */
void world_break(struct world *world, int x, int y, uint32_t roll);

/* Puts a new cell of `material` at a place within the grid, between steps. */
static inline void world_put(struct world *world, int x, int y, uint8_t material)
{
    const struct heat_field heat = world_heat(world);
    put_new_cell(&heat, x, y, material, world->rules.hidden[material], heat.ambient);
    if (world->thrown.count > 0) {
        thrown_forget(&world->thrown, x, y);
    }
}

/* Call it before a cell is destroyed outside the kernel, so that what it held may fall. */
void world_note_loss(struct world *world, int x, int y, uint8_t becomes);
