/* Levelling: the one rule that is not local. Row passes alone would take minutes to level a wide
   pool, and would never raise the far arm of a U-tube.

   Every few steps, each connected pool of one liquid at rest moves a few cells from its highest
   surface to its lowest opening, until no opening lies below any surface. A surface moves by at
   most one cell at a time, which the eye takes for flowing. */
#pragma once

#include "sim/step.h"

/* Working memory; it holds no state of the world. */
struct levelling *levelling_create(void);
void levelling_destroy(struct levelling *levelling);

/* Lists, in order, each x from 0 to the width at which row `y`'s resting liquid, or lack of one,
   differs from that at x - 1. Gives the count. */
typedef int liquid_edge_finder(const struct step *step, int y, int16_t *edges);

/* Tells whether it looked at the world, and so may have moved cells. */
bool level_liquids(const struct step *step, liquid_edge_finder *find_edges);

/* Tells levelling that cells may have changed. Without that it spares itself a second look. */
void levelling_wake(struct levelling *levelling);
