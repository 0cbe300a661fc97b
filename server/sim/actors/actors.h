/* Actors: what keeps a scene going. Each is a few numbers in the world's state, and acts before the
   cells move. They go by the world's age and its cells alone, and never by what is asleep, so that
   both kernels and a loaded snapshot agree. What each kind does is part of the rules. */
#pragma once

#include "sim/area.h"
#include "sim/rules/material.h"
#include "sim/systems.h"

struct world;

/* Snapshots store these numbers: add to the end only. */
enum actor_kind {
    /* While on duty, turns each `target` cell of the area into `material` by `chance`. That is rain
       when the target is empty, and a drain or the sun when the material is. */
    ACTOR_SPRINKLE,
    /* While on duty, takes away by `chance` each `target` cell that lies on `material`. */
    ACTOR_SOAK,
    /* Carries its pattern one cell to the right every `size` steps, round and round the world.
       While on duty, it drops `material` by `chance` from each column. */
    ACTOR_CLOUD,
    /* While on duty, lights one cell that lies open to the top of the area and that `target` would
       set alight, or from the standard rules on the foot of what that belongs to. The bolt is drawn
       in `material`. */
    ACTOR_LIGHTNING,
    /* While on duty, grows its pattern back by `chance`, from ground of `material` and from what
       is left of it. It waits `size` steps whenever it comes upon `target`, so as not to feed a
       fire. */
    ACTOR_REGROW,
    /* Once the area has been still for a while, clears it of `target` and fills in its pattern. */
    ACTOR_REFILL,
    /* While on duty, paints `material` by `chance` with a radius of `size`, along a figure of eight
       that takes LAP_STEPS. It waits while anyone draws. */
    ACTOR_BRUSH,
    /* While on duty, starts the area over as ACTOR_REFILL does, still or not. */
    ACTOR_REBUILD,
    /* While on duty, loosens the first shape in the area that has a cell of `target`, unless the
       world has `size` pieces. */
    ACTOR_LOOSEN,
    /* While on duty, takes away by `chance` each `target` cell that is part of a piece. */
    ACTOR_ROT,
    /* While on duty, and while the world has fewer than `size` creatures of `material`, turns each
       `target` cell of the area into one by `chance`. */
    ACTOR_STOCK,
    ACTOR_KIND_COUNT,
};

enum {
    MAX_ACTORS = 64,
    MAX_ACTOR_STEPS = 1 << 20,     /* bounds periods and timers */
    ANYTHING_LOOSE = MATERIAL_IDS, /* as a target: every liquid, powder and piece */
    REFILL_STILL_STEPS = 12,
    REFILL_CYCLE_STEPS = 40,
    LAP_STEPS = 420,
    YIELD_STEPS = 120, /* long enough to bridge the gap between two strokes */
};

/* On duty for `length` steps of every `period`, from step `start` of it. A period of 0 is always.
 */
struct duty {
    int period;
    int start;
    int length;
};

struct actor {
    enum actor_kind kind;
    struct area area; /* within the grid */
    struct duty duty;
    uint8_t material;
    int target;
    int chance; /* for each cell and step, in parts of CERTAIN */
    int size;
    uint8_t *pattern; /* a material for each cell of the area, or NULL; the world owns it */

    /* What it remembers. */
    int wait;             /* steps until it may act again */
    int still_steps;      /* for which `fingerprint` has held */
    uint64_t fingerprint; /* of the area's picture */
};

struct actors {
    int count;
    struct actor all[MAX_ACTORS];
};

/* Checks all that acting relies on: an actor may come from a file. */
bool actor_is_valid(const struct actor *actor, const struct world *world);

/* Tells them that somebody has drawn. */
void actors_yield(struct actors *actors);

extern const struct system actors_system;
extern const struct state_section actors_section;
