/* One step of the cells: what it is given, and the two kinds of kernel that can take it.
   reference.c defines the rules. */
#pragma once

#include "base/bytes.h"
#include "sim/blasts/charges.h"
#include "sim/cells/grid.h"
#include "sim/cells/held.h"
#include "sim/cells/noise.h"
#include "sim/heat/cell_heat.h"
#include "sim/kernel/row_kinds.h"
#include "sim/kernel/traits.h"
#include "sim/pressure/new_gas.h"
#include "sim/rules/rules.h"
#include "sim/wind.h"

enum {
    SINKING_PACE = 45, /* percent: nothing falls through a liquid faster than this */
    BURIED_PACE = 50,  /* percent: a cliff's face crumbles, rather than sliding off as a whole */
};

struct levelling;
struct squad;

/* How much of the levelling of liquids is the kernel's. Waves do the rest. */
enum levelled {
    LEVELS_ALL,    /* there are no waves */
    LEVELS_LAYERS, /* only where one liquid lies on another */
    LEVELS_NOTHING,
};

struct step {
    struct grid *grid;
    const struct rules *rules;
    const struct noise *noise;
    const struct wind *wind;
    struct traits *traits;
    struct levelling *levelling;
    enum levelled levelled;
    struct held_cells *held;
    struct charges *charges;
    struct cell_list *destroyed;
    struct new_gas *new_gas;
    struct heat_field heat;
    uint32_t seed;
    uint64_t age;
    int fall;
    int slide;
    int spread;
};

/* A rule that only a few cells need at any moment, so both kernels share its scalar code. */
typedef void cell_rule(const struct step *step, uint32_t key, int x, int y);

struct kernel {
    const char *name;
    void (*step)(const struct step *step);
    void (*step_heat)(const struct step *step);
    void (*steer)(const struct squad *squad); /* for birds */
    strip_classifier *classify_strip;         /* for waves */
    /* XXH3-64 of `prefix`, the materials and the hidden bytes. */
    uint64_t (*hash)(struct bytes prefix, const struct grid *grid);
};

extern const struct kernel reference_kernel;

enum { MAX_KERNELS = 4 };

/* The kernels that this machine can run, fastest first. The reference is last, in all but a
   WebAssembly module with SIMD. Gives the count. */
int kernels_available(const struct kernel *kernels[MAX_KERNELS]);

static inline uint32_t step_key(const struct step *step, enum purpose purpose)
{
    return dice_key(step->seed, step->age, purpose);
}

/* Every change of one material into another, by a reaction, by heat or by age, is told here first.
 */
static inline void note_change(const struct step *step, int x, int y, uint8_t becomes)
{
    if (loses_support(step->rules, grid_material(step->grid, x, y), becomes)) {
        cell_list_add(step->destroyed, x, y);
    }
    if (becomes == step->rules->uses[USE_FIREBALL]) {
        charges_add(step->charges, x, y, grid_material(step->grid, x, y));
    }
    if (step->rules->mechanics[becomes].expansion > 0) {
        new_gas_offer(step->new_gas, step_key(step, PURPOSE_PRESSURE), x, y);
    }
}

/* Grains that sink would lie in level dashes: none could follow right behind another, and each
   that caught one up would slide in beside it. So from the standard rules on, a grain is drawn into
   the liquid that another has just pushed aside, and slides slowly under a liquid unless it lies on
   a heap. In percent. */
static inline uint8_t wake_pace(const struct step *step)
{
    return step->rules->version >= RULES_STANDARD ? 70 : 0;
}

static inline uint8_t wet_slide_pace(const struct step *step)
{
    return step->rules->version >= RULES_STANDARD ? 5 : 100;
}

/* Each of a step's rounds of falling has dice of its own. Sliding shares those of the first. */
static inline uint32_t fall_key(const struct step *step, int round)
{
    return dice_mix(step_key(step, PURPOSE_FALL), (uint32_t)round);
}

/* Grip belongs to the place and not to the moment, so a steep pile stays steep, and can sleep. */
static inline uint32_t grip_key(const struct step *step, int side)
{
    return dice_key(step->seed, 0, side < 0 ? PURPOSE_GRIP_LEFT : PURPOSE_GRIP_RIGHT);
}

/* -1 or 1: the side that goes first in a row. A strict alternation would keep time with spouts and
   falling grains, and favour one side of what they build. */
static inline int first_side(uint32_t key, int y)
{
    return (dice_mix(key, (uint32_t)y) & 1U) != 0 ? 1 : -1;
}
