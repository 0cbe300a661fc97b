/* How a heap gives way under its own weight.

   A surface carries one cell a step, so by sliding and flowing alone a wide stream would stand on
   its pile like a tower. Instead, cells from behind a steep face are squeezed out through it and
   run down the slope within the step, and what lay on them sinks. */
#pragma once

#include "sim/step.h"

enum { SLUMP_DEPTH = 24 }; /* how far behind a face cells come from */

/* Squeezes cells out through the face at (x, y), if the cell on `side` of it is empty and more of
   its kind lies upon it. Tells whether that was so. */
bool slump(const struct step *step, uint32_t roll, int x, int y, int side);

/* Lets the grain at (x, y), which lies under another, slump if its face is too steep to last. */
void slump_grain(const struct step *step, uint32_t key, int x, int y);
