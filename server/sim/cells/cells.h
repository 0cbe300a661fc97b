/* The cells as a system: one step of the kernel, and the rows that it may have changed. */
#pragma once

#include "sim/kernel/step.h"
#include "sim/systems.h"

extern const struct system cells_system;

/* Adds the grid's restless rows to the world's stale and changed ones. The grid forgets them when
   a step begins, so this runs before each, and on demand. */
void cells_note_changes(struct world *world);

/* What a kernel is given for the step that the world is taking. */
struct step cells_step_of(struct world *world);
