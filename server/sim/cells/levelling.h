/* Levelling: the one rule that is not local. Row passes alone would take minutes to level a wide
   pool, and would never raise the far arm of a U-tube.

   Every few steps, each connected pool of one calm liquid moves a few cells from its highest
   surface to its lowest opening, until no opening lies below any surface. A surface moves by at
   most one cell at a time, which the eye takes for flowing.

   Where waves are at work, all that is left to it is the boundary between two liquids. */
#pragma once

#include "sim/kernel/step.h"

/* Working memory; it holds no state of the world. */
struct levelling *levelling_create(void);
void levelling_destroy(struct levelling *levelling);

/* A row is cut into patches of this many cells. One in which a grain has just moved is slurry,
   which has no level to find, and would only make work. */
enum { PATCH_WIDTH = 16 };

/* The stretches of a row that each hold one calm liquid, from left to right. A liquid is calm
   unless it has moved in this step or lies in slurry. */
struct calm_stretches {
    int count;
    int16_t firsts[MAX_SIDE + 1]; /* a finder may write one past the last */
    int16_t ends[MAX_SIDE + 1];
};

typedef void calm_finder(const struct step *step, int y, struct calm_stretches *found);

/* Tells whether it looked at the world, and so may have moved cells. */
bool level_liquids(const struct step *step, calm_finder *find_calm);

/* Tells levelling that cells may have changed. Without that it spares itself a second look. */
void levelling_wake(struct levelling *levelling);
